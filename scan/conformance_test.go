package scan_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// A trial is one case of a public suite.
type trial struct {
	input, want, got string
	record           scan.Record // the first
}

// A class is a known reason to deviate from a suite. docs/testing.md lists them.
type class struct {
	name  string
	holds func(*trial) bool
}

// score fails the test for a deviation in no class, and for fewer agreements than least.
func score(t *testing.T, trials []trial, least int, classes ...class) {
	t.Helper()
	agreed, counts := 0, map[string]int{}
	for i := range trials {
		tr := &trials[i]
		if tr.got == tr.want {
			agreed++
		} else if c := slices.IndexFunc(classes, func(c class) bool { return c.holds(tr) }); c >= 0 {
			counts[classes[c].name]++
		} else {
			t.Errorf("unclassified: %q gives %q (%s), want %q", tr.input, tr.got, tr.record.ReasonCode, tr.want)
		}
	}
	t.Logf("%d of %d agree", agreed, len(trials))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%5d %s", counts[name], name)
	}
	if agreed < least {
		t.Errorf("%d agree, fewer than %d", agreed, least)
	}
}

type wptCase struct {
	Input, Hostname, Port string
	Base, Output          *string
	Failure               bool
}

func wptCases(t *testing.T, name string) (cases []wptCase) {
	var entries []json.RawMessage
	testkit.Must(t, json.Unmarshal(testkit.Data(t, "conformance/wpt/"+name), &entries))
	for _, entry := range entries {
		var c wptCase
		if entry[0] == '{' { // the others are comments
			testkit.Must(t, json.Unmarshal(entry, &c))
			cases = append(cases, c)
		}
	}
	return cases
}

// notDNS holds the standard's hosts that domscan rejects on purpose.
var notDNS = class{"stricter: DNS lengths, no empty label, only letters, digits, - and _", func(tr *trial) bool {
	name, _, _ := strings.Cut(strings.TrimSuffix(tr.want, "."), ":")
	labels := strings.Split(name, ".")
	return tr.record.Status == scan.Rejected && (len(name) > 253 || slices.ContainsFunc(labels, func(label string) bool {
		return label == "" || len(label) > 63 || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != ""
	}))
}}

