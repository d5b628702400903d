package scan

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
)

// A Status is the verdict on a candidate.
type Status string

// The statuses.
const (
	Accepted  Status = "accepted"  // a DNS name under a listed suffix
	Duplicate Status = "duplicate" // an accepted row whose key came earlier
	Separate  Status = "separate"  // well formed, but no public name
	Rejected  Status = "rejected"  // malformed
)

// A Type is a kind of candidate.
type Type string

// The types.
const (
	TypeURL         Type = "url"
	TypeEmail       Type = "email"
	TypeDomain      Type = "domain"
	TypeIP          Type = "ip"
	TypeRelativeURL Type = "relative_url"
)

// A Record is a row of the table. Each field is the column of the same name, which
// docs/columns.md describes, and is zero where that is empty. A Record owns its strings.
type Record struct {
	Source            string
	SourceRow         int64
	OriginalMatch     string
	CandidateType     Type
	FullHost          string
	NormalizedHost    string
	RegistrableDomain string
	PublicSuffix      string
	UnicodeHost       string
	Status            Status
	RejectionReason   string
	ReasonCode        string

	Offset, EndOffset int64
	Line              string // only with Options.LineText

	Subdomain, DomainLabel, PrivateDomain, HostType, SuffixSection string

	Scheme, Userinfo, Port, Path, Query, Fragment string

	Via, Relation, Pattern string
	// PatternSource is the FILE:LINE of Pattern, and Likeness how the host imitates a like: pattern.
	PatternSource, Likeness string `json:",omitempty"`

	Count      int64 // these three only with Options.Count or Options.Top
	LastSource string
	LastRow    int64

	// These only with Options.Times, or if they are in Options.By. They are written as RFC 3339 has it; see [Record.Times].
	Time      string `json:",omitempty"`
	Day       string `json:",omitempty"`
	Hour      string `json:",omitempty"`
	FirstSeen string `json:",omitempty"`
	LastSeen  string `json:",omitempty"`

	// fields holds names and values in turn. It is a string so that Records can be compared.
	fields column.Facts
}

// Times are a Record's. Each is in UTC, and is zero where the Record has none or its stamp has no year.
type Times struct{ Time, FirstSeen, LastSeen time.Time }

// Times returns Time, FirstSeen and LastSeen as values.
func (r Record) Times() Times { return Times{timeOf(r.Time), timeOf(r.FirstSeen), timeOf(r.LastSeen)} }

func timeOf(text string) time.Time {
	t, _ := time.Parse(time.RFC3339Nano, text) // which gives the zero time for any other text
	return t
}

// Field returns the value of a field that is in Options.RecordFields or Options.By. It is empty
// if the row's record has none, and several are joined by commas.
func (r Record) Field(name string) string { return r.valueOf("." + fieldOf(name)) }

func (r Record) valueOf(columnName string) string {
	for name, value := range r.inputFields {
		if name == columnName {
			return value
		}
	}
	return ""
}

// ListField returns the value of a field that is in Options.ListFields or Options.By, in the list's entry that the host matches.
func (r Record) ListField(name string) string {
	return r.valueOf("list." + strings.ToLower(strings.TrimPrefix(name, "list.")))
}

func (r Record) inputFields(yield func(name, value string) bool) {
	name, isValue := "", false
	for text := range r.fields.Texts {
		if isValue && !yield(name, text) {
			return
		}
		name = text
		isValue = !isValue
	}
}

// JSON returns the Record as the format jsonl prints a row: an object with a member for each of its
// columns, such as "normalized_host", which is null where that is empty. A source is always a string,
// also where Options.Redact has numbered it. encoding/json uses the Go names instead.
func (r Record) JSON() json.RawMessage {
	var columns []*column.Def
	var cells []record.Cell
	values := reflect.ValueOf(r)
	for _, def := range column.All {
		if index, exists := fieldIndexOf(def); exists {
			columns = append(columns, def)
			cells = append(cells, cellOf(def, values.Field(index)))
		}
	}
	for name, value := range r.inputFields {
		columns = append(columns, column.Named(name))
		cells = append(cells, record.Cell{Text: value})
	}
	return output.JSONObject(columns, cells)
}

func cellOf(def *column.Def, field reflect.Value) record.Cell {
	if field.CanInt() {
		return record.Cell{Number: field.Int(), IsNumber: field.Int() != 0 || def == column.Offset || def == column.EndOffset}
	}
	if number, err := strconv.ParseInt(field.String(), 10, 64); def.Type == column.Number && err == nil { // the port
		return record.Number(number)
	}
	return record.Cell{Text: field.String()}
}
