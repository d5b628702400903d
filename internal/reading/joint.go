package reading

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// An "=" at a line's end may be a soft line break within a word. It also ends base64 and a key
// without a value. A tag may split a word, or set one off. The words on either side decide.

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }

func isAlnum(c byte) bool { return '0' <= c && c <= '9' || isUpper(rune(c&^0x20)) }

func isInName(c byte) bool {
	return isAlnum(c) || c == '.' || c == '-' || c == '_' || c >= utf8.RuneSelf
}

// joinsWord reports whether the joint that an edit removes is within a word.
func (r *Reader) joinsWord(joint *decode.Edit) bool {
	text, start, end := r.text.Bytes, int(joint.Start), int(joint.End)
	if joint.Via == record.QuotedPrintable && r.looksWrapped(start, end) {
		return true
	}
	var buffer [2 * host.MaxName]byte
	left, lead := firstHalf(buffer[:0], text, start)
	whole, rest := secondHalf(left, text, end)
	right := whole[len(left):]
	isInAuthority := endsInAuthority(lead)
	startsHost := bytes.HasPrefix(rest, []byte("@")) || bytes.HasPrefix(rest, []byte("://"))
	switch {
	case len(left) == 0:
		return isInAuthority || bytes.HasSuffix(lead, []byte(":/")) || bytes.HasSuffix(lead, []byte(":")) && bytes.HasPrefix(rest, []byte("/"))
	case len(right) == 0:
		return startsHost
	}
	isMarked := isInAuthority || host.WWWLength(whole) > 0 && host.WWWLength(right) == 0
	if r.standsAlone(joint, left) {
		return isMarked || bytes.HasSuffix(lead, []byte("<")) && startsEmail(text[end:])
	}
	return startsHost || r.isWholeHost(whole) || isMarked && !host.IsComplete(r.config.List, left)
}

// standsAlone reports whether a name, a URL or an email of its own follows a joint.
func (r *Reader) standsAlone(joint *decode.Edit, left []byte) bool {
	after := r.text.Bytes[joint.End:]
	right := after[:nameEnd(after, 0)]
	if joint.Via == record.QuotedPrintable {
		right, _ = secondHalf(nil, after, 0)
	}
	isName := len(right) > 0 && right[0] != '.' && right[0] != '-' && r.isWholeHost(right)
	return isName || startsOwnURL(after, left) || startsEmail(after)
}

func (r *Reader) isWholeHost(name []byte) bool {
	return host.IsComplete(r.config.List, bytes.TrimRight(name, ".-_"))
}

func nameEnd(text []byte, i int) int {
	for limit := min(len(text), i+host.MaxName); i < limit && isInName(text[i]); {
		i++
	}
	return i
}

// firstHalf appends the name that ends at text[end], over any further joints, and returns the text before it too.
func firstHalf(dst, text []byte, end int) (name, lead []byte) {
	start := end
	for limit := max(end-host.MaxName, 0); start > limit; start-- {
		if jointStart := jointBefore(text, start); jointStart < start {
			start = jointStart + 1
		} else if !isInName(text[start-1]) {
			break
		}
	}
	name, _ = secondHalf(dst, text[:min(len(text), end+1)], start)
	return name, text[:start]
}

// secondHalf appends the name at text[i], over any further joints, and returns the text after it too.
func secondHalf(dst, text []byte, i int) (name, rest []byte) {
	for limit := len(dst) + host.MaxName; len(dst) < limit; {
		end := nameEnd(text, i)
		dst = append(dst, text[i:end]...)
		i = jointEnd(text, end)
		if i == end {
			break
		}
	}
	return dst, text[i:]
}

// jointBefore returns the start of what may be a joint that ends at text[end], or end.
func jointBefore(text []byte, end int) int {
	switch text[end-1] {
	case '\n':
		if start := decode.SoftBreakStart(text, end-1); start < end-1 {
			return start
		}
	case '>':
		if start, markupEnd := decode.MarkupAround(text, end-1); markupEnd == end {
			return start
		}
	}
	return end
}