func TestWPTURLs(t *testing.T) {
	s := newScanner(t, scan.Options{})
	var trials []trial
	for _, c := range wptCases(t, "urltestdata.json") {
		scheme, rest, _ := strings.Cut(strings.ToLower(strings.TrimFunc(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(c.Input), func(r rune) bool { return r <= ' ' })), ":")
		isRelative := c.Base != nil && strings.HasPrefix(*c.Base, scheme+":") && !strings.HasPrefix(strings.ReplaceAll(rest, `\`, "/"), "//")
		if scheme != "http" && scheme != "https" || isRelative {
			continue
		}
		r := s.Parse(c.Input)
		tr := trial{input: c.Input, record: r, got: r.NormalizedHost}
		if isDefault := scheme+r.Port == "http80" || scheme+r.Port == "https443"; r.Port != "" && !isDefault && tr.got != "" {
			tr.got += ":" + r.Port
		}
		if tr.want = strings.Trim(c.Hostname, "[]"); len(tr.want) > 1 && !strings.HasSuffix(tr.want, "..") {
			tr.want = strings.TrimSuffix(tr.want, ".")
		}
		if c.Port != "" {
			tr.want += ":" + c.Port
		}
		trials = append(trials, tr)
	}
	score(t, trials, 330, notDNS,
		class{"an IPv6 zone is dropped, not refused", func(tr *trial) bool { return tr.record.HostType == "ipv6" && strings.Contains(tr.input, "%") }},
	)
}

func TestIDNA(t *testing.T) {
	newerUnicode := class{"Unicode after " + idn.UnicodeVersion + " added or remapped a character", func(tr *trial) bool {
		return strings.ContainsFunc(tr.input+idn.ToUnicode(tr.want), func(r rune) bool {
			assigned := unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cc, unicode.Cf, unicode.Co, unicode.Cs)
			// UTS 46 of Unicode 15.1 and 16 changed these.
			remapped := strings.ContainsRune("ẞӀℲↃ\u115f\u1160\u17b4\u17b5\u1806\u180e\u3164\uffa0", r) || 0x10A0 <= r && r <= 0x10C5 ||
				0x2061 <= r && r <= 0x206F || 0x1D173 <= r && r <= 0x1D17A || 0x2F868 <= r && r <= 0x2F9BF
			return !assigned || remapped
		})
	}}
	s := newScanner(t, scan.Options{})
	for name, least := range map[string]int{"toascii.json": 80, "IdnaTestV2.json": 2596} {
		t.Run(name, func(t *testing.T) {
			var mapped, whole []trial
			for _, c := range wptCases(t, name) {
				tr := trial{input: c.Input}
				if c.Output != nil {
					tr.want = *c.Output
				}
				// The suites test "domain to ASCII", which ends with the standard's forbidden code points.
				if ascii, ok := idn.ToASCII(c.Input); ok && !strings.ContainsFunc(ascii, func(r rune) bool { return r <= ' ' || strings.ContainsRune("#%/:<>?@[\\]^|\x7f", r) }) {
					tr.got = ascii
				}
				mapped = append(mapped, tr)
				if tr.record = s.Parse("https://" + c.Input + "/x"); c.Input != "" {
					if tr.got = tr.record.NormalizedHost; tr.got != "" {
						tr.want = strings.TrimSuffix(tr.want, ".")
					}
					whole = append(whole, tr)
				}
			}
			t.Log("the mapping alone:")
			score(t, mapped, least, newerUnicode)
			t.Log("as a URL's host:")
			score(t, whole, least/2, notDNS, newerUnicode)
		})
	}
}

// links returns the matches in a line that name a host. The suites count "mailto:" as part of one.
func links(t *testing.T, line string) (tr trial) {
	var found []string
	for i, r := range scanText(t, scan.Options{All: true, Find: []scan.Mode{scan.FindBare, scan.FindSchemes, scan.FindIP}}, line) {
		if i == 0 {
			tr.record = r
		}
		if r.Scheme == "mailto" {
			r.Offset -= int64(len("mailto:"))
		}
		if r.Status != scan.Rejected && r.ReasonCode != "ambiguous_name" {
			found = append(found, line[r.Offset:r.EndOffset])
		}
	}
	tr.input, tr.got = line, strings.Join(found, " ")
	return tr
}

var (
	quoteEnds = class{`a double quote always ends a match`, func(tr *trial) bool { return strings.Contains(tr.want, `"`) }}
	laxHost   = class{"hosts follow the URL Standard, which allows - and _ at a label's edge", func(tr *trial) bool {
		return tr.want == "" && strings.ContainsAny(tr.record.FullHost[:min(1, len(tr.record.FullHost))], "-_")
	}}
)

func TestUTS58(t *testing.T) {
	var trials []trial
	for line := range strings.Lines(string(testkit.Data(t, "conformance/uts58/LinkDetectionTest.txt"))) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		var want []string
		for _, marked := range strings.Split(line, "⸠")[1:] {
			link, _, _ := strings.Cut(marked, "⸡")
			want = append(want, link)
		}
		tr := links(t, strings.NewReplacer("⸠", "", "⸡", "").Replace(line))
		tr.want = strings.Join(want, " ")
		trials = append(trials, tr)
	}
	score(t, trials, 320, quoteEnds, laxHost,
		class{"a lax local part does not hide its host", func(tr *trial) bool { return tr.want == "" && tr.record.CandidateType == scan.TypeEmail }},
		class{"a URL may have userinfo", func(tr *trial) bool { return tr.want == "" && tr.record.Userinfo != "" }},
		class{"a bare name needs an ASCII dot", func(tr *trial) bool { return tr.got == "" && !strings.Contains(tr.want, ".") }},
		class{"an email outranks a bare name's path", func(tr *trial) bool {
			return strings.HasPrefix(tr.got, tr.want+" ") && strings.Contains(tr.got[len(tr.want):], "@")
		}},
	)
}

func TestLinkifyIt(t *testing.T) {
	var trials []trial
	for _, name := range []string{"links.txt", "not_links.txt"} {
		lines := strings.Split(string(testkit.Data(t, "conformance/linkify-it/"+name)), "\n")
		clean := func(i int) string {
			text, _, _ := strings.Cut(" "+lines[i], " %")
			return strings.TrimSpace(text)
		}
		for i := 0; i < len(lines); i++ {
			if clean(i) == "" {
				continue
			}
			tr := links(t, clean(i))
			if name == "links.txt" { // the next line, if there is one, is the first link
				if tr.want = tr.input; i+1 < len(lines) && clean(i+1) != "" {
					i++
					tr.want = clean(i)
				}
				tr.got, _, _ = strings.Cut(tr.got, " ")
			}
			trials = append(trials, tr)
		}
	}
	oneOf := func(inputs ...string) func(*trial) bool {
		return func(tr *trial) bool { return slices.Contains(inputs, tr.input) }
	}
	score(t, trials, 125, quoteEnds, laxHost,
		class{"private-use endings and any scheme are reported", func(tr *trial) bool {
			return tr.want == "" && (tr.record.ReasonCode == "local_name" || tr.record.Scheme == "hppt")
		}},
		class{"a name without a scheme needs a known suffix, and an email a dot", oneOf("//localhost", "//test.123", "mailto:foo@bar")},
		class{"what stands around a host does not hide it", oneOf("_http://example.com", "_//example.com", "http://example.com_", "-example.coma", "///test.com", "google.com:500000 // invalid port")},
		class{"a trailing apostrophe is left out, as in UTS 58", func(tr *trial) bool { return tr.got+"'" == tr.want }},
		class{"a symbol ends a bare name", oneOf("➡.ws/䨹")},
		class{"a bare IP address has no path", func(tr *trial) bool {
			return tr.record.CandidateType == scan.TypeIP && strings.HasPrefix(tr.want, tr.got+"/")
		}},
	)
}

func TestSoftBreaksNeverShortenAHost(t *testing.T) {
	mail := string(testkit.Data(t, "samples/bounces.eml.gz"))
	whole := map[string]bool{}
	for _, r := range scanText(t, scan.Options{}, strings.NewReplacer("=\r\n", "", "=\n", "").Replace(mail)) {
		whole[strings.ToLower(r.FullHost)] = true
	}
	joined := 0
	for _, r := range scanText(t, scan.Options{All: true}, mail) {
		if strings.Contains(r.Via, "qp") {
			joined++
		}
		if r.Status != scan.Rejected && !whole[strings.ToLower(r.FullHost)] {
			t.Errorf("line %d: %q is no host of the decoded mail", r.SourceRow, r.OriginalMatch)
		}
	}
	if joined < 130 {
		t.Errorf("only %d hosts were joined", joined)
	}
}
