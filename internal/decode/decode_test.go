package decode

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/closure"
)

var everyOpening = NewIndex(func(*Layer, *Opening) bool { return true })

// editsOf returns those of all of a layer's escapes in a text.
func editsOf(layer int, text []byte) (edits []Edit) {
	for at := 0; at+1 < len(text); at++ {
		opens := false
		for patterns := everyOpening.Triples.At(text, at); patterns != 0; patterns &= patterns - 1 {
			opens = opens || everyOpening.Layer(bits.TrailingZeros64(patterns)) == layer
		}
		if !opens || len(edits) > 0 && at < int(edits[len(edits)-1].End) {
			continue
		}
		more := Layers[layer].Escape(nil, text, at)
		if len(edits) == 0 || len(more) > 0 && more[0].Start >= edits[len(edits)-1].End {
			edits = append(edits, more...)
		}
	}
	return edits
}

func viewOf(layer int, parent *View) *View {
	v := &View{}
	v.Reset(parent)
	v.Decode(0, len(parent.Text), editsOf(layer, parent.Text))
	return v
}

// runsOf returns a copy of each run of a text.
func runsOf(runs *Runs, parent *View) (all []*View) {
	runs.Read(parent, NewSignFinder(true).Find(parent.Text), func(run *View, _ int) { all = append(all, run.Clone()) })
	return all
}

func TestEachLayerUndoesItsOwnEscapes(t *testing.T) {
	for via, samples := range map[record.Via]map[string]string{
		record.JSON | record.Backslash: {`a\u002eb\/\x41\101\n`: "a.b/AA\n", `\ud83d\ude00 \u{e9} \\. \.`: `😀 é \. .`},
		record.DNSLabels | record.JSON: {`a\046b\300`: `a.b\300`},
		record.Percent:                 {"a%2Eb%252e%u00e9%zz": "a.b%2eé%zz"},
		record.HTML:                    {"a&period;b&#46c&#x2E;&amp;lt;&shyd&nosuch;": "a.b.c.&lt;\u00add&nosuch;"},
		record.QuotedPrintable:         {"a=2Eb= \r\nc=C3=\n=A9=E9 src=192.0.2.1 h=facade": "a.bcé\xe9 src=192.0.2.1 h=facade"},
		record.Syslog:                  {"a#011b#9": "a\tb#9"},
		record.Spreadsheet:             {"a_x000D_b_x002E_c_x2E_": "a\rb.c_x2E_"},
		record.ANSI:                    {"a\x1b[1;31mb^[[0mc\x1b[2J": "abc\x1b[2J"},
		record.IDNA:                    {"ｅx\u00ada。ﬁé": "exa.fié"},
		record.Markup:                  {"a<wbr>b<b></b>c<!-- > -->d <b>e": "abcd <b>e"},
		record.Form:                    {"a+[.]+b+c": "a [.] b+c"},
		record.Defang:                  {"a [.] b (dot) c{AT}d[://]": "a.b.c@d://"},
		record.DNSLabels:               {"(1)a[C00C](2)de(0) f(1)xy(0)": "\x1fa.de\x1f f(1)xy(0)"},
		record.Proofpoint:              {"u=https-3A__a.de_b-2Dc&d": "u=https://a.de/b-c&d"},
	} {
		for written, want := range samples {
			if got := viewOf(int(layerOf(via)), &View{Text: []byte(written)}).Text; string(got) != want {
				t.Errorf("%s: %q gives %q, want %q", via, written, got, want)
			}
		}
	}
}

func TestTheIDNALayerGivesWhatAHostIsMappedTo(t *testing.T) {
	layer, mapped := int(layerOf(record.IDNA)), 0
	for r := rune(utf8.RuneSelf); r <= 0xE01EF; r++ {
		if 0x20000 <= r && r < 0xE0000 { // ideographs, and nothing
			continue
		}
		written := "a" + string(r) + "b"
		want, ok := idn.ToASCII(written)
		if !ok || strings.Contains(want, "xn--") {
			continue
		}
		mapped++
		if got := viewOf(layer, &View{Text: []byte(written)}).Text; !strings.EqualFold(string(got), want) {
			t.Errorf("%U gives %q, want %q", r, got, want)
		}
	}
	if mapped < 1000 {
		t.Errorf("only %d characters are mapped", mapped)
	}
}

