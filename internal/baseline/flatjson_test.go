package baseline

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheFlatReaderTakesDomscansOwnOutput(t *testing.T) {
	const line = `{"source":"C:\\logs\\ü.log","source_row":10,"original_match":"https://a.com/\"\u001b","offset":0,` +
		`"normalized_host":"a.com","status":"accepted","rejection_reason":null}`
	var got, want row
	want.set(hostField, "a.com")
	want.set(statusField, "accepted")
	want.set(sentenceField, "")
	if !new(flatReader).read(line, &got) || got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// randomObject returns a JSON object, or something close to one. Each field has one
// spelling, because decodeObject takes any of two.
func randomObject(rng *rand.Rand) string {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	members := make([]string, rng.IntN(5))
	for i := range members {
		name := pick(`"normalized_host"`, `"status"`, `"Reason Code"`, `"public_suffi\u0078"`, `"source"`, `"source_row"`, `""`)
		value := pick(`"a.com"`, `"accepted"`, `""`, `null`, `0`, `120`)
		if rng.IntN(4) == 0 {
			value = pick(`01`, `-1`, `1.5`, `1e3`, `true`, `[]`, `{"status":"x"}`, `"ü"`, "\"\xff\"", "\"\x7f\"", "\"\t\"",
				`"\""`, `"\\"`, `"\/\n"`, `"\u00e9"`, `"\ud800"`, `"\u12"`, `"\u1g23"`, `"\x"`, `"a,b}"`)
		}
		members[i] = name + ":" + value
	}
	line := "{" + strings.Join(members, ",") + "}"
	at := rng.IntN(len(line))
	switch rng.IntN(8) {
	case 0:
		return line[:at]
	case 1:
		return line[:at] + line[at+1:]
	case 2:
		return line[:at+1] + pick(`\`, ",", ":", "{", "}", "0", "\x00") + line[at+1:]
	}
	return line
}

func TestTheFlatReaderAgreesWithEncodingJSON(t *testing.T) {
	const lines = 50_000
	rng := rand.New(rand.NewPCG(1, 1))
	var flat flatReader
	taken := 0
	for range lines {
		line := randomObject(rng)
		var got row
		if !flat.read(line, &got) {
			continue
		}
		taken++
		if want, err := decodeObject(line); err != nil || got != want {
			t.Fatalf("%q: got %+v, want %+v, %v", line, got, want, err)
		}
	}
	if taken < lines/5 {
		t.Errorf("only %d lines took the shortcut", taken)
	}
}
