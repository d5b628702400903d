package decode

import "github.com/domscan/domscan/internal/record"

// A form writes a space as "+". Both end a word, so that matters only where a space is part of another
// layer, as it is in " [.] ". Tags and arrays of bytes take a "+" for a space themselves.
var formLayer = Layer{
	Via:      record.Form,
	Openings: []Opening{{First: "+", Second: brackets, Third: ".dD@aA:/"}},
	Escape:   readForm,
	// The likeliest reading of a URL must keep its query as it is.
	IsLeftAlone: true,
}

func readForm(edits []Edit, text []byte, at int) []Edit {
	if meaning, end := bracketedForm(text, at+len("+")); meaning != "" && byteAt(text, end) == '+' {
		return append(edits, ByteEdit(at, at+1, record.Form, ' '), ByteEdit(end, end+1, record.Form, ' '))
	}
	return edits
}
