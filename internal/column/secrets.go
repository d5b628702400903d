package column

import (
	"strings"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/view"
)

// Under a gate, whose output lands in CI logs, a Match comes with its secrets masked.
// The fills here hide what that leaves.

// withoutURLSecrets is for a file's name or a pattern, which may be a URL.
func withoutURLSecrets(fill Fill) Fill {
	return func(o *Occurrence) record.Cell { return text(secret.MaskURLs(fill(o).Text)) }
}

// queryWithoutSecrets also covers the query that a relative URL inherits from the base.
func queryWithoutSecrets(o *Occurrence) record.Cell {
	if o.Match.Hit.Kind != record.RelativeURL || o.Parts.Query == "" {
		return query(o)
	}
	return text(strings.TrimPrefix(secret.MaskAll("?"+o.Parts.Query), "?"))
}

// lineWithoutCutWords drops a word that was cut, since a reader cannot tell what it was.
func lineWithoutCutWords(o *Occurrence) record.Cell {
	const wordEnds = " \t\""
	m := o.Match
	line := view.String(m.Text)
	start, end := 0, len(line)
	if m.CutLeft {
		start = int(m.Hit.Start)
		if n := strings.IndexAny(line[:start], wordEnds); n >= 0 {
			start = n
		}
	}
	if m.CutRight {
		end = max(strings.LastIndexAny(line, wordEnds), int(m.Hit.End))
	}
	return text(line[start:end])
}

// onlyWhatWasDenied is for a host, or a part of one, that stands within a secret. The
// name that the user denied is no secret, so it is shown: example.org, or ***.example.org.
func onlyWhatWasDenied(fill Fill) Fill {
	return func(o *Occurrence) record.Cell {
		cell := fill(o)
		denied := strings.Trim(strings.ToLower(o.Pattern), "=*.")
		switch {
		case denied == "" || cell.IsEmpty():
		case strings.HasSuffix("."+denied, "."+cell.Text):
			return cell
		case strings.HasSuffix(cell.Text, "."+denied):
			return text(secret.Mask + "." + denied)
		}
		return mask(cell)
	}
}
