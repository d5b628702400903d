package embedded

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/stamp"
)

// A headerSearch looks for a mail's header in a text's first lines. Other lines may come first, such as a title, or fields that are not known.
type headerSearch struct{ size, oddLines int }

// sureHeaderNames show a header wherever they are among those lines.
var sureHeaderNames = strings.Fields("from to subject received return-path message-id mime-version content-type content-transfer-encoding")

// next takes a line.
func (s *headerSearch) next(line []byte) (isFound, goesOn bool) {
	const mostOddLines, reach = 3, 1 << 10
	name := fieldName(line)
	if s.size == 0 && startsMail(line) || containsFold(sureHeaderNames, name) || isEnvelope(line) {
		return true, false
	}
	if len(name) == 0 && !ascii.IsBlank(line[0]) {
		s.oddLines++
	}
	s.size += len(line)
	return false, s.oddLines <= mostOddLines && s.size < reach
}

// passToHeader reports whether the text has one.
func (w *walker) passToHeader() bool {
	var search headerSearch
	for line := w.peekLine(); len(line) > 0; line = w.peekLine() {
		if text := trimByteOrderMark(line); search.size > 0 || len(trimEnd(text)) > 0 {
			if isFound, goesOn := search.next(text); !goesOn {
				return isFound
			}
		}
		w.pass(line)
	}
	return false
}

// plainHeaderNames may start a message, as may any name with a hyphen.
var plainHeaderNames = []string{
	"from", "to", "cc", "bcc", "subject", "date", "received", "sender", "status", "references",
	"importance", "precedence", "organization", "comments", "keywords", "path", "newsgroups",
	"autocrypt", "xref", "priority", "sensitivity", "encrypted", "approved", "expires", "lines", "sent",
}

func startsMail(firstLine []byte) bool {
	name := fieldName(firstLine)
	startsWithLetter := len(name) > 0 && name[0] >= 'A'
	return startsWithLetter && bytes.IndexByte(name, '-') > 0 || containsFold(plainHeaderNames, name) || comesBeforeHeader(firstLine)
}

// comesBeforeHeader reports whether a file's first line is an envelope, if only one without a date, or Apple Mail's padded size.
func comesBeforeHeader(line []byte) bool {
	line, _, _ = bytes.Cut(line, []byte("\n"))
	const sizeWidth = 10
	isSize := len(line) == sizeWidth && line[0] != ' ' && line[sizeWidth-1] == ' ' && len(bytes.Trim(line, "0123456789 ")) == 0
	rest, startsSo := bytes.CutPrefix(trimEnd(line), []byte("From "))
	return isSize || isEnvelope(line) || startsSo && (bytes.IndexByte(rest, ' ') < 0 || bytes.HasPrefix(rest, []byte("- ")) || bytes.IndexByte(rest, '@') >= 0)
}

// isEnvelope reports whether a line is the one before each message of an mbox, and no sentence.
func isEnvelope(line []byte) bool {
	const longest = 512
	rest, startsSo := bytes.CutPrefix(line, []byte("From "))
	if !startsSo {
		return false
	}
	rest, _, _ = bytes.Cut(rest[:min(len(rest), longest)], []byte("\n"))
	s, _ := stamp.Parser{}.First(rest)
	return s.Time != stamp.None || string(trimEnd(rest)) == "-"
}