func TestTextIsFoundInDigitsAtAnyPlaceAmongOtherData(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		want := []string{"t.co", "localhos", "пример.рф", "a b c d e f g h"}[rng.IntN(4)]
		data := []byte(want)
		if len(want) >= leastRun {
			data = slices.Concat(bytes.Repeat([]byte{0xFF}, rng.IntN(40)), data, bytes.Repeat([]byte{0xFF}, rng.IntN(40)))
		}
		encode := []func([]byte) string{base64.StdEncoding.EncodeToString, base64.RawURLEncoding.EncodeToString, hex.EncodeToString}[rng.IntN(3)]
		text := strings.Repeat(" ", []int{0, 8100}[rng.IntN(2)]+rng.IntN(100)) + encode(data)
		if !slices.ContainsFunc(runsOf(EveryRun(true), &View{Text: []byte(text)}), func(run *View) bool { return string(run.Text) == want }) {
			t.Fatalf("%q is not found in %q", want, strings.TrimSpace(text))
		}
	}
}

func addTexts(f *testing.F) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		text := closure.Respell(rng, string(kit.Text(rng, 40, true)))
		f.Add([]byte(closure.Encoders[rng.IntN(len(closure.Encoders))].Encode(text)), rng.Uint32())
	}
}

// Whatever the text, edits are in order and within it, and one that takes in an LF was announced.
func FuzzEscapes(f *testing.F) {
	addTexts(f)
	f.Fuzz(func(t *testing.T, text []byte, _ uint32) {
		for index := range Layers {
			layer, end := &Layers[index], int32(0)
			if layer.Escape == nil {
				continue
			}
			for _, e := range editsOf(index, text) {
				if e.Start < end || e.End <= e.Start || int(e.End) > len(text) {
					t.Fatalf("layer %d: %+v after %d", index, e, end)
				}
				end = e.End
				for lf := e.Start; lf < e.End; lf++ {
					if text[lf] == '\n' && !MaySpanLine(text, int(lf)) {
						t.Fatalf("layer %d spans the LF at %d", index, lf)
					}
				}
			}
		}
	})
}

// checkMap requires that a view's bytes were written in order, and that those without an escape are there as they are.
func checkMap(t *testing.T, v *View, written []byte) {
	t.Helper()
	lastStart, lastEnd := 0, 0
	for i, c := range v.Text {
		start, end := v.Start(i), v.End(i+1)
		if start < lastStart || end < lastEnd || end <= start || end > len(written) {
			t.Fatalf("byte %d of %q is at %d to %d, after %d to %d", i, v.Text, start, end, lastStart, lastEnd)
		}
		lastStart, lastEnd = start, end
		if shift, isCopy := v.Shift(i, i+1); isCopy && (start != i+shift || end != start+1 || written[start] != c || v.Index(start) != i || v.Via(i, i+1) != 0) {
			t.Fatalf("byte %d of %q is no copy of byte %d", i, v.Text, start)
		}
	}
}

func FuzzOffsetMap(f *testing.F) {
	addTexts(f)
	f.Fuzz(func(t *testing.T, text []byte, layers uint32) {
		v := &View{Text: text}
		for ; layers != 0 && len(v.Text) > 0; layers /= MaxLayers {
			if index := int(layers) % len(Layers); Layers[index].Escape != nil {
				v = viewOf(index, v)
				checkMap(t, v, text)
			}
		}
		for _, runs := range []*Runs{EveryRun(true), LikeliestRuns(false)} {
			for _, run := range runsOf(runs, v) {
				checkMap(t, run, text)
			}
		}
	})
}
