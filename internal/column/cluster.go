package column

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// This file has what a cluster needs to join the tables of its tasks. Its columns are in no user's table.

// SourceNumber counts a scan's texts from 1.
var SourceNumber = &Def{Name: "source_number", Type: Number, Safe: true, Fill: sourceNumber}

// KeyDigest returns the column that is equal just where two rows have the same key, given the columns
// of --by. The shown cells would not do: they may be masked, and lose bytes that are not UTF-8.
func KeyDigest(by []*Def) *Def {
	digest := &Def{Name: "key_digest", Safe: true, Needs: NeedsSplit}
	fills := []Fill{rowKey}
	for _, def := range by {
		digest.Needs |= def.Needs
		if def.Field != "" {
			digest.Needs |= NeedsFieldsDigest
		} else {
			fills = append(fills, def.Fill)
		}
	}
	if digest.Needs.Has(NeedsFieldsDigest) {
		fills = append(fills, fieldsDigest)
	}
	digest.Fill = func(o *Occurrence) record.Cell {
		var key []byte
		for _, fill := range fills {
			key = AppendFact(key, view.Bytes(fill(o).Text))
		}
		sum := sha256.Sum256(key)
		return word(hex.EncodeToString(sum[:]))
	}
	return digest
}

func fieldsDigest(o *Occurrence) (last record.Cell) {
	for text := range o.Facts.Texts {
		last.Text = text
	}
	return last
}

// A Merge says how a column's cells change when tables are joined.
type Merge struct {
	// Kind is "text" or "number"; a "line" or an "offset" of the input, which a range shifts; or a "list_place", which starts with a list's path.
	Kind string `json:"kind"`
	// Total says which cell a counted key gets: the "first", the "last", the "sum", the "earliest" or the "latest".
	Total string `json:"total"`
}

// Merge returns the column's.
func (def *Def) Merge() Merge {
	m := Merge{Kind: "text", Total: "first"}
	switch {
	case def.Needs.Has(NeedsLineNumber):
		m.Kind = "line"
	case def == Offset, def == EndOffset:
		m.Kind = "offset"
	case def == PatternSource:
		m.Kind = "list_place"
	case def.Type == Number:
		m.Kind = "number"
	}
	switch {
	case def.Needs.Has(NeedsLast):
		m.Total = "last"
	case def == Count:
		m.Total = "sum"
	case def == FirstSeen:
		m.Total = "earliest"
	case def == LastSeen:
		m.Total = "latest"
	}
	return m
}
