package record

// A Cell is a text, a number, or empty. Its zero value is empty.
type Cell struct {
	Text     string
	Number   int64
	IsNumber bool
	// Verbatim promises printable ASCII that no format needs to quote or guard.
	Verbatim bool
}

// Number returns the cell that holds n.
func Number(n int64) Cell { return Cell{Number: n, IsNumber: true} }

// IsEmpty reports whether the cell holds neither a text nor a number.
func (c *Cell) IsEmpty() bool { return c.Text == "" && !c.IsNumber }

// A Gate is a check that a row can fail.
type Gate uint8

// The gates.
const (
	NoGate Gate = iota
	DenyGate
	AllowGate
	BaselineGate
)

// A Row is a row of the table. Its texts are valid only until the next row is built.
type Row struct {
	Cells  []Cell // one for each column of the scan's schema
	Reason Reason
	Gate   Gate  // the one that it fails
	Copy   *Copy // only under --append
}

// A PlainRow is the row of an accepted host that was written in its normal form. A list needs only its Host and its Count.
type PlainRow struct {
	Source, Host   string
	Match          []byte
	Line           int64 // 0 if it is not known
	Count          int64 // 0 unless the scan counts
	Kind           Kind
	Suffix, Domain int // where those start in Host; Domain may be -1
}

// A Copy is a record of the input, divided where the new columns go.
type Copy struct {
	Head, Tail   string
	Gets         Addition
	Delimiter    byte // 0 for JSON
	MissingCells int  // before the new ones
}

// An Addition is what a Copy gets.
type Addition uint8

// The additions.
const (
	GetsNothing Addition = iota
	GetsNames
	GetsCells
)

// Totals sum up a scan.
type Totals struct {
	Paths       []string // as they were named, unless they must not be shown
	Inputs      int
	Bytes, Rows int64
	Candidates  int64 // every occurrence that the filters and gates kept
	Errors      []string
}

// A TimeSpan is the least and the greatest of some times, in nanoseconds since
// 1970. Its zero value holds no time.
type TimeSpan struct{ Earliest, Latest int64 }

// Join returns the span that covers both.
func (s TimeSpan) Join(other TimeSpan) TimeSpan {
	switch {
	case s == TimeSpan{}:
		return other
	case other == TimeSpan{}:
		return s
	}
	return TimeSpan{min(s.Earliest, other.Earliest), max(s.Latest, other.Latest)}
}
