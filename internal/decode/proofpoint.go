package decode

import (
	"bytes"

	"github.com/domscan/domscan/internal/record"
)

// Version 2 of Proofpoint's URL Defense wraps a link in percent-encoding with "-" in place of "%", and "_" for a slash:
//
//	https://urldefense.proofpoint.com/v2/url?u=https-3A__example.org_a&d=…
var proofpointLayer = Layer{
	Via:      record.Proofpoint,
	Openings: []Opening{{First: "A", Second: "_", Third: "_"}},
	Escape:   readProofpoint,
	Odds:     oddsOfProofpoint,
	Quotes:   true,
}

const maxScheme = 32

func readProofpoint(edits []Edit, text []byte, at int) []Edit {
	i := at - len("-3")
	if !hasPrefix(text, i, "-3A__") || isWordByte(byteAt(text, runStart(text, i, maxScheme, isLetter)-1)) { // it follows the word's first letters
		return edits
	}
	for ; isWordByte(byteAt(text, i)); i++ {
		if text[i] == '_' {
			edits = append(edits, ByteEdit(i, i+1, record.Proofpoint, '/'))
		} else if c, isByte := hexByte(text, i+1); isByte && text[i] == '-' {
			edits = append(edits, ByteEdit(i, i+len("-3A"), record.Proofpoint, c))
		}
	}
	return edits
}

// oddsOfProofpoint goes by the link around it, since nothing else tells this from plain text.
func oddsOfProofpoint(text []byte, edits []Edit) Odds {
	const maxLink = 64
	scheme := runStart(text, int(edits[0].Start), maxScheme, isLetter)
	link := text[runStart(text, scheme, maxLink, func(c byte) bool { return c > ' ' && c < '~' && c != '"' && c != '<' && c != '>' }):scheme]
	return likelyIf(endsIn(link, "/v2/url?u=") && bytes.Contains(link, []byte("://"+ProofpointLabel)))
}

// ProofpointLabel starts the host of the link around it.
const ProofpointLabel = "urldefense."
