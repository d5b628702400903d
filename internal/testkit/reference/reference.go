// Package reference is the slow and obvious scanner that the real one is tested
// against: one goroutine, the whole text at once, every byte tried as an anchor,
// no shortcut, no cache, and a Go map for the keys.
package reference

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/scan"
	"github.com/domscan/domscan/trie"
)

// A Row is the part of a scan.Record that the two are compared on.
type Row struct {
	Line, Offset, End           int64
	Match, Type, FullHost, Host string
	Status, Reason, Via         string
	Count, LastLine             int64
}

// Of returns the Row of a record.
func Of(r *scan.Record) Row {
	return Row{
		r.SourceRow, r.Offset, r.EndOffset, r.OriginalMatch, string(r.CandidateType), r.FullHost, r.NormalizedHost,
		string(r.Status), r.ReasonCode, r.Via, r.Count, r.LastRow,
	}
}

// Scan returns the rows of a UTF-8 text. Of the options it knows Find, NoDecode,
// Delimiter, Private, Key, All and Count.
func Scan(text []byte, o *scan.Options) (rows []Row) {
	config := lex.Config{NoDecode: o.NoDecode, Delimiter: o.Delimiter, List: trie.Default(), Portable: true, Path: lex.EveryByte}
	for _, mode := range o.Find {
		config.Modes |= 1 << slices.Index(lex.ModeNames[:], string(mode))
	}
	lexer, resolver := lex.New(config), host.Resolver{List: config.List, Private: o.Private}
	level := host.KeyLevel(slices.Index(host.KeyNames[:], string(cmp.Or(o.Key, scan.KeyHost))))
	firstRow := map[string]int{}
	lexer.Scan(lex.Window{Text: text, To: len(text)}, func(hits []lex.Hit) {
		for _, hit := range hits {
			var h host.Host
			resolver.Resolve(&h, slices.Clip(hit.Host), hit.Origin, hit.ContextReason) // its shortcut needs room
			end := lexer.End(&hit)
			row := Row{
				Line: int64(bytes.Count(text[:hit.Start], []byte("\n")) + 1), Offset: int64(hit.Start), End: int64(end),
				Match: string(text[hit.Start:end]), Type: record.KindNames[hit.Kind], FullHost: string(hit.Host), Host: string(h.Name),
				Status: record.StatusNames[h.Reason.Status()], Reason: record.Reasons[h.Reason].Code, Via: hit.Via.String(),
			}
			if hit.Via&record.UTF16 != 0 {
				row.Match = transcode(text[hit.Start:end])
			}
			key := row.Reason + " " + string(h.Key(level))
			if h.Reason == record.NoBase {
				key, row.FullHost = key+row.FullHost, ""
			} else if row.Status == "rejected" {
				key += row.FullHost[:min(len(row.FullHost), 255)]
			}
			first, repeat := firstRow[key]
			if !repeat {
				first, firstRow[key] = len(rows), len(rows)
			} else if row.Status == "accepted" {
				row.Status, row.Reason = "duplicate", "duplicate"
			}
			if !repeat || o.All {
				rows = append(rows, row)
			}
			if o.Count {
				rows[first].Count, rows[first].LastLine = rows[first].Count+1, row.Line
			}
		}
	})
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Count, a.Count) })
	return rows
}

// transcode returns a match of UTF-16 as it is printed. Its last letter may lack its NUL.
func transcode(match []byte) string {
	var runes []rune
	for unit := range slices.Chunk(match, 2) {
		runes = append(runes, rune(binary.LittleEndian.Uint16(append(slices.Clip(unit), 0))))
	}
	return string(runes)
}

// Diff describes the first difference between two tables of a text, or returns "".
func Diff(text []byte, got, want []Row) string {
	for i := range max(len(got), len(want)) {
		var g, w Row
		if i < len(got) {
			g = got[i]
		}
		if i < len(want) {
			w = want[i]
		}
		if g != w {
			at := int(min(cmp.Or(g.Offset, w.Offset), cmp.Or(w.Offset, g.Offset)))
			around := text[max(min(at, len(text))-60, 0):min(at+60, len(text))]
			return fmt.Sprintf("row %d, near %q:\n got %+v\nwant %+v", i, around, g, w)
		}
	}
	return ""
}
