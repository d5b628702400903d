package column

import "github.com/domscan/domscan/internal/record"

// These are for --update-baseline. They cannot be asked for by name.
var (
	// NewKey is the line that the baseline lacks. It is never masked, so it must not be shown where IsHidden is set.
	NewKey = &Def{Safe: true, Fill: func(o *Occurrence) record.Cell { return text(o.NewKey) }}
	// IsHidden is empty unless the host is hidden.
	IsHidden = &Def{Needs: NeedsSecrets, Safe: true, Fill: func(o *Occurrence) record.Cell { return yesIf(o.IsHostHidden) }}
)
