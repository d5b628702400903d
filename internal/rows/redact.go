package rows

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// redactRow leaves nothing of the input but the scheme and the host.
func (b *Builder) redactRow(f *Finding, h *host.Host) {
	cells, shown := &b.row.Cells, view.String(f.Host)
	if len(h.Name) == 0 && !isHarmless(shown, h.Reason) {
		shown = parse.Mask
		mask(cells, record.FullHost, record.Key)
	}
	switch {
	case f.Kind == record.Email:
		shown = parse.Mask + "@" + shown
	case b.parts.Scheme != "":
		shown = b.parts.Scheme + "://" + shown
	}
	cells[record.OriginalMatch] = record.Cell{Text: shown}
	mask(cells, record.Userinfo, record.Path, record.Query, record.Fragment, record.Line)
}

// isHarmless reports whether a rejected host is surely no more than a host. A
// malformed URL can leave a user name or an encoded path in its place.
func isHarmless(rejected string, reason record.Reason) bool {
	if reason == record.InvalidPort || reason == record.TooLong || reason == record.NoBase {
		return false
	}
	return strings.Trim(strings.ToLower(rejected), host.NameBytes+"*${}") == ""
}

func mask(cells *[record.Key + 1]record.Cell, columns ...record.Column) {
	for _, c := range columns {
		if cells[c].Text != "" {
			cells[c] = record.Cell{Text: parse.Mask}
		}
	}
}

// maskPasswords is for gates, whose output lands in CI logs.
func (b *Builder) maskPasswords(f *Finding) {
	cells := &b.row.Cells
	if b.wanted.Has(record.Line) { // a word that was cut may have lost what marks it as a password
		start, end := 0, len(f.Text)
		if f.cutLeft {
			start = min(strings.IndexAny(view.String(f.Text)+" ", " \t\""), int(f.Start))
		}
		if f.cutRight {
			end = max(strings.LastIndexAny(view.String(f.Text), " \t\""), int(f.End))
		}
		cells[record.Line] = text(f.Text[start:end])
	}
	for _, c := range [...]record.Column{record.OriginalMatch, record.Line, record.Path, record.Query, record.Fragment} {
		if b.wanted.Has(c) {
			cells[c].Text = parse.MaskPasswords(cells[c].Text)
		}
	}
	if userinfo := &cells[record.Userinfo]; b.wanted.Has(record.Userinfo) && userinfo.Text != "" {
		masked := parse.MaskPasswords("x://" + strings.ReplaceAll(userinfo.Text, " ", "%20") + "@")
		userinfo.Text = masked[len("x://") : len(masked)-1]
	}
	if f.afterColon { // user:password@host, under a scheme that is not looked for
		cells[record.OriginalMatch].Text = parse.Mask + "@" + view.String(f.Text[f.HostStart:f.End])
	}
	if b.row.Reason == record.InvalidPort { // the "path" may be the rest of a password
		mask(cells, record.Path, record.Query, record.Fragment)
	}
	// The match ended before the "@" that would have shown its "port" to be a password.
	if b.row.Reason == record.InvalidPort && !strings.Contains(cells[record.OriginalMatch].Text, parse.Mask) {
		if port := view.String(f.Text[f.HostEnd:f.Path]); strings.Trim(port, ":0123456789") != "" && !strings.ContainsAny(port[:2], "${") {
			cells[record.OriginalMatch].Text = view.String(f.Text[f.Start:f.HostEnd]) + ":" + parse.Mask
		}
	}
}
