package column

import (
	"strings"

	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// The fills here are for gates, whose output lands in CI logs.

// tailWithoutPasswords is for what follows a URL's port. After a bad port, all of
// that may be the rest of a password.
func tailWithoutPasswords(fill Fill) Fill {
	return func(o *Occurrence) record.Cell {
		if o.Reason == record.InvalidPort {
			return mask(fill(o))
		}
		return text(parse.MaskPasswords(fill(o).Text))
	}
}

func userinfoWithoutPassword(o *Occurrence) record.Cell {
	const before, after = "x://", "@" // which make it a URL's userinfo again
	if o.Parts.Userinfo == "" {
		return record.Cell{}
	}
	url := parse.MaskPasswords(before + strings.ReplaceAll(o.Parts.Userinfo, " ", "%20") + after)
	return text(url[len(before) : len(url)-len(after)])
}

// lineWithoutPasswords also drops a word that was cut, since that may have lost what marks it as a password.
func lineWithoutPasswords(o *Occurrence) record.Cell {
	const wordEnds = " \t\""
	m := o.Match
	line := view.String(m.Text)
	start, end := 0, len(line)
	if m.CutLeft {
		start = min(strings.IndexAny(line+" ", wordEnds), int(m.Hit.Start))
	}
	if m.CutRight {
		end = max(strings.LastIndexAny(line, wordEnds), int(m.Hit.End))
	}
	return text(parse.MaskPasswords(line[start:end]))
}

func matchWithoutPasswords(o *Occurrence) record.Cell {
	hit, all := &o.Match.Hit, view.String(o.Match.Text)
	if o.Match.AfterColon { // user:password@host, under a scheme that is not looked for
		return text(parse.Mask + "@" + all[hit.HostStart:hit.End])
	}
	match := parse.MaskPasswords(all[hit.Start:hit.End])
	hasUnmaskedBadPort := o.Reason == record.InvalidPort && !strings.Contains(match, parse.Mask)
	if hasUnmaskedBadPort && mayBePassword(all[hit.HostEnd:hit.Path]) {
		return text(all[hit.Start:hit.HostEnd] + ":" + parse.Mask)
	}
	return text(match)
}

// mayBePassword judges a bad port, with its colon. The match may have ended before
// the "@" that would have shown it to be a password.
func mayBePassword(port string) bool {
	if isNumber := strings.Trim(port, ":0123456789") == ""; isNumber {
		return false
	}
	isPlaceholder := strings.ContainsAny(port[:len(":$")], "${")
	return !isPlaceholder
}
