package decode

import (
	"bytes"
	"strings"
)

// In a Windows path, a backslash escapes nothing.

// isInWindowsPath reports whether the backslashes at text[i] are in a word that starts
// with a drive, and are as many as follow that.
func isInWindowsPath(text []byte, i, run int) bool {
	const reach = 96
	if !bytes.Contains(text[max(i-reach-1, 0):i+1], []byte(`:\`)) { // which settles most calls
		return false
	}
	colon := runStart(text, i, reach, mayBeInFolderName) - 1
	if byteAt(text, colon) != ':' || !isLetter(byteAt(text, colon-1)) || isAlnum(byteAt(text, colon-2)) {
		return false
	}
	firstFolder := runEnd(text, colon+1, maxBackslashes, isBackslash)
	return firstFolder-(colon+1) == run && !hasPrefix(text, firstFolder, "n") // but "Q:\n" ends a line
}

func mayBeInFolderName(c byte) bool { return pathBytes[c] }

var (
	pathBytes   = setOf(letters + digits + `-_.\$~`)
	folderBytes = setOf(letters + digits + "-_. ()$~")
)

// followsFolder reports whether the one backslash at text[i] ends a folder's name, as in \Program Files\.
// The backslash before that name escapes nothing, so this is no text in which backslashes do.
func followsFolder(text []byte, i int) bool {
	const reach, escapeLetters = 64, "nrtxue"
	start := runStart(text, i, reach, func(c byte) bool { return folderBytes[c] })
	followsOneBackslash := byteAt(text, start-1) == '\\' && byteAt(text, start-2) != '\\'
	name := text[start:i]
	if !followsOneBackslash || len(name) < 2 || byteAt(text, i+1) == '\\' {
		return false
	}
	isFolder := isLetter(name[0]) && strings.IndexByte(escapeLetters, name[0]) < 0 && !endsIn(name, " ")
	isFileAndWords := bytes.IndexByte(name, '.') >= 0 && bytes.IndexByte(name, ' ') >= 0 // \cmd.exe failed\n
	return isFolder && !isFileAndWords
}

// startsShare reports whether text[i] starts a path such as \\nas.example.com\public.
func startsShare(text []byte, i int) bool {
	if !hasPrefix(text, i, `\\`) || isAlnum(byteAt(text, i-1)) {
		return false
	}
	end := wordEnd(text, i+len(`\\`))
	return byteAt(text, end) == '\\' && isAlnum(byteAt(text, end+1))
}
