package gate

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// A prefilter finds, in one pass over a view, the openings of every layer and an anchor for every match.
// Its contract is that it may pass too much, and never too little: Matcher.matchesAt its anchors
// is Matcher.everyMatch. It is safe for concurrent use.
//
// Most patterns have a dot whose neighbours are always the same, and so show as that dot's signature
// (see simd.Signatures). The others show by their first bytes.
type prefilter struct {
	layers *decode.Index
	filter *simd.Filter
	sieve  simd.Sieve
	// These have a bit for each pattern of the sieve's Triples that is a layer's opening, or an anchor.
	openings, nameAnchors, ipv6Anchors uint64
	passesAll                          bool // so that tests can compare
}

// spellings are the layers that the table reads without decoding too.
const spellings = record.IDNA | record.Defang

func newPrefilter(patterns *pattern.Set, config *lex.Config) *prefilter {
	layers := decode.NewIndex(func(l *decode.Layer, _ *decode.Opening) bool {
		return !l.RevealsNothing && (!config.NoDecode || l.Via&spellings != 0)
	})
	p := &prefilter{layers: layers, passesAll: config.Path == lex.EveryByte, openings: 1<<layers.Triples.Len() - 1}
	wanted := wantedBy(patterns, config.List)
	p.sieve = simd.Sieve{Signatures: wanted.signatures, Wanted: layers.Triples, Vector: !config.Portable}
	pairs := layers.Pairs
	add := func(anchors *uint64, t triple) {
		if t[0] != "" {
			*anchors |= 1 << p.sieve.Wanted.Len()
			p.sieve.Wanted.Add(t[0], t[1], t[2])
			pairs = append(pairs, simd.Pair{First: t[0], Second: t[1], Third: t[2]})
		}
	}
	for _, t := range append(wanted.numbers, wanted.words, wanted.suffixes) {
		add(&p.nameAnchors, t)
	}
	for _, t := range [...]triple{wanted.firstGroups, wanted.colons} {
		add(&p.ipv6Anchors, t)
	}
	switch {
	case wanted.afterDots == "":
	case len(wanted.beforeDots) <= fewBytes:
		pairs = append(pairs, simd.Pair{First: wanted.beforeDots, Second: ".", Third: wanted.afterDots})
		p.sieve.DotOffset = 1
	default:
		pairs = append(pairs, simd.Pair{First: ".", Second: wanted.afterDots})
	}
	p.filter = simd.NewFilter(pairs, !config.Portable)
	return p
}

// fewBytes before a dot, four letters in both cases, are rarer than a letter after one.
const fewBytes = 8

// A triple holds what each of three bytes may be, as simd.Triples takes them.
type triple [3]string

// wanted is how some patterns show in a text.
type wanted struct {
	signatures            *simd.Signatures
	beforeDots, afterDots string // the bytes beside the signatures' dots

	words       triple   // the first bytes of the names that have no signature
	suffixes    triple   // those of a last label, after a dot, a slash or an "@"
	numbers     []triple // the host of a URL or an email that starts with a digit
	firstGroups triple   // the last two digits of the first group of IPv6 addresses, and its colon
	colons      triple   // of those whose first group is not known to have two
}

