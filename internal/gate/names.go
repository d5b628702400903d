package gate

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A run is all the characters in a row that a name may have. If it is plainly a host, that host
// is judged, so example.org.uk is no example.org. Otherwise any name in it counts that ends on a label's
// boundary, as in example.org.log and example.org-old, and starts on one, as in visit_example.org.

// A charKind is what a character is to a run.
type charKind uint8

const (
	outside charKind = iota
	spaced           // a letter or a digit of a script that has spaces between its words
	unspaced
	symbol // it may be within a label, as an emoji may, or beside one
	dot
	hyphen
	underscore
)

// byteKinds holds those of ASCII. Any other byte is outside.
var byteKinds = func() (kinds [256]charKind) {
	for c := range utf8.RuneSelf {
		if unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) {
			kinds[c] = spaced
		}
	}
	kinds['.'], kinds['-'], kinds['_'] = dot, hyphen, underscore
	return kinds
}()

func kindOf(r rune) charKind {
	const middleDot, zeroWidthNonJoiner, zeroWidthJoiner = '\u00b7', '\u200c', '\u200d'
	switch {
	case r < utf8.RuneSelf:
		return byteKinds[r]
	case r == middleDot, r == zeroWidthNonJoiner, r == zeroWidthJoiner:
		return symbol
	case r == utf8.RuneError, decode.IsMappedByIDNA(r): // the next view has what that stands for
		return outside
	case idn.IsUnspaced(r):
		return unspaced
	case idn.IsLetter(r):
		return spaced
	case unicode.IsSymbol(r):
		return symbol
	}
	return outside
}

func kindAt(text []byte, i int) (kind charKind, end int) {
	if text[i] < utf8.RuneSelf {
		return byteKinds[text[i]], i + 1
	}
	r, size := utf8.DecodeRune(text[i:])
	return kindOf(r), i + size
}

func kindBefore(text []byte, i int) (kind charKind, start int) {
	if text[i-1] < utf8.RuneSelf {
		return byteKinds[text[i-1]], i - 1
	}
	r, size := utf8.DecodeLastRune(text[:i])
	return kindOf(r), i - size
}

// runAround returns the run that holds text[at], or follows the slashes or the "@" there.
func runAround(text []byte, at int) (start, end int) {
	for at < len(text) && (text[at] == '/' || text[at] == '\\' || text[at] == '@') {
		at++
	}
	for end = at; end < len(text); {
		if byteKinds[text[end]] != outside {
			end++
			continue
		}
		kind, next := kindAt(text, end)
		if kind == outside {
			break
		}
		end = next
	}
	for start = at; start > 0 && end > at; {
		if byteKinds[text[start-1]] != outside {
			start--
			continue
		}
		kind, previous := kindBefore(text, start)
		if kind == outside {
			break
		}
		start = previous
	}
	return start, end
}

// matchRun adds the matches of the run at text[at], and returns its end.
func (m *Matcher) matchRun(text []byte, at int) (runEnd int) {
	start, runEnd := runAround(text, at)
	end := start + len(withoutWebScheme(text[start:runEnd], text[runEnd:]))
	for end > start && byteKinds[text[end-1]] >= dot {
		end--
	}
	for { // an ellipsis divides names
		n := bytes.Index(text[start:end], []byte(".."))
		if n < 0 {
			break
		}
		m.matchNames(text, start, start+n)
		start += n + len(".")
	}
	m.matchNames(text, start, end)
	return runEnd
}

// withoutWebScheme takes off the start of a URL that a name runs into, as in example.orghttps://.
func withoutWebScheme(run, after []byte) []byte {
	for _, scheme := range [...]string{"http", "https"} {
		if cut := len(run) - len(scheme); cut > 0 && bytes.HasPrefix(after, []byte("://")) && bytes.EqualFold(run[cut:], view.Bytes(scheme)) {
			return run[:cut]
		}
	}
	return run
}

// matchNames takes a run without an ellipsis, or punctuation at its end.
func (m *Matcher) matchNames(text []byte, runStart, end int) {
	start := runStart
	for start < end && (text[start] == '.' || text[start] == '-') {
		start++
	}
	if start == end || text[runStart] == '-' && decode.ContinuesQuotedLine(text, runStart) { // that hyphen is no bullet
		return
	}
	found := len(m.found)
	isHostOfURL := bytes.HasSuffix(text[:start], []byte("://")) && !bytes.HasPrefix(text[end:], []byte("@"))
	if ascii.IsDigit(text[end-1]) && len(bytes.TrimLeft(text[start:end], ascii.Digits+".")) == 0 {
		m.addressesIn(text, start, end)
		return
	}
	switch whole := m.judgeWhole(text[start:end]); {
	case !whole.isHost, whole.mayBeMore && !isHostOfURL:
		m.matchParts(text, start, end)
		m.addressesIn(text, start, end)
	case whole.isDenied:
		m.found = append(m.found, match{start: start, end: end, kind: record.Domain, origin: host.Bare, pattern: whole.pattern})
	}
	if lacksFirstLabel := start > runStart && text[start-1] == '.'; lacksFirstLabel && len(m.found) == found { // as *.example.org does
		m.matchName(text, start-len("."), end)
	}
}

