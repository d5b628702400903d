package partial

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	kit "github.com/domscan/domscan/internal/testkit"
)

func dockerLine(stream, text string, isLast bool) string {
	if isLast {
		text += "\n"
	}
	quoted, _ := json.Marshal(text) // a string cannot fail
	return `{"log":` + string(quoted) + `,"stream":"` + stream + `","time":"2026-03-04T10:00:00Z"}` + "\n"
}

func criLine(stream, text string, isLast bool) string {
	return "2026-03-04T10:00:00Z " + stream + map[bool]string{true: " F ", false: " P "}[isLast] + text + "\n"
}

func joined(t *testing.T, text string) string {
	got, err := io.ReadAll(NewReader(iotest.HalfReader(strings.NewReader(text))))
	kit.Must(t, err)
	return string(got)
}

func TestEachMessageIsWholeOnItsFirstLine(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		write := []func(string, string, bool) string{dockerLine, criLine}[seed%2]
		var lines []string
		messages := map[int]string{}
		for range 10 {
			first, pieces := len(lines), 1+rng.IntN(3)
			for i := range pieces {
				text := []string{"a.exam", "ple n", `\`, `"`, ""}[rng.IntN(5)]
				messages[first] += text
				lines = append(lines, write("stdout", text, i == pieces-1))
				if rng.IntN(3) == 0 {
					lines = append(lines, write("stderr", "other", true))
				}
			}
		}
		text := strings.Join(lines, "")
		got := joined(t, text)
		gotLines := strings.SplitAfter(got, "\n")
		if !Detect([]byte(lines[0])) || len(got) != len(text) || len(gotLines) != len(lines)+1 || strings.Count(got, "other") != strings.Count(text, "other") {
			t.Fatalf("seed %d:\n%s\ngives\n%s", seed, text, got)
		}
		for first, message := range messages {
			if gotLines[first] != write("stdout", message, true) {
				t.Fatalf("seed %d: line %d is %q, and its message %q", seed, first+1, gotLines[first], message)
			}
		}
	}
}

func TestMessagesThatNeverHadLineEndsStayApart(t *testing.T) {
	if text := strings.Repeat(dockerLine("stdout", "example.com", false), 20); joined(t, text) != text {
		t.Error(joined(t, text))
	}
}