// jointEnd returns the end of what may be a joint at text[i], or i.
func jointEnd(text []byte, i int) int {
	if i < len(text) && text[i] == '<' {
		_, end := decode.MarkupAround(text, i)
		return end
	}
	return decode.SoftBreakEnd(text, i)
}

// endsInAuthority reports whether what follows lead is the host of a URL or an email, or a password or a port.
func endsInAuthority(lead []byte) bool {
	if user, isPassword := bytes.CutSuffix(lead, []byte(":")); isPassword {
		_, lead = firstHalf(nil, user, len(user))
	}
	return bytes.HasSuffix(lead, []byte("//")) || bytes.HasSuffix(lead, []byte("@"))
}

// startsEmail reports whether text starts with a local part and an "@".
func startsEmail(text []byte) bool {
	rest := bytes.TrimLeft(text[:min(len(text), host.MaxName)], letters+digits+".-_+%'!#$*^~{}")
	return len(rest) > 0 && rest[0] == '@' && isAlnum(text[0])
}

// startsOwnURL reports whether text starts with a URL whose scheme is whole without the half before it.
func startsOwnURL(text, firstHalf []byte) bool {
	const maxScheme = 32
	text = text[:min(len(text), maxScheme)]
	rest := bytes.TrimLeft(text, letters+digits+"+-.")
	if !bytes.HasPrefix(rest, []byte("://")) {
		return false
	}
	scheme := text[:len(text)-len(rest)]
	transport := bytes.ToLower(scheme[bytes.LastIndexByte(scheme, '+')+1:])
	differsInCase := bytes.ContainsFunc(firstHalf, isUpper) && !bytes.ContainsFunc(scheme, isUpper)
	return differsInCase || host.SchemeOrigin(view.String(transport)) == host.NetworkURL
}

// Mailers wrap lines at about 76 columns, the "=" included.
const leastWrapped, mostWrapped = 64, 78

// looksWrapped reports whether the line that ends in the soft break Bytes[start:end] is like one that a mailer wrapped.
func (r *Reader) looksWrapped(start, end int) bool {
	t := &r.text
	equals := t.Start(start)
	line := t.written[max(equals-mostWrapped, 0):equals]
	line = line[bytes.LastIndexByte(line, '\n')+1:]
	columns := len(line) + len("=")
	isEncoded := r.isBesideEncodedLetter(start, end) || bytes.Contains(line, []byte("=3D")) || followsEncodingHeader(t.written[:equals])
	if columns > mostWrapped || columns < leastWrapped && !isEncoded {
		return false
	}
	return !hasBareEquals(line) && (isUpper(t.At(end).R) || !endsInBase64OrConstant(line))
}

// isBesideEncodedLetter reports whether the word around Bytes[start:end] has a letter past ASCII in quoted-printable.
func (r *Reader) isBesideEncodedLetter(start, end int) bool {
	t := &r.text
	_, lead := firstHalf(nil, t.Bytes, start)
	_, rest := secondHalf(nil, t.Bytes, end)
	for i := len(lead); i < len(t.Bytes)-len(rest); i++ {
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
	const hexDigits = digits + "abcdefABCDEF"
	for i, c := range line {
		if c == '=' && (i+2 >= len(line) || len(bytes.Trim(line[i+1:i+len("=3D")], hexDigits)) > 0) {
			return true
		}
	}
	return false
}

// endsInBase64OrConstant reports whether the last word of line has a capital after its first letter.
func endsInBase64OrConstant(line []byte) bool {
	start := len(bytes.TrimRight(line, letters+digits+"+/_"))
	if start > 0 && line[start-1] == '=' {
		start += len("3D")
	}
	return start < len(line) && bytes.ContainsFunc(line[start+1:], isUpper)
}
