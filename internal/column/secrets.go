package column

import (
	"strings"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/view"
)

// A gate's output ends up in CI logs. The fills here show the text that a user asks for, up to its line's first trigger.

// maskedName is for a file's name or a pattern, which may be a URL.
func maskedName(fill Fill) Fill {
	return func(o *Occurrence) record.Cell { return text(secret.MaskName(fill(o).Text)) }
}

// openPart returns what is open of a URL's part, and a mask if it has more.
func openPart(open, whole string) record.Cell {
	if open == whole {
		return text(whole)
	}
	return text(open + secret.Mask)
}

func openPath(o *Occurrence) record.Cell { return openPart(o.OpenParts.Path, o.Parts.Path) }

func openFragment(o *Occurrence) record.Cell { return openPart(o.OpenParts.Fragment, o.Parts.Fragment) }

// openQuery also covers the query that a relative URL inherits from the base.
func openQuery(o *Occurrence) record.Cell {
	cell := openPart(o.OpenParts.Query, o.Parts.Query)
	if o.Match.Hit.Kind == record.RelativeURL {
		cell.Text = secret.MaskLine("?" + cell.Text)[len("?"):]
	}
	return cell
}

// openLine shows the host too, wherever that is.
func openLine(o *Occurrence) record.Cell {
	line, h := view.String(o.Match.Text), &o.Match.Hit
	start, end := wholeWordsOf(o.Match)
	from := max(int(o.Match.MaskFrom), start)
	if hasUserinfo := h.Kind != record.Email && h.HostStart-h.Authority > int32(len("@")); hasUserinfo {
		from = min(from, int(h.Authority))
	}
	if mayHavePassword := o.Host.Reason == record.InvalidPort; mayHavePassword {
		from = min(from, int(h.HostEnd)+len(":"))
	}
	if o.IsHostHidden {
		from = min(from, int(h.HostStart))
	}
	if o.IsHostHidden || from >= int(h.HostEnd) || h.HostStart == h.HostEnd {
		return text(secret.CutAt(line[start:end], from-start))
	}
	before := secret.CutAt(line[start:h.HostStart], from-start)
	return text(before + shownHost(o) + secret.CutAt(line[h.HostEnd:end], 0))
}

// wholeWordsOf leaves out a word that was cut at either end of a long line, since a reader cannot tell what it was.
func wholeWordsOf(m *Match) (start, end int) {
	const wordEnds = " \t\""
	line := view.String(m.Text)
	start, end = 0, len(line)
	if m.CutLeft {
		start = int(m.Hit.Start)
		if n := strings.IndexAny(line[:start], wordEnds); n >= 0 {
			start = n
		}
	}
	if m.CutRight {
		end = max(strings.LastIndexAny(line, wordEnds), int(m.Hit.End))
	}
	return start, end
}
