package reading

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// An "=" at a line's end may be a soft line break within a word. It also ends base64 and a key
// without a value. A tag may split a word, or set one off. The words on either side decide.

func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }

func isInName(c byte) bool {
	return ascii.IsAlnum(c) || c == '.' || c == '-' || c == '_' || c >= utf8.RuneSelf
}

// joinsWord reports whether the joint that an edit removes is within a word.
func (r *Reader) joinsWord(joint *decode.Edit) bool {
	text, end := r.text.Bytes, int(joint.End)
	lead, left, whole, rest := r.chain.around(text, int(joint.Start))
	right := whole[len(left):]
	if joint.Via == record.QuotedPrintable && r.looksWrapped(joint, len(lead), len(text)-len(rest)) {
		return true
	}
	isInAuthority := endsInAuthority(lead)
	startsHost := bytes.HasPrefix(rest, []byte("@")) || bytes.HasPrefix(rest, []byte("://"))
	switch {
	case len(left) == 0:
		return isInAuthority || bytes.HasSuffix(lead, []byte(":/")) || bytes.HasSuffix(lead, []byte(":")) && bytes.HasPrefix(rest, []byte("/"))
	case len(right) == 0:
		return startsHost
	case r.dividesElements(joint, left):
		return false
	}
	isMarked := isInAuthority || host.WWWLength(whole) > 0 && host.WWWLength(right) == 0
	if r.standsAlone(joint, left, right) {
		return isMarked || bytes.HasSuffix(lead, []byte("<")) && startsEmail(text[end:])
	}
	return startsHost || r.isWholeHost(whole) || isMarked && !host.IsComplete(r.config.List, left)
}

// dividesElements reports whether a joint ends an element that holds a whole host, and opens one that does not read as more of it.
func (r *Reader) dividesElements(joint *decode.Edit, left []byte) bool {
	markup, after := r.text.Bytes[joint.Start:joint.End], bytes.TrimPrefix(r.text.Bytes[joint.End:], []byte("."))
	isBetweenElements := bytes.HasPrefix(markup, []byte("</")) && markup[bytes.LastIndexByte(markup, '<')+1] != '/'
	goesOn := len(after) > 0 && 'a' <= after[0] && after[0] <= 'z'
	return isBetweenElements && !goesOn && host.IsComplete(r.config.List, left)
}

// standsAlone reports whether a name, a URL or an email of its own follows a joint.
func (r *Reader) standsAlone(joint *decode.Edit, left, right []byte) bool {
	after := r.text.Bytes[joint.End:]
	if joint.Via != record.QuotedPrintable {
		right = after[:nameEnd(after, 0)]
	}
	isName := len(right) > 0 && right[0] != '.' && right[0] != '-' && r.isWholeHost(right)
	return isName || startsOwnURL(after, left) || startsEmail(after)
}

func (r *Reader) isWholeHost(name []byte) bool {
	const longestLabel = 63
	hasLongEnding := len(name) > longestLabel && bytes.IndexByte(name[len(name)-longestLabel:], '.') < 0
	return !hasLongEnding && host.IsComplete(r.config.List, bytes.TrimRight(name, ".-_"))
}

// endsInAuthority reports whether what follows lead is the host of a URL or an email, or a password or a port.
func endsInAuthority(lead []byte) bool {
	if user, isPassword := bytes.CutSuffix(lead, []byte(":")); isPassword {
		lead = user[:nameStart(user, len(user))]
	}
	return bytes.HasSuffix(lead, []byte("//")) || bytes.HasSuffix(lead, []byte("@"))
}

// startsEmail reports whether text starts with a local part and an "@".
func startsEmail(text []byte) bool {
	local, _, hasAt := bytes.Cut(text[:min(len(text), host.MaxName)], []byte("@"))
	return hasAt && ascii.IsAlnum(text[0]) && len(bytes.TrimLeft(local, ascii.Letters+ascii.Digits+".-_+%'!#$*^~{}")) == 0
}

