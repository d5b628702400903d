package scan

import (
	"fmt"
	"strconv"
	"strings"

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

	Count      int64 // these three only with Options.Count or Options.Top
	LastSource string
	LastRow    int64
}

func recordOf(row *record.Row) Record {
	// One allocation holds all of the record's strings.
	var all strings.Builder
	size := len("65535")
	for i := range row.Cells {
		size += len(row.Cells[i].Text)
	}
	all.Grow(size)
	text := func(c record.Column) string {
		start := all.Len()
		if all.WriteString(row.Cells[c].Text); row.Cells[c].IsNumber {
			all.WriteString(strconv.FormatInt(row.Cells[c].Number, 10))
		}
		return all.String()[start:]
	}
	number := func(c record.Column) int64 { return row.Cells[c].Number }
	return Record{
		Source: text(record.Source), SourceRow: number(record.SourceRow), OriginalMatch: text(record.OriginalMatch),
		CandidateType: Type(text(record.CandidateType)), FullHost: text(record.FullHost), NormalizedHost: text(record.NormalizedHost),
		RegistrableDomain: text(record.RegistrableDomain), PublicSuffix: text(record.PublicSuffix), UnicodeHost: text(record.UnicodeHost),
		Status: Status(text(record.StatusColumn)), RejectionReason: text(record.RejectionReason), ReasonCode: text(record.ReasonCode),
		Offset: number(record.Offset), EndOffset: number(record.EndOffset), Line: text(record.Line),
		Subdomain: text(record.Subdomain), DomainLabel: text(record.DomainLabel), PrivateDomain: text(record.PrivateDomain),
		HostType: text(record.HostTypeColumn), SuffixSection: text(record.SuffixSection),
		Scheme: text(record.Scheme), Userinfo: text(record.Userinfo), Port: text(record.Port),
		Path: text(record.Path), Query: text(record.Query), Fragment: text(record.Fragment),
		Via: text(record.ViaColumn), Relation: text(record.Relation), Pattern: text(record.Pattern),
		Count: number(record.Count), LastSource: text(record.LastSource), LastRow: number(record.LastRow),
	}
}

// An InputError says that an input, or a part of one, could not be scanned. The
// rows before it stand, and the scan goes on.
type InputError struct {
	Source string
	// Offset is how far the text or the archive was read, after decompression. It
	// is -1 if the input could not be opened.
	Offset int64
	// Row is the line that was reached, or 0 if the failure is not in a text.
	Row int64
	Err error
}

func (e *InputError) Error() string { return e.Source + ": " + e.withoutSource() }

func (e *InputError) withoutSource() string {
	switch {
	case e.Row > 0:
		return fmt.Sprintf("line %d, byte %d: %v", e.Row, e.Offset, e.Err)
	case e.Offset >= 0:
		return fmt.Sprintf("byte %d: %v", e.Offset, e.Err)
	}
	return e.Err.Error()
}

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Err }
