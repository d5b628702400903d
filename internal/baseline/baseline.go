// Package baseline reads an earlier output as the set of keys that are already known.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A Baseline is a set of keys. It is safe for concurrent use.
type Baseline struct {
	keys  map[string]struct{}
	level host.KeyLevel
	// acceptedOnly is set for a list, which leaves the other rows out.
	acceptedOnly bool
}

// Lacks reports whether h, an accepted or separate host, is new.
func (b *Baseline) Lacks(h *host.Host) bool {
	if b.acceptedOnly && h.Reason != record.NoReason {
		return false
	}
	_, known := b.keys[string(h.Key(b.level))]
	return !known
}

// A loader fills a Baseline, and notices if it was made with another key.
type loader struct {
	*Baseline
	resolver host.Resolver
	hostOf   map[string]string // the host of each key's accepted row
}

// Parse reads a CSV, TSV, JSON Lines or --list output that was made with the given key.
func Parse(path, text string, level host.KeyLevel, resolver host.Resolver) (*Baseline, error) {
	l := loader{&Baseline{keys: map[string]struct{}{}, level: level}, resolver, map[string]string{}}
	var err error
	switch trimmed := strings.TrimSpace(text); {
	case trimmed == "": // the earlier run found nothing
		extension := strings.ToLower(filepath.Ext(path))
		l.acceptedOnly = extension != ".jsonl" && extension != ".ndjson"
	case trimmed[0] == '{':
		err = readJSONLines(text, l.addRow)
	default:
		if err = readTable(text, l.addRow); errors.Is(err, errNoHeader) {
			l.acceptedOnly, err = true, readList(text, l.addListed)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l.Baseline, nil
}

// A row holds the cells that were stored, by column name.
type row map[string]string

var keyColumns = [...]string{host.ByHost: "normalized_host", host.ByDomain: "registrable_domain", host.BySuffix: "public_suffix"}

func (l *loader) addRow(r row) error {
	column := keyColumns[l.level]
	key, hasColumn := r[column]
	name, hasHost := r["normalized_host"]
	if !hasColumn {
		return fmt.Errorf("it has no %s column, which --key %s needs", column, host.KeyNames[l.level])
	}
	status, code := strings.ToLower(r["status"]), strings.ToLower(r["reason_code"])
	if key == "" && status != "rejected" && !hasHost && !r.isHeader() {
		return errors.New("a row with no " + column + " is known by its normalized_host, and there is no such column")
	}
	h := l.resolve(cmp.Or(key, name))
	if len(h.Name) == 0 {
		if cmp.Or(key, name) != "" && status != "separate" { // an opaque host, which no gate judges
			return fmt.Errorf("%.60q is not a host", cmp.Or(key, name))
		}
		return nil
	}
	if h.Reason == record.NoReason && (status == "separate" || code == "ambiguous_name") {
		return nil // what was taken for a file name does not vouch for the host
	}
	key = string(h.Name)
	l.keys[key] = struct{}{}
	return l.checkKey(key, strings.ToLower(name), status, r["rejection_reason"])
}

// resolve reads a stored host. An IPv6 address is stored without its brackets.
func (l *loader) resolve(stored string) (h host.Host) {
	if strings.Contains(stored, ":") {
		stored = "[" + stored + "]"
	}
	l.resolver.Resolve(&h, view.Bytes(stored), host.NetworkURL, record.NoReason)
	return h
}

func (r row) isHeader() bool { _, ok := r[headerMark]; return ok }

// checkKey finds the signs of another key: two accepted rows that this one would
// have merged, or a duplicate that it would not have.
func (l *loader) checkKey(key, name, status, reason string) error {
	if status == "duplicate" && reason != "" && !strings.EqualFold(reason, host.RepeatSentences[l.level]) {
		for level, sentence := range host.RepeatSentences {
			if strings.EqualFold(reason, sentence) {
				return l.otherKey("--key " + host.KeyNames[level])
			}
		}
	}
	if status == "accepted" && name != "" {
		if other, ok := l.hostOf[key]; ok && other != name && l.level != host.ByHost {
			return l.otherKey(fmt.Sprintf("another key: it accepts both %s and %s", other, name))
		}
		l.hostOf[key] = name
	}
	return nil
}

func (l *loader) otherKey(sign string) error {
	return fmt.Errorf("it was made with %s, and this run has --key %s", sign, host.KeyNames[l.level])
}

func (l *loader) addListed(key string) error {
	h := l.resolve(key)
	if len(h.Name) == 0 {
		return fmt.Errorf("%.60q is not a host, so this is no CSV, TSV, JSON Lines or --list output", key)
	}
	if l.level != host.BySuffix && h.Listed && h.Suffix == 0 && !strings.Contains(key, ".") {
		return l.otherKey(fmt.Sprintf("another key: %s is only a suffix", key))
	}
	if len(h.Key(l.level)) != len(h.Name) && !l.isSuffix(key) {
		return l.otherKey(fmt.Sprintf("another key: %s is more than a %s", key, host.KeyNames[l.level]))
	}
	l.keys[string(h.Name)] = struct{}{}
	return nil
}

// isSuffix reports whether key can be the suffix of a longer name, as kobe.jp is of city.kobe.jp.
func (l *loader) isSuffix(key string) bool {
	return l.level == host.BySuffix && l.resolve("a."+key).Suffix <= len("a.")
}