// startsOwnURL reports whether text starts with a URL whose scheme is whole without the half before it.
func startsOwnURL(text, firstHalf []byte) bool {
	const maxScheme = 32
	scheme, _, isURL := bytes.Cut(text[:min(len(text), maxScheme)], []byte("://"))
	if !isURL || len(bytes.TrimLeft(scheme, ascii.Letters+ascii.Digits+"+-.")) > 0 {
		return false
	}
	transport := bytes.ToLower(scheme[bytes.LastIndexByte(scheme, '+')+1:])
	differsInCase := bytes.ContainsFunc(firstHalf, isUpper) && !bytes.ContainsFunc(scheme, isUpper)
	return differsInCase || host.SchemeOrigin(view.String(transport)) == host.NetworkURL
}

// Mailers wrap lines at about 76 columns, the "=" included.
const (
	leastWrapped, mostWrapped = 64, 78
	leastFull, mostFull       = 73, 76
)

// looksWrapped reports whether the line that ends in a soft break is like one that a mailer wrapped. It takes the name around that.
func (r *Reader) looksWrapped(softBreak *decode.Edit, nameStart, nameEnd int) bool {
	t, next := &r.text, r.text.At(int(softBreak.End))
	equals := t.Start(int(softBreak.Start))
	line := t.written[max(equals-mostWrapped, 0):equals]
	line = line[bytes.LastIndexByte(line, '\n')+1:]
	columns := len(line) + len("=")
	if columns > mostWrapped || hasBareEquals(line) {
		return false
	}
	if r.config.JoinsDigits && columns >= leastFull && columns <= mostFull && (next.IsQuoted() || isDigitOfBase64(next.R)) {
		return true
	}
	if !isUpper(next.R) && endsInBase64OrConstant(line) {
		return false
	}
	// A list of URLs has lines of any length that end in "=".
	isWideProse := columns >= leastWrapped && !endsInPath(line)
	return isWideProse || bytes.Contains(line, []byte("=3D")) || r.hasEncodedLetter(nameStart, nameEnd) || followsEncodingHeader(t.written[:equals])
}

func isDigitOfBase64(r rune) bool {
	return 0 < r && r < utf8.RuneSelf && (isInName(byte(r)) || r == '+' || r == '/')
}

// endsInPath reports whether a line's last word is a URL past its host.
func endsInPath(line []byte) bool {
	_, afterScheme, isURL := bytes.Cut(line[bytes.LastIndexAny(line, " \t\"<>")+1:], []byte("://"))
	return isURL && bytes.ContainsAny(afterScheme, "/?")
}

// hasEncodedLetter reports whether a name has a letter past ASCII in quoted-printable.
func (r *Reader) hasEncodedLetter(start, end int) bool {
	t := &r.text
	for i := start; i < min(end, start+2*host.MaxName) && t.Has(record.QuotedPrintable); i++ {
		if t.Bytes[i] >= utf8.RuneSelf && t.At(i).IsQuoted() {
			return true
		}
	}
	return false
}

// followsEncodingHeader reports whether a mail's header names quoted-printable near the end of a text.
func followsEncodingHeader(text []byte) bool {
	const reach = 1 << 10
	text = text[max(len(text)-reach, 0):]
	return bytes.Contains(text, []byte("-printable")) || bytes.Contains(text, []byte("-Printable")) || bytes.Contains(text, []byte("-PRINTABLE"))
}

// hasBareEquals reports whether line has an "=" that quoted-printable would have encoded.
func hasBareEquals(line []byte) bool {
	for i, c := range line {
		if c == '=' && (i+2 >= len(line) || len(bytes.Trim(line[i+1:i+len("=3D")], ascii.HexDigits)) > 0) {
			return true
		}
	}
	return false
}

// endsInBase64OrConstant reports whether the last word of line has a capital after its first letter.
func endsInBase64OrConstant(line []byte) bool {
	start := len(bytes.TrimRight(line, ascii.Letters+ascii.Digits+"+/_"))
	if start > 0 && line[start-1] == '=' {
		start += len("3D")
	}
	return start < len(line) && bytes.ContainsFunc(line[start+1:], isUpper)
}