func wantedBy(patterns *pattern.Set, list *trie.Trie) *wanted {
	starts := addressStarts(patterns)
	w := &wanted{signatures: simd.NewSignatures(patterns.Len() + len(starts))}
	for name := range patterns.Parents {
		w.addName(name, list)
	}
	for start := range starts {
		w.addSignature(start, strings.IndexByte(start, '.'))
	}
	if patterns.HasAddresses() {
		w.addName("in-addr.arpa", list)
		w.addName("ip6.arpa", list)
		w.numbers = []triple{{`/\`, `/\`, ascii.Digits}, {"@", ascii.Digits, ""}}
		w.colons = triple{":", "fF", "fF"} // IPv6 writes an IPv4 address after ffff
	}
	for prefix := range patterns.Ranges() {
		if prefix.Addr().Is6() {
			w.addIPv6(prefix)
		}
	}
	return w
}

func (w *wanted) addIPv6(prefix netip.Prefix) {
	const groupBits = 16
	address := prefix.Addr().As16()
	group := fmt.Sprintf("%x", binary.BigEndian.Uint16(address[:]))
	if prefix.Bits() < groupBits || len(group) < 2 {
		w.colons = triple{":", ascii.HexDigits + ":", ""}
		return
	}
	w.firstGroups = triple{withBothCases(w.firstGroups[0], group[len(group)-2]), withBothCases(w.firstGroups[1], group[len(group)-1]), ":"}
}

// addressStarts returns each way in which a denied IPv4 address may start, up to two bytes after its first dot.
func addressStarts(patterns *pattern.Set) map[string]bool {
	const blockBits = 16
	starts, seen := map[string]bool{}, map[[2]byte]bool{}
	spellings := func(n byte) [3]string {
		return [...]string{fmt.Sprint(n), fmt.Sprintf("%02d", n), fmt.Sprintf("%03d", n)}
	}
	for prefix := range patterns.Ranges() {
		for n := 0; prefix.Addr().Is4() && n < 1<<max(blockBits-prefix.Bits(), 0); n++ {
			block := firstTwoBytes(prefix, n)
			if seen[block] {
				continue
			}
			seen[block] = true
			for _, first := range spellings(block[0]) {
				for _, second := range spellings(block[1]) {
					starts[first+"."+(second + ".")[:simd.AfterDot]] = true
				}
			}
		}
	}
	return starts
}

// firstTwoBytes returns those of the n-th block of 65,536 addresses in a range.
func firstTwoBytes(prefix netip.Prefix, n int) [2]byte {
	first := prefix.Addr().As4()
	n += int(first[0])<<8 | int(first[1])
	return [2]byte{byte(n >> 8), byte(n)}
}

// addName takes one in its normal form, or "" for all that have a dot.
func (w *wanted) addName(name string, list *trie.Trie) {
	if name == "" {
		w.suffixes = triple{`./\@`, ascii.Letters + everyByte[utf8.RuneSelf:], everyByte}
		return
	}
	lastDot := strings.LastIndexByte(name, '.')
	inUnicode := idn.ToUnicode(name)
	switch dot := signatureDot(name); {
	case lastDot < 0 && host.KnownEnding(list, view.Bytes(name)) && name != "localhost":
		w.addSuffix(name)
	case dot < 0:
		w.addWord(name)
	case inUnicode == "":
		w.addSignature(name, dot)
	default:
		w.addSignature(name, lastDot)
	}
	if inUnicode == "" {
		return
	}
	// Each label may be in either form, so only the last two count.
	unicodeDot := strings.LastIndexByte(inUnicode, '.')
	if ending := inUnicode[unicodeDot+1:]; !idn.IsASCII(ending) {
		w.addWord(ending)
	}
	if lastDot >= 0 {
		w.addSignature(inUnicode[:unicodeDot]+name[lastDot:], unicodeDot)
	}
}

func (w *wanted) addSignature(name string, dot int) {
	if dot+simd.AfterDot >= len(name) {
		w.addWord(name)
		return
	}
	w.signatures.Add(view.Bytes(name), dot)
	w.afterDots = withBothCases(w.afterDots, name[dot+1])
	switch {
	case name[dot-1] >= utf8.RuneSelf: // whose bytes differ with its case
		w.beforeDots = ascii.Letters
	case len(w.beforeDots) <= fewBytes:
		w.beforeDots = withBothCases(w.beforeDots, name[dot-1])
	}
}

func (w *wanted) addSuffix(label string) {
	w.suffixes = triple{`./\@`, withBothCases(w.suffixes[1], label[0]), withBothCases(w.suffixes[2], label[min(1, len(label)-1)])}
}

func (w *wanted) addWord(name string) {
	first, _ := utf8.DecodeRuneInString(name)
	for _, start := range [...]string{name, string(unicode.ToUpper(first)) + name[utf8.RuneLen(first):]} {
		for i := range w.words {
			switch {
			case i >= len(start), i > 0 && i >= utf8.RuneLen(first) && start[i] >= utf8.RuneSelf:
				w.words[i] = everyByte
			case w.words[i] != everyByte:
				w.words[i] = withBothCases(w.words[i], start[i])
			}
		}
	}
}

var everyByte = simd.AllBut("")

func withBothCases(set string, c byte) string {
	switch {
	case strings.IndexByte(set, c) >= 0:
		return set
	case strings.IndexByte(ascii.Letters, c) >= 0:
		return set + string([]byte{c, c ^ ('a' - 'A')})
	}
	return set + string([]byte{c})
}

// signatureDot returns the dot after the longest label but "www", which is the least likely to be another name's too, or -1.
// It avoids one before a digit, since logs are full of those.
func signatureDot(name string) int {
	best, longest, start := -1, 0, 0
	for i := 0; i+simd.AfterDot < len(name); i++ {
		if ascii.IsAlnum(name[i]) {
			continue
		}
		label := name[start:i]
		start = i + 1
		if name[i] != '.' {
			continue
		}
		isBetter := len(label) >= longest && label != "www" && !ascii.IsDigit(name[i+1])
		if best < 0 || isBetter || ascii.IsDigit(name[best+1]) {
			best = i
		}
		if isBetter {
			longest = len(label)
		}
	}
	return best
}
