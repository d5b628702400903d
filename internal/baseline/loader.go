package baseline

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/view"
)

// A loader reads the keys of a File, and notices if it was made with another key.
type loader struct {
	level    host.KeyLevel
	resolver host.Resolver
	parts    PartReader
	settings *Settings // of the header, if there is one
	to       keeper
	hostOf   textMap // the host of each key's accepted row; empty if keys are hosts
}

// checkColumns makes sure that a row or a header has the key's column.
func (l *loader) checkColumns(r *row) error {
	if keyField := keyFields[l.level]; !r.hasColumn[keyField] {
		return fmt.Errorf("it has no %s column, which --key %s needs", fieldNames[keyField], host.KeyNames[l.level])
	}
	return nil
}

// addRow adds the key of a row of a table or of JSON Lines.
func (l *loader) addRow(r *row) error {
	stored, err := l.storedKey(r)
	if err != nil || isMasked(stored) {
		return err
	}
	if stored == "" {
		return l.addRejected(r)
	}
	h := l.resolve(stored)
	if len(h.Name) == 0 {
		if r.hasStatus(record.Separate) { // an opaque host, which no gate judges
			return nil
		}
		return fmt.Errorf("%.60q is not a host", stored)
	}
	key := h.Name
	isDoubtedName := h.Reason == record.NoReason && r.hasStatus(record.Separate)
	isDoubtedAddress := r.cells[sentenceField] == record.AmbiguousAddressSentence
	if r.hasReason(record.AmbiguousName) || isDoubtedName || isDoubtedAddress {
		key = append([]byte(ambiguousMark), key...) // what was taken for a file name must not let the host pass
	}
	if err := l.to.addKey(key, r.comment); err != nil {
		return err
	}
	switch {
	case r.hasStatus(record.Duplicate):
		return l.checkDuplicate(r.cells[sentenceField])
	case r.hasStatus(record.Accepted):
		return l.checkAccepted(h.Name, r.cells[hostField])
	}
	return nil
}

// addRejected adds the name that can be read in a rejected URL, by which a gate judges that.
func (l *loader) addRejected(r *row) error {
	isURL := !r.hasColumn[typeField] || strings.HasSuffix(strings.ToLower(r.cells[typeField]), record.KindNames[record.URL])
	part, ok := l.parts.Read([]byte(r.cells[writtenField]))
	if !isURL || !ok {
		return nil
	}
	return l.to.addKey(append([]byte(ambiguousMark), part.Name...), r.comment)
}

// storedKey returns a row's key as it was saved. An address has no domain or suffix,
// so its key is its host. A rejected row has none.
func (l *loader) storedKey(r *row) (string, error) {
	if err := l.checkColumns(r); err != nil {
		return "", err
	}
	keyField := keyFields[l.level]
	key := r.cells[keyField]
	if key == "" && !r.hasColumn[hostField] && !r.hasStatus(record.Rejected) {
		return "", fmt.Errorf("a row with no %s is known by its %s, and there is no such column", fieldNames[keyField], fieldNames[hostField])
	}
	return cmp.Or(key, r.cells[hostField]), nil
}

// checkDuplicate fails if a duplicate's sentence is that of another key.
func (l *loader) checkDuplicate(sentence string) error {
	for level, sentenceOfLevel := range host.RepeatSentences {
		if host.KeyLevel(level) != l.level && strings.EqualFold(sentence, sentenceOfLevel) {
			return l.otherKeyError("--key " + host.KeyNames[level])
		}
	}
	return nil
}

// checkAccepted fails on a second accepted host that this run's key would have merged with the first.
func (l *loader) checkAccepted(key []byte, name string) error {
	if l.level == host.ByHost || name == "" {
		return nil
	}
	name = strings.ToLower(name)
	first, err := l.hostOf.add(key, view.Bytes(name))
	if err == nil && string(first) != name {
		return l.otherKeyError(fmt.Sprintf("another key: it accepts both %s and %s", first, name))
	}
	return err
}

// isMasked reports whether a key stood within a secret, so that it was not printed.
func isMasked(key string) bool { return strings.HasPrefix(key, secret.Mask) }

func (l *loader) resolve(stored string) host.Host { return resolveStored(&l.resolver, stored) }

// resolveStored reads a stored host. An IPv6 address is stored without its brackets.
func resolveStored(resolver *host.Resolver, stored string) (h host.Host) {
	if strings.Contains(stored, ":") && !strings.HasPrefix(stored, "[") {
		stored = "[" + stored + "]"
	}
	resolver.Resolve(&h, view.Bytes(stored), host.NetworkURL, record.NoReason)
	return h
}

func (l *loader) otherKeyError(sign string) error {
	return fmt.Errorf("it was made with %s, and this run has --key %s", sign, host.KeyNames[l.level])
}
