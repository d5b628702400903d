package fields

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func pick[T string | rune | int](rng *rand.Rand, choices ...T) T {
	return choices[rng.IntN(len(choices))]
}

func randomText(rng *rand.Rand) string {
	text := "x"
	for range pick(rng, 0, 3, 100) {
		text += pick(rng, "a", "b", " ", `"`, `\`, ",", ";", "\t", "\n", "{", "}", "[", "]", ":", "ü", "😀", "<", `"a":`)
	}
	return text + pick(rng, "y", `"`, `\`)
}

func marshal[T string | []json.RawMessage | map[string]json.RawMessage](value T) json.RawMessage {
	text, _ := json.Marshal(value) // these types cannot fail
	return text
}

func randomObject(rng *rand.Rand, depth int) json.RawMessage {
	members := map[string]json.RawMessage{}
	for range rng.IntN(5) {
		members[pick(rng, "a", "b", "c", "a.b", "b.c", "a.b.c", randomText(rng))] = randomJSON(rng, depth+1)
	}
	return marshal(members)
}

func randomJSON(rng *rand.Rand, depth int) json.RawMessage {
	switch kind := rng.IntN(6); {
	case kind < 2 && depth < 4:
		return randomObject(rng, depth)
	case kind == 2 && depth < 4:
		return marshal([]json.RawMessage{randomJSON(rng, depth+1), randomJSON(rng, depth+1)}[:rng.IntN(3)])
	case kind == 3:
		return json.RawMessage(pick(rng, "null", "true", "-1.5e+3", "0"))
	}
	return marshal(randomText(rng))
}

// valuesAt gives the values at a path as encoding/json reads them. Objects are given as "{".
func valuesAt(value json.RawMessage, path string) (values []string) {
	var members map[string]json.RawMessage
	var elements []json.RawMessage
	text := string(value)
	switch {
	case json.Unmarshal(value, &elements) == nil:
		for _, element := range elements {
			values = append(values, valuesAt(element, path)...)
		}
	case json.Unmarshal(value, &members) == nil:
		if path == "" {
			return []string{"{"}
		}
		for _, key := range slices.Sorted(maps.Keys(members)) {
			if rest, ok := strings.CutPrefix(path, key+"."); ok {
				values = append(values, valuesAt(members[key], rest)...)
			}
		}
	case path == "":
		_ = json.Unmarshal(value, &text) // a literal stays as it is
		values = append(values, text)
	}
	return values
}

func TestJSONAgreesWithEncodingJSON(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		path, indent := pick(rng, "a", "a.b", "a.b.c"), pick(rng, "", "", " ")
		var records []string
		var want, got [][]string
		for range 1 + rng.IntN(20) {
			record := randomObject(rng, 0)
			want = append(want, valuesAt(record, path+"."))
			var indented bytes.Buffer
			if indent != "" && string(record) != "{}" {
				kit.Must(t, json.Indent(&indented, record, "", indent))
				record = indented.Bytes()
			}
			records = append(records, string(record))
		}
		text := pick(rng, "["+strings.Join(records, ",")+"]", `{"Records": [`+strings.Join(records, ",\n")+"]}\n")
		if indent == "" {
			text = pick(rng, text, strings.Join(records, "\n"), strings.Join(records, "\r\n")+"\r\n", strings.Join(records, ""))
		}
		eachRecord(queryOf(t, path), text, pick(rng, 1, 17, 64, 1000, len(text)), func(r *Reader) {
			var values []string
			for _, v := range r.Values {
				if v.Shape == Object {
					v.End = v.Start + 1
				}
				values = append(values, string(r.plain(&v)))
			}
			if r.Kind != Filler {
				got = append(got, values)
			}
		})
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("seed %d, %s in %s:\n got %q\nwant %q", seed, path, text, got, want)
		}
	}
}

func TestCSVAgreesWithEncodingCSV(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 2))
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = pick(rng, ',', ';', '\t', '|')
		w.UseCRLF = rng.IntN(2) == 0
		rows := [][]string{{"a", "b", "c"}}
		for range rng.IntN(20) {
			rows = append(rows, []string{pick(rng, "", randomText(rng)), randomText(rng), pick(rng, "", randomText(rng))})
		}
		kit.Must(t, w.WriteAll(rows))
		r := csv.NewReader(strings.NewReader(text.String()))
		r.Comma = w.Comma
		rows, err := r.ReadAll()
		kit.Must(t, err)
		want := []string{"header"}
		for _, row := range rows[1:] {
			want = append(want, strings.Join(row, "|"))
		}
		got := describe(queryOf(t, "a", "2", "C"), text.String(), pick(rng, 1, 17, 64, text.Len()))
		for i := range got {
			got[i] = strings.ReplaceAll(got[i], "\r\n", "\n") // as encoding/csv does
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d, %q:\n got %q\nwant %q", seed, text.String(), got, want)
		}
	}
}
