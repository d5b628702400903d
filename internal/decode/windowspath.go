package decode

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/simd"
)

// In a Windows path, a backslash escapes nothing.

// isInWindowsPath reports whether the backslashes at text[i] are in a word that starts
// with a drive, and are as many as follow that.
func isInWindowsPath(text []byte, i, run int) bool {
	const reach = 96
	if bytes.IndexByte(text[max(i-reach-1, 0):i], ':') < 0 { // which settles most calls
		return false
	}
	colon := runStart(text, i, reach, mayBeInFolderName) - 1
	if byteAt(text, colon) != ':' || !isLetter(byteAt(text, colon-1)) || ascii.IsAlnum(byteAt(text, colon-2)) {
		return false
	}
	firstFolder := runEnd(text, colon+1, maxBackslashes, isBackslash)
	return firstFolder-(colon+1) == run && !hasPrefix(text, firstFolder, "n") // but "Q:\n" ends a line
}

func mayBeInFolderName(c byte) bool { return pathBytes[c] }

var (
	pathBytes   = setOf(ascii.Letters + ascii.Digits + `-_.\$~`)
	folderBytes = simd.NewSet(ascii.Letters+ascii.Digits+"-_. ()$~", simd.Enabled())
	backslashes = simd.NewSet(`\`, simd.Enabled())
	// folderStarts are the letters that a backslash does not usually escape.
	folderStarts = setOf(strings.NewReplacer("n", "", "r", "", "t", "", "x", "", "u", "", "e", "").Replace(ascii.Letters))
)

// followsFolder reports whether the one backslash at text[i] ends a folder's name, as in \Program Files\.
// The backslash before that name escapes nothing, so this is no text in which backslashes do.
func followsFolder(text []byte, i int) bool {
	const reach = 64
	earliest := max(i-reach-1, 0)
	start := backslashes.LastIndex(text[:i], earliest) + 1
	name := text[start:i]
	if start == earliest || len(name) < 2 || !folderStarts[name[0]] {
		return false
	}
	isFolder := byteAt(text, start-2) != '\\' && byteAt(text, i+1) != '\\' && folderBytes.HasAll(name) && !endsIn(name, " ")
	isFileAndWords := bytes.IndexByte(name, '.') >= 0 && bytes.IndexByte(name, ' ') >= 0 // \cmd.exe failed\n
	return isFolder && !isFileAndWords
}

// startsShare reports whether text[i] starts a path such as \\nas.example.com\public.
func startsShare(text []byte, i int) bool {
	if !hasPrefix(text, i, `\\`) || ascii.IsAlnum(byteAt(text, i-1)) {
		return false
	}
	end := wordEnd(text, i+len(`\\`))
	return byteAt(text, end) == '\\' && ascii.IsAlnum(byteAt(text, end+1))
}