// A wholeName is a run, taken as one name.
type wholeName struct {
	written   []byte
	isHost    bool // under a listed suffix
	mayBeMore bool // such as a file's name that is made of a host
	isDenied  bool
	pattern   pattern.Hit
}

// judgeWhole remembers its last answer, since a line often has a name twice.
func (m *Matcher) judgeWhole(name []byte) *wholeName {
	w := &m.lastWhole
	if bytes.Equal(name, w.written) {
		return w
	}
	*w = wholeName{written: append(w.written[:0], name...)}
	if ascii.IsDigit(name[len(name)-1]) && isNumber(host.LastLabel(name)) || len(name) > utf8.UTFMax*host.MaxName {
		return w
	}
	var h host.Host
	m.resolver.Resolve(&h, name, host.Bare, record.NoReason)
	isMixed := !idn.IsASCII(view.String(name)) && (idn.MixesScripts(name) || bytes.ContainsFunc(name, isSymbol))
	w.isHost = h.Reason == record.NoReason && !isMixed
	if w.isHost {
		w.mayBeMore = hasUnderscoreAsSpace(&h) || classify.IsAddedEnding(view.String(host.LastLabel(h.Name)))
		w.pattern, w.isDenied = m.deniesHost(&h)
	}
	return w
}

func isSymbol(r rune) bool { return kindOf(r) == symbol }

// hasUnderscoreAsSpace reports whether a name has an underscore that does not start a subdomain, as that of _dmarc does.
func hasUnderscoreAsSpace(h *host.Host) bool {
	for i := bytes.IndexByte(h.Name, '_'); i >= 0 && i < len(h.Name); i++ {
		if h.Name[i] == '_' && (i >= h.Domain || i > 0 && h.Name[i-1] != '.') {
			return true
		}
	}
	return false
}

// matchParts tries the names within a run that is not plainly a host.
func (m *Matcher) matchParts(text []byte, start, end int) {
	m.starts = append(m.starts[:0], start)
	last := outside
	for i := start; i < end; {
		kind, next := kindAt(text, i)
		isAfterLetter := last == spaced || last == unspaced
		changesScript := isAfterLetter && kind != last && (kind == spaced || kind == unspaced)
		if isAfterLetter && (kind >= symbol || changesScript) {
			m.matchEndingAt(text, i, kind != dot && kind != hyphen)
		}
		if changesScript || (last == symbol || last == underscore) && kind < dot {
			m.addStart(text, i, last)
		}
		last, i = kind, next
	}
	m.matchEndingAt(text, end, true)
}

// addStart notes that a name may start at text[i], after a character of the given kind.
func (m *Matcher) addStart(text []byte, i int, after charKind) {
	const mostStarts = 4 // a pattern has few such places within it
	before := text[m.starts[0]:i]
	switch {
	case after != underscore, host.IsComplete(m.resolver.List, bytes.TrimRight(before, "_")):
		// What came before is more likely a sentence or another name, so this start is tried first.
		m.starts = append([]int{i}, m.starts[:min(len(m.starts), mostStarts-1)]...)
	case len(m.starts) == mostStarts:
		m.starts = append(append(m.starts[:1], m.starts[2:]...), i)
	default:
		m.starts = append(m.starts, i)
	}
}

// matchEndingAt adds the first denied name from one of the starts up to text[end]. endsWord says that a name of one label counts too.
func (m *Matcher) matchEndingAt(text []byte, end int, endsWord bool) {
	for _, start := range m.starts {
		name := text[start:end]
		hasDot := bytes.IndexByte(name[max(len(name)-host.MaxName, 0):], '.') >= 0
		if (hasDot || endsWord && m.mayBeWord(text, start, end)) && m.matchName(text, start, end) {
			return
		}
	}
}

// mayBeWord reports whether one label counts as a name. A suffix alone is only a word, unless it is a URL's or an email's host.
func (m *Matcher) mayBeWord(text []byte, start, end int) bool {
	label := text[start:end]
	if !m.patterns.HasSingleLabels() || len(label) > host.MaxName {
		return false
	}
	return followsSlashesOrAt(text, start) || host.IsLocalhost(label) || !host.KnownEnding(m.resolver.List, label)
}

func followsSlashesOrAt(text []byte, i int) bool {
	return bytes.HasSuffix(text[:i], []byte("://")) || bytes.HasSuffix(text[:i], []byte(`:\\`)) || bytes.HasSuffix(text[:i], []byte("@"))
}

func (m *Matcher) matchName(text []byte, start, end int) bool {
	denied, ok := m.deniesName(text[start:end])
	if ok {
		m.found = append(m.found, match{start: start, end: end, kind: record.Domain, origin: host.Bare, pattern: denied})
	}
	return ok
}
