package input

import "github.com/domscan/domscan/internal/input/magic"

// mediaSignatures start images, fonts, sound and video, whose bytes look like emails and names by chance.
var mediaSignatures = []string{
	"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "BM????\x00\x00\x00\x00", "II*\x00", "MM\x00*", "II\xbc\x01", "8BPS\x00", "icns\x00",
	"\x00\x00\x01\x00?\x00", "\x00\x00\x00\x0cjP  ", "\x00\x00\x00\x0cJXL ", "\xc5\xd0\xd3\xc6", "\xd7\xcd\xc6\x9a", "\x01\x00\x09\x00\x00\x03",
	"\x01\x00\x00\x00" + "????????????????????????????????????" + " EMF", "VCLMTF",
	"wOFF", "wOF2", "OTTO\x00", "ttcf\x00", "\x00\x01\x00\x00\x00", "??????????????????????????????????LP",
	"RIFF", "FORM????AIF", "????ftyp", "????moov", "OggS\x00", "fLaC", "ID3", "\xff\xfb", "\xff\xf3", "\xff\xf1", "MThd", "\x1a\x45\xdf\xa3", "FLV\x01",
	"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "\x00\x00\x01\xba", "\x00\x00\x01\xb3",
}

// isMedia reports whether such a file starts with head. Encapsulated PostScript is the only one that starts as text.
func isMedia(head []byte) bool {
	return magic.HasPrefix(head, "%!PS-Adobe-?.? EPSF") || magic.HasPrefix(head, mediaSignatures...) && !magic.IsText(head)
}
