package lex

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/view"
)

// An "=" at a line's end is quoted-printable's soft line break, which joins two halves of a word.
// It also ends base64 and a key without a value, and then the next line starts a word of its own.

// A softBreak is what the text around one says of it.
type softBreak struct {
	joins  bool // that is the likelier reading
	isSure bool // the other is out of the question
}

// softBreakMemo holds the last verdicts by their place, since a word with many breaks is read once for each.
type softBreakMemo [1024]struct {
	softBreak
	end int32
}

// readSoftBreak judges the soft break text[start:end].
func (l *Lexer) readSoftBreak(start, end int) softBreak {
	if l.softBreaks == nil {
		l.softBreaks = new(softBreakMemo)
	}
	known := &l.softBreaks[end%len(l.softBreaks)]
	if int(known.end) != end {
		known.softBreak, known.end = l.judgeSoftBreak(start, end), int32(end)
	}
	return known.softBreak
}

func (l *Lexer) judgeSoftBreak(start, end int) softBreak {
	var buffer [4 * host.MaxName]byte
	lead, left := l.readFirstHalf(buffer[:0], start)
	whole, next := l.appendHalf(left, end)
	right := whole[len(left):]
	if len(left) == 0 || len(right) == 0 {
		return softBreak{joins: true, isSure: true}
	}
	isMarked := isInAuthority(lead) || host.WWWLength(whole) > 0 && host.WWWLength(right) == 0
	isMarked = isMarked || bytes.HasSuffix(l.text[:max(start-len(left), 0)], []byte("<")) && l.startsEmail(end)
	isWrapped := l.looksWrapped(start, end, whole, right[0])
	if l.isWholeHalf(right) || l.startsOwnURL(end, left) || l.startsEmail(end) {
		return softBreak{joins: isMarked || isWrapped, isSure: isMarked && !l.isComplete(left)}
	}
	isWholeHost := l.isComplete(bytes.TrimRight(whole, ".-_"))
	spoilsHost := !isWholeHost && next != '@' && l.isComplete(left)
	return softBreak{joins: !spoilsHost || isWrapped, isSure: isWholeHost && (isMarked || isWrapped)}
}

func isInName(r rune) bool { return is(r, nameChar) || isWideLetter(r) && !isUnspaced(r) }

// readFirstHalf decodes the word that ends at text[end] into buffer, and splits off the name with which that ends.
func (l *Lexer) readFirstHalf(buffer []byte, end int) (lead, name []byte) {
	start := end
	for start > max(end-host.MaxName, 0) && !IsBreak(l.text, start-1) {
		start--
	}
	word := buffer
	for i := start; i < end; {
		c := l.decoder.At(l.text[:end], i)
		if c.R == escape.Stop {
			word = append(word, ' ')
		} else if c.R != escape.Noise {
			word = utf8.AppendRune(word, c.R)
		}
		i = c.End
	}
	lead = bytes.TrimRightFunc(word, isInName)
	return lead, word[len(lead):]
}

// appendHalf appends the name at text[i], and returns the character after it. It reads on over any further soft break.
func (l *Lexer) appendHalf(dst []byte, i int) (_ []byte, next rune) {
	for limit := i + host.MaxName; i < limit; {
		c, _ := l.decoder.Next(l.text, i)
		if !isInName(c.R) {
			return dst, c.R
		}
		dst = utf8.AppendRune(dst, c.R)
		i = c.End
	}
	return dst, 0
}

// isInAuthority reports whether a word that starts with lead goes on with the host of a URL or an email, or with a password or a port.
func isInAuthority(lead []byte) bool {
	if user, isPassword := bytes.CutSuffix(lead, []byte(":")); isPassword {
		lead = bytes.TrimRightFunc(user, isInName)
	}
	return bytes.HasSuffix(lead, []byte("//")) || bytes.HasSuffix(lead, []byte("@"))
}

// isWholeHalf reports whether the second half is a name or an address by itself.
func (l *Lexer) isWholeHalf(half []byte) bool {
	return half[0] != '.' && half[0] != '-' && l.isComplete(bytes.TrimRight(half, ".-_"))
}

// startsEmail reports whether a local part and an "@" stand at text[i].
func (l *Lexer) startsEmail(i int) bool {
	c, _ := l.decoder.Next(l.text, i)
	if !is(c.R, alnum) {
		return false
	}
	for is(c.R, localChar) && c.End < i+maxLocal {
		c, _ = l.decoder.Next(l.text, c.End)
	}
	return c.R == '@'
}

// startsOwnURL reports whether a URL starts at text[i] whose scheme is whole without the half before it.
func (l *Lexer) startsOwnURL(i int, firstHalf []byte) bool {
	line := l.text[i:min(len(l.text), i+maxScheme)]
	rest := bytes.TrimLeft(line, letters+digits+schemeMarks)
	if !bytes.HasPrefix(rest, []byte("://")) {
		return false
	}
	scheme := line[:len(line)-len(rest)]
	transport := bytes.ToLower(scheme[bytes.LastIndexByte(scheme, '+')+1:])
	differsInCase := bytes.ContainsFunc(firstHalf, isUpper) && !bytes.ContainsFunc(scheme, isUpper)
	return differsInCase || host.SchemeOrigin(view.String(transport)) == host.NetworkURL
}

// Mailers wrap lines at about 76 columns, the "=" included.
const leastWrapped, mostWrapped = 64, 78

// looksWrapped reports whether the line that ends in the soft break text[equals:end] is like one that
// a mailer wrapped. whole is the word that the break would join, and first starts its second half.
func (l *Lexer) looksWrapped(equals, end int, whole []byte, first byte) bool {
	line := l.text[max(equals-mostWrapped, 0):equals]
	line = line[bytes.LastIndexByte(line, '\n')+1:]
	columns := len(line) + len("=")
	written := l.text[equals-len(line) : nextBreak(l.text, end, min(len(l.text), end+host.MaxName))]
	hasEncodedLetter := !idn.IsASCII(view.String(whole)) && idn.IsASCII(view.String(written))
	isEncoded := hasEncodedLetter || bytes.Contains(line, []byte("=3D")) || l.followsEncodingHeader(equals)
	if columns > mostWrapped || columns < leastWrapped && !isEncoded {
		return false
	}
	return !hasBareEquals(line) && (isUpper(rune(first)) || !endsInBase64OrConstant(line))
}

// followsEncodingHeader reports whether a mail's header names quoted-printable shortly before text[i].
func (l *Lexer) followsEncodingHeader(i int) bool {
	const reach = 1 << 10
	before := l.text[max(i-reach, 0):i]
	return bytes.Contains(before, []byte("-printable")) || bytes.Contains(before, []byte("-Printable")) || bytes.Contains(before, []byte("-PRINTABLE"))
}

// hasBareEquals reports whether line has an "=" that quoted-printable would have encoded.
func hasBareEquals(line []byte) bool {
	for i, c := range line {
		if c == '=' && (i+2 >= len(line) || !isHex(line[i+1]) || !isHex(line[i+2])) {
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

func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }
