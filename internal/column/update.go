package column

import "github.com/domscan/domscan/internal/record"

// These are for --update-baseline. They cannot be asked for by name.
var (
	// NewKey is the line that the baseline lacks. It is never masked, so it must not be shown where InSecret is set.
	NewKey = &Def{Safe: true, Fill: func(o *Occurrence) record.Cell { return text(o.NewKey) }}
	// InSecret is empty unless the host is a part of a secret.
	InSecret = &Def{Needs: NeedsSecrets, Safe: true, Fill: func(o *Occurrence) record.Cell { return yesIf(o.IsHostSecret) }}
)
