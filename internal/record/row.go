package record

// A Column is a column of the table.
type Column uint8

// The columns. The default ones come first.
const (
	Source Column = iota
	SourceRow
	OriginalMatch
	CandidateType
	FullHost
	NormalizedHost
	RegistrableDomain
	PublicSuffix
	UnicodeHost
	StatusColumn
	RejectionReason

	Offset
	EndOffset
	Line
	Subdomain
	DomainLabel
	PrivateDomain
	HostTypeColumn
	SuffixSection
	ReasonCode
	Scheme
	Userinfo
	Port
	Path
	Query
	Fragment
	ViaColumn
	Relation
	Pattern
	Count
	LastSource
	LastRow

	// Key is what --list prints. It cannot be asked for by name.
	Key

	DefaultColumns = int(Offset)
)

// ColumnNames holds the spelling of each Column that has one.
var ColumnNames = [...]string{
	"source", "source_row", "original_match", "candidate_type", "full_host", "normalized_host", "registrable_domain",
	"public_suffix", "unicode_host", "status", "rejection_reason",
	"offset", "end_offset", "line", "subdomain", "domain_label", "private_domain", "host_type", "suffix_section",
	"reason_code", "scheme", "userinfo", "port", "path", "query", "fragment", "via", "relation", "pattern",
	"count", "last_source", "last_row",
}

// Columns is a set of columns.
type Columns uint64

// AllColumns holds every column.
const AllColumns Columns = 1<<(Key+1) - 1

// SetOf returns the set of the given columns.
func SetOf(columns ...Column) (set Columns) {
	for _, c := range columns {
		set |= 1 << c
	}
	return set
}

// Has reports whether the set holds c.
func (set Columns) Has(c Column) bool { return set&(1<<c) != 0 }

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

// A Gate is a check that a row can fail.
type Gate uint8

// The gates.
const (
	NoGate Gate = iota
	DenyGate
	AllowGate
	BaselineGate
)

// A Row is a row of the table. Only the cells that were asked for are filled in,
// and their texts are valid only until the next row is built.
type Row struct {
	Cells  [Key + 1]Cell
	Reason Reason
	Gate   Gate // the one that it fails
}

// Totals sum up a scan.
type Totals struct {
	Inputs      int
	Bytes, Rows int64
	Candidates  int64 // every occurrence that the filters and gates kept
	Errors      []string
}
