package column

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/view"
)

// The fills here are for --redact, which leaves nothing of the input but schemes and hosts.

// masked hides all of a cell but that it is not empty.
func masked(fill Fill) Fill {
	return func(o *Occurrence) record.Cell { return mask(fill(o)) }
}

func mask(cell record.Cell) record.Cell {
	if cell.IsEmpty() {
		return cell
	}
	return text(secret.Mask)
}

func sourceNumber(o *Occurrence) record.Cell { return record.Number(o.Location.SourceNumber) }

func lastSourceNumber(o *Occurrence) record.Cell { return positive(o.Total.Last.SourceNumber) }

// hostIfHarmless masks a host as it was written, unless it is surely no more than a host.
func hostIfHarmless(fill Fill) Fill {
	return func(o *Occurrence) record.Cell {
		if isHarmless(o) {
			return fill(o)
		}
		return mask(fill(o))
	}
}

// isHarmless reports whether a host is surely no more than a host. A malformed URL
// can leave a user name or an encoded path in its place.
func isHarmless(o *Occurrence) bool {
	const placeholderBytes = "*${}"
	if len(o.Host.Name) > 0 {
		return true
	}
	if !record.Reasons[o.Host.Reason].OnlyAHost {
		return false
	}
	return strings.Trim(strings.ToLower(view.String(o.Match.Hit.Host)), host.NameBytes+placeholderBytes) == ""
}

func schemeAndHost(o *Occurrence) record.Cell {
	shown := secret.Mask
	if isHarmless(o) && !o.IsHostSecret {
		shown = view.String(o.Match.Hit.Host)
	}
	switch {
	case o.Match.Hit.Kind == record.Email:
		return text(secret.Mask + "@" + shown)
	case o.Parts.Scheme != "":
		return text(o.Parts.Scheme + "://" + shown)
	}
	return text(shown)
}
