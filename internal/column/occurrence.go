package column

import (
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
)

// An Occurrence is all that is known of a candidate that becomes a row. Its costly
// parts are set only if a column has the Needs for them.
type Occurrence struct {
	Match      *Match
	Location   Location
	Start, End int64 // of the match in its source
	Region     Region
	// IsHostHidden is what Match.HidesHost says.
	IsHostHidden bool

	Host     *host.Host
	Reason   record.Reason // Host.Reason, or record.Repeat
	KeyLevel host.KeyLevel
	Key      []byte      // what --list prints
	Pattern  pattern.Hit // that denies the host, or else that of --match
	NewKey   string      // that the baseline lacks

	Parts     parse.Parts
	OpenParts *parse.Parts // what comes of them before Match.MaskFrom
	Relation  string

	Facts Facts
	Total Total

	times []byte // holds the row's, as text
}

// A Match is a candidate with its own copy of the text.
type Match struct {
	Hit  lex.Hit // its positions are in Text
	Text []byte

	// Under NeedsSecrets: where in Text the line's mask starts, and whether what was taken for a host is a piece of a secret.
	MaskFrom     int32
	IsHostSecret bool

	// For an email: it follows "mailto:".
	AfterMailto bool
	// Under NeedsLine: the line goes on before or after Text.
	CutLeft, CutRight bool
}

// A Location is a line of a source.
type Location struct {
	Source       string
	File         string // the input that holds Source, or is it
	IsUnpacked   bool   // Line is not one of File
	IsInDiff     bool   // so no offset is known
	SourceNumber int64  // from 1
	Line         int64  // from 1; 0 if damage before it hides that
}

// A Total sums up all occurrences of a key. It is zero unless the scan counts.
type Total struct {
	Count int64
	Last  Location
	Times record.TimeSpan
}
