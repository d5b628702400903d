package column

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// The fills here show a host under a gate or --redact.

// HidesHost reports whether a match's host, which was resolved as h, must not be shown: it is a piece
// of a secret, or may be more than a host. A malformed URL can leave a user name or an encoded path in its place.
func (m *Match) HidesHost(h *host.Host, list *trie.Trie) bool {
	if m.IsHostSecret || len(h.Name) > 0 {
		return m.IsHostSecret
	}
	written := m.Hit.Host
	standsAsHost := record.Reasons[h.Reason].OnlyAHost
	if h.Reason == record.InvalidPort { // or else that may be a password, after its user
		port := m.Text[m.Hit.HostEnd:m.Hit.Path]
		standsAsHost = host.IsComplete(list, written) || host.HasPlaceholder(port)
	}
	rest := host.ReplacePlaceholders(view.String(written), func(string) string { return "" })
	return !standsAsHost || !isMadeOf(rest, host.NameBytes+"*${}")
}

func isMadeOf(text, lowerBytes string) bool {
	return strings.Trim(strings.ToLower(text), lowerBytes) == ""
}

// withPlainPlaceholders is for a host as it was written. A placeholder that is more than a variable's name is masked.
func withPlainPlaceholders(fill Fill) Fill {
	return func(o *Occurrence) record.Cell {
		cell := fill(o)
		if len(o.Host.Name) > 0 {
			return cell
		}
		return text(maskPlaceholders(cell.Text))
	}
}

func maskPlaceholders(written string) string {
	return host.ReplacePlaceholders(written, func(placeholder string) string {
		const brackets = "$#%=(){}[]<> "
		if isMadeOf(strings.Trim(placeholder, brackets), host.NameBytes+")|") {
			return placeholder
		}
		return secret.Mask
	})
}

func shownRowKey(o *Occurrence) record.Cell {
	if written := view.String(o.Match.Hit.Host); maskPlaceholders(written) != written {
		return mask(rowKey(o))
	}
	return rowKey(o)
}

func shownHost(o *Occurrence) string {
	if o.IsHostHidden {
		return secret.Mask
	}
	return maskPlaceholders(view.String(o.Match.Hit.Host))
}

func schemeAndHost(o *Occurrence) record.Cell {
	switch {
	case o.Match.Hit.Kind == record.Email:
		return text(secret.Mask + "@" + shownHost(o))
	case o.Parts.Scheme != "":
		return text(o.Parts.Scheme + "://" + shownHost(o))
	}
	return text(shownHost(o))
}

// onlyWhatWasDenied is for a host, or a part of one, that is hidden. The
// name that the user denied is no secret, so it is shown: example.org, or ***.example.org.
func onlyWhatWasDenied(fill Fill) Fill {
	return func(o *Occurrence) record.Cell {
		cell := fill(o)
		denied := strings.Trim(strings.ToLower(o.Pattern.Written()), "=*.")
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
