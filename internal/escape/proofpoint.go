package escape

import "github.com/domscan/domscan/internal/record"

// proofpoint reads the encoding of version 2 of Proofpoint's URL Defense. It is
// percent-encoding with "-" in place of "%", and with "_" for a slash.
func proofpoint(text []byte, opener Char) Char {
	if opener.R == '_' {
		return Char{R: '/', Via: record.Proofpoint, End: opener.End}
	}
	start := opener.End - 1
	r, end := encodedRune(text, start, "-")
	if end == start {
		return opener
	}
	return Char{R: r, Via: record.Proofpoint, End: end}
}
