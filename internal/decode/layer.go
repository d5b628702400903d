// Package decode undoes the layers in which text is written down: escapes such as %2F, and
// encodings such as base64. Decoding gives a View, which maps its bytes back to the text.
//
// Each layer has a file, and a row in Layers. It reads only its own syntax, one level deep.
// Callers compose the layers: package gate tries every order, and package reading picks one.
package decode

import "github.com/domscan/domscan/internal/record"

// A Layer is one way to write text down. It has either Escape or Run.
type Layer struct {
	Via record.Via
	// Openings are the bytes at which Escape or Run is called.
	Openings []Opening

	// Escape appends the edits that undo the escape which opens at text[at], if there is one.
	// The text has two bytes of the opening at least.
	Escape func(edits []Edit, text []byte, at int) []Edit
	// Odds judges the edits of one escape. Without it, they are Likely.
	Odds func(text []byte, edits []Edit) Odds
	// Run decodes the stretch around a sign as a text of its own.
	Run func(r *Runs, sign Sign)
	// MayRunAt, if set, is a quick look at an opening of the Run, which spares most signs.
	MayRunAt func(text []byte, at int) bool

	// MaySpanLine reports whether the layer may go on past the LF that follows a text.
	MaySpanLine func(text []byte) bool

	// MayVanish says that an escape may be Likely and stand for nothing, or for the start of one that does.
	MayVanish bool
	// Quotes says that a delimiter which is written this way is data to the URL around it.
	Quotes bool
	// IsOutermost says that the layer is Unlikely where another one has given its first byte.
	IsOutermost bool
	// IsLeftAlone says that the layer is never Likely.
	IsLeftAlone bool
	// IsAlwaysUndone says that it is Likely even where no layer was asked for.
	IsAlwaysUndone bool
	// RevealsNothing says that its escapes are all Unreadable, and so of no use to a search.
	RevealsNothing bool
}

// Layers holds them all. Where two escapes open at one byte, the earlier is the likelier. A layer that
// looks at the text beside its escapes comes after those that may give it that text.
var Layers = [...]Layer{
	backslashLayer,
	decimalLayer,
	percentLayer,
	htmlLayer,
	quotedPrintableLayer,
	syslogLayer,
	spreadsheetLayer,
	colourLayer,
	controlLayer,
	idnaLayer,
	markupLayer,
	formLayer,
	defangLayer,
	defangedDotLayer,
	dnsLabelsLayer,
	proofpointLayer,
	unknownLayer,

	utf16Layer,
	narrowLayer,
	base64Layer,
	hexLayer,
	byteArrayLayer,
}

// MaxLayers is how many there may be, so that a set of them fits in a word.
const MaxLayers = 32

// An Opening is three bytes by which a layer is found.
type Opening struct {
	// First, Second and Third hold what each byte may be. An empty one is any byte.
	First, Second, Third string
	// MaySpellDelimiter says that the escape may be Likely and stand for ":" or "@", or for
	// the first byte of another that does.
	MaySpellDelimiter bool
	// MaySpellPrefix says the same of a "w" or a "/", of the bracket that closes a placeholder, and of an "@" that only counts beside names.
	MaySpellPrefix bool
	// NeedsSemicolon says that the escape has one within semicolonReach, as the "&" of a URL's query seldom has.
	NeedsSemicolon bool
	// Lead is how far into its group of digits the opening of a Run is.
	Lead int
}

// Odds say what a reader who must choose one reading makes of an escape.
type Odds uint8

// The odds.
const (
	// Likely escapes are undone.
	Likely Odds = iota
	// Unlikely ones are more often meant as they are written, as the =20 of host=20minutes.fr is.
	Unlikely
	// A Joint stands for nothing if it is within a word. Otherwise it is meant as it is written.
	Joint
	// Dividing ones only end a word.
	Dividing
	// Unreadable ones stand for a character, but it is not known for which.
	Unreadable
)

func likelyIf(condition bool) Odds {
	if condition {
		return Likely
	}
	return Unlikely
}
