package gitignore

import (
	"strings"
	"testing"
)

func excludes(text, path string) bool {
	path, isFolder := strings.CutSuffix(path, "/")
	list := patternList{patterns: parsePatterns(text)}
	return list.excludes(strings.Split(path, "/"), isFolder)
}

func TestPatterns(t *testing.T) {
	// Paths are separated by "|", and those of folders end in "/".
	for _, c := range []struct{ text, excluded, kept string }{
		{"*.log\n!keep.log", "a.log|d/.log|a.log/", "keep.log|a.logs|A.LOG"},
		{"!keep.log\n*.log", "keep.log", "a"},
		{"bin/", "bin/|d/bin/", "bin"},
		{"/a\nb/c", "a|b/c", "d/a|d/b/c"},
		{"a/*", "a/b", "a/|a/b/c"},
		{"a/**", "a/b|a/b/c", "a/"},
		{"a/**/", "a/b/", "a/|a/b"},
		{"**/a/***/b", "a/b|d/a/x/y/b", "ab|a/xb"},
		{`a/**\/b`, "a/x/b|a/x/y/b", "a/b"},
		{"a**/b", "a/b|ax/b", "ab|a/x/b"},
		{"ab*ba", "abba|abxba", "aba"},
		{"?", "a", "é|ab"},
		{"[a-c][!x][^y]", "ayx", "dyx|axx|ayy"},
		{"[]-]\n[z-a]", "]|-|z", "a|m"},
		{"[[:alpha:][:digit:]_]", "a|Z|7|_", "-|:"},
		{"[[:a]", "[|:|a", "]"},
		{"a[b/]c", "abc", "a/c|d/abc"},
		{"[a\n[[:nope:]b]\nc\\\n/\n!\nd//", "", "[a|a|b|c|c\\|d/"},
		{"#a\n\\#b\n\\!c\n\\*", "#b|!c|*", "#a|c"},
		{"a  \nb\\  \nc\\\\ \n d\ne\t", "a|b |c\\| d|e\t", "a |b|b  |c\\ |d|e"},
		{byteOrderMark + "a\r\nb \r\nc\x00d", "a|b|c", "a\r"},
		{"\xff\xfe*\x00\r\x00\n\x00a\x00", "", "a"}, // UTF-16, as Windows PowerShell saves it
		{"{a,b}", "{a,b}", "a|b"},
	} {
		for path := range strings.SplitSeq(c.excluded, "|") {
			if path != "" && !excludes(c.text, path) {
				t.Errorf("%q keeps %q", c.text, path)
			}
		}
		for path := range strings.SplitSeq(c.kept, "|") {
			if excludes(c.text, path) {
				t.Errorf("%q excludes %q", c.text, path)
			}
		}
	}
}

func TestManyStarsTakeNoExponentialTime(t *testing.T) {
	inName := excludes(strings.Repeat("*a", 50)+"*b*", strings.Repeat("a", 250))
	inPath := excludes(strings.Repeat("**/a/", 50)+"b/a", strings.Repeat("a/", 250))
	if inName || inPath {
		t.Errorf("got %v and %v", inName, inPath)
	}
}
