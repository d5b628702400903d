package input

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/walk"
)

// An opaqueFormat is one whose content cannot be seen, or only in part.
type opaqueFormat struct {
	name, signature string
	pre             string // the value of --pre that reads it, if there is one
}

const sevenZipCommand = "7z x -so {}"

// refusedFormats cannot be read. Scanning them as text would find little or nothing, and say nothing.
var refusedFormats = []opaqueFormat{
	{"7z", "7z\xbc\xaf\x27\x1c", "*.7z=" + sevenZipCommand},
	{"rar", "Rar!\x1a\x07", "*.rar=unrar p -inul {}"},
	{"compress (.Z)", "\x1f\x9d", "*.Z=gzip -dc"},
	{"lzma", "\x5d\x00\x00??\xff\xff\xff\xff\xff", "*.lzma=xz -dc --format=lzma"},
	{"lzma", "\x5d\x00\x00???????\x00\x00\x00\x00", "*.lzma=xz -dc --format=lzma"}, // with its size
	{"git pack", "PACK\x00\x00\x00\x02", ""},
	{"lzip", "LZIP\x01", "*.lz=lzip -dc"},
	{"lzop", "\x89LZO\x00", "*.lzo=lzop -dc"},
	{"snappy", "\xff\x06\x00\x00sNaPpY", "*.sz=snzip -dc"},
	{"Parquet", "PAR1\x15", `*.parquet=duckdb -json {} "from file"`},
	{"Avro", "Obj\x01", "*.avro=avrocat"},
	{"ORC", "ORC", "*.orc=orc-contents {}"},
	{"Arrow", "ARROW1\x00\x00", `*.arrow=python3 -c "import sys, pyarrow; print(pyarrow.ipc.open_file(sys.argv[1]).read_all().to_pylist())" {}`},
	{"systemd journal", "LPKSHHRH", "*.journal=journalctl --file {} --all -o json"},
	{"rpm", "\xed\xab\xee\xdb", "*.rpm=rpm2archive -"},
	{"Cabinet", "MSCF\x00\x00\x00\x00", "*.cab=" + sevenZipCommand},
	{"SquashFS", "hsqs", "*.{squashfs,snap}=" + sevenZipCommand},
	{"xar", "xar!\x00", "*.{xar,pkg}=" + sevenZipCommand},
	{"Outlook mailbox", "!BDN", ""},
}

// partialFormats are scanned as they are, and named: some of their text is plain, and some is compressed or in pieces.
var partialFormats = []opaqueFormat{
	{"SQLite", "SQLite format 3\x00", "*.{db,sqlite}=sqlite3 -readonly {} .dump"},
	{"pcap", "\xd4\xc3\xb2\xa1", pcapCommand},
	{"pcap", "\xa1\xb2\xc3\xd4", pcapCommand},
	{"pcap", "\x4d\x3c\xb2\xa1", pcapCommand},
	{"pcapng", "\x0a\x0d\x0d\x0a????\x4d\x3c\x2b\x1a", pcapCommand},
	{"Windows event log", "ElfFile\x00", "*.evtx=evtxexport {}"},
	{"OLE (.doc, .xls, .msg)", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ""},
	{"TNEF (winmail.dat)", "\x78\x9f\x3e\x22", ""},
	{"cpio", "07070100", "*.cpio=" + sevenZipCommand},
	{"cpio", "07070200", "*.cpio=" + sevenZipCommand},
	{"cpio", "070707", "*.cpio=" + sevenZipCommand},
	{"cpio", "\xc7\x71", "*.cpio=" + sevenZipCommand},
}

var pdf = opaqueFormat{"PDF", "%PDF-", "*.pdf=pdftotext - -"}

const pcapCommand = "*.{pcap,pcapng}=tshark -r - -T fields -e dns.qry.name -e http.request.full_uri -e tls.handshake.extensions_server_name"

// detectRefused returns the refused format that starts with head, or nil.
func detectRefused(head []byte) *opaqueFormat {
	for i := range refusedFormats {
		// Some signatures could start a word, but then no text goes on as these formats do.
		f := &refusedFormats[i]
		if magic.Match(head, f.signature) && (len(f.signature) <= signatureSize || len(head) >= len(f.signature)) && (magic.HasControl(head[:min(len(head), signatureSize)]) || !magic.IsText([]byte(f.signature))) {
			return f
		}
	}
	return nil
}

// endsAsPDF tells one by its last bytes, since anything may come before its signature.
func endsAsPDF(tail []byte) bool {
	body, hasMark := bytes.CutSuffix(bytes.TrimRight(tail, "\x00 \r\n"), []byte("%%EOF"))
	return hasMark && bytes.HasSuffix(bytes.TrimRight(body, "0123456789 \r\n"), []byte("startxref"))
}

func detectPartial(head []byte) *opaqueFormat {
	if bytes.HasPrefix(bytes.TrimLeft(head, "\uFEFF\x00 \t\r\n"), []byte(pdf.signature)) {
		return &pdf
	}
	for i := range partialFormats {
		f := &partialFormats[i]
		if len(head) >= len(f.signature) && magic.Match(head, f.signature) && !magic.IsText(head) {
			return f
		}
	}
	return nil
}

func (f *opaqueFormat) refusal(l *layer) error {
	return fmt.Errorf("the %s format is not supported; %s", f.name, f.advice(l.fileName))
}

func (f *opaqueFormat) warning(l *layer) error {
	message := fmt.Sprintf("the %s format is read only in part; %s", f.name, f.advice(l.fileName))
	glob, _, _ := strings.Cut(f.pre, "=")
	if extensionTellsFormat := (l.parent == nil && l.name == l.unit.input || l.isChanged) && walk.Matches(glob, strings.ToLower(l.name)); extensionTellsFormat {
		return readerr.PartialFormat(message)
	}
	return readerr.Partial(message)
}

func (f *opaqueFormat) advice(fileName string) string {
	glob, command, _ := strings.Cut(f.pre, "=")
	switch {
	case f.pre == "":
		return "convert it first, or name a command with --pre"
	case fileName == stdinName || fileName == "" || walk.Matches(glob, fileName):
	case walk.Matches(glob, strings.ToLower(fileName)):
		glob = "*" + filepath.Ext(fileName)
	default:
		glob = globFor(fileName)
	}
	return "read it with --pre '" + glob + "=" + command + "'"
}

// globFor returns one for a file's name, which is safe between a shell's single quotes.
func globFor(fileName string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`*[]{}\'"=`, r) {
			return '?'
		}
		return r
	}, filepath.Base(fileName))
}

// WithWayToLeaveOut adds to a chunk's readerr.Partial the flag that keeps its file out of a scan.
func WithWayToLeaveOut(partial error, c *Chunk) error {
	if c.Input == stdinName {
		return partial
	}
	glob := globFor(c.Input)
	if _, isOfFormat := errors.AsType[readerr.PartialFormat](partial); isOfFormat && filepath.Ext(glob) != "" {
		glob = "*" + filepath.Ext(glob)
	}
	return fmt.Errorf("%w; or leave it out with -g '!%s'", partial, glob)
}
