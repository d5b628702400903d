package column

import (
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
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
