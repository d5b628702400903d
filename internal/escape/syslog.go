package escape

import "github.com/domscan/domscan/internal/record"

// syslogControl reads a control character as rsyslog writes it: "#" and three octal digits.
// It takes only those that logs are full of, since "#001" is as likely a fragment or a number.
func syslogControl(text []byte, opener Char) Char {
	const digits = 3
	end := opener.End + digits
	if end > len(text) {
		return opener
	}
	c := Char{Via: record.Syslog, End: end}
	switch string(text[opener.End:end]) {
	case "015": // it ends every line of a sender that uses CRLF
		c.R = '\n'
		return c
	case "000", "007", "012":
		c.R = '\n' // they all only end a match
	case "011":
		c.R = '\t'
	case "017":
		c.R = shiftIn
	case "033":
		c.R = esc
	default:
		return opener
	}
	if endsAsNumber(text, end) {
		return opener
	}
	return c
}

// endsAsNumber reports whether only a few digits are left of the word at text[i], as in "issue #0123".
// Such a word hides nothing.
func endsAsNumber(text []byte, i int) bool {
	const mostDigits = 8
	for limit := min(len(text), i+mostDigits); i < limit && isDigit(text[i]); {
		i++
	}
	return i == len(text) || text[i] <= ' ' && text[i] != esc || text[i] == '"'
}
