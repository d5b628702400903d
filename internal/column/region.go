package column

import (
	"bytes"
	"unicode/utf16"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A Region is where an editor shows a match. Columns count UTF-16 code units from 1, and the end is exclusive.
// It is zero if the line starts too far before the match, or the match is decoded from other text.
type Region struct{ StartColumn, LinesBelow, EndColumn int64 }

// RegionOf needs a match with its line.
func RegionOf(m *Match) Region {
	if m.CutLeft || m.Hit.Via&record.Encoded != 0 {
		return Region{}
	}
	upToEnd := m.Text[:m.Hit.End]
	return Region{
		StartColumn: columnAfter(m.Text[:m.Hit.Start]),
		LinesBelow:  int64(bytes.Count(upToEnd, []byte("\n"))), // a soft line break may lie within a match
		EndColumn:   columnAfter(upToEnd[bytes.LastIndexByte(upToEnd, '\n')+1:]),
	}
}

func columnAfter(lineStart []byte) int64 {
	column := int64(1)
	for _, r := range view.String(lineStart) {
		column += int64(utf16.RuneLen(r))
	}
	return column
}

// These place a row in a file, for SARIF. They cannot be asked for by name.
var (
	// File is the source, or for a member the input that holds it.
	File = &Def{Fill: file, Redacted: sourceNumber, Gated: maskedName(file)}
	// Unpacked is empty if the row's line is one of File.
	Unpacked = &Def{Safe: true, Fill: func(o *Occurrence) record.Cell { return yesIf(o.Location.IsUnpacked) }}

	StartColumn = regionColumn(func(r *Region) int64 { return r.StartColumn })
	LinesBelow  = regionColumn(func(r *Region) int64 { return r.LinesBelow })
	EndColumn   = regionColumn(func(r *Region) int64 { return r.EndColumn })
)

func file(o *Occurrence) record.Cell { return text(o.Location.File) }

func regionColumn(number func(*Region) int64) *Def {
	return &Def{Type: Number, Needs: NeedsRegion, Safe: true, Fill: func(o *Occurrence) record.Cell { return record.Number(number(&o.Region)) }}
}
