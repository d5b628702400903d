package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func TestEachRefusalIsOfAFlag(t *testing.T) {
	help := domscan(t, "", "--help")
	for name := range refusals {
		if !strings.Contains(help, " --"+name+" ") {
			t.Errorf("there is no --%s", name)
		}
	}
}

func TestAPlanNamesTheFilesToShip(t *testing.T) {
	list := kit.File(t, "list", []byte("a.com"))
	var job clusterJob
	kit.Must(t, json.Unmarshal([]byte(domscan(t, "", "--cluster=plan", "-a", "--deny", "@"+list, "--deny=b.com", kit.File(t, "log", nil))), &job))
	want := []clusterArgument{{Text: "--cluster=task"}, {Text: "--all=true"}, {"--deny=@", list}, {Text: "--deny=b.com"}}
	if !slices.Equal(job.Arguments, want) {
		t.Errorf("got %q", job.Arguments)
	}
}

// Whatever a row shows, the tasks together must have as many digests as one scan has keys.
func TestKeyDigestsAreEqualJustWhereKeysAre(t *testing.T) {
	lines := []string{
		"user=\xfe session=1 url=http://a.example.com token=x.example.com\n",
		"user=\xff session=2 url=https://a.example.com token=y.example.com\n",
		"user=\xff session=2 url=https://A.example.com.\n",
	}
	for _, by := range []string{"source", "scheme", ".user", ".session", ".user,scheme"} {
		flags := []string{"--deny=example.com", "--count", "--by=" + by}
		digests := map[string]bool{}
		for _, line := range lines {
			for _, row := range jsonRows(t, domscan(t, line, append(flags, "--cluster=task")...), []string{"key_digest"}) {
				digests[string(row[0])] = true
			}
		}
		if keys := strings.Count(domscan(t, strings.Join(lines, ""), append(flags, "--format=jsonl")...), "\n"); len(digests) != keys || keys < 3 {
			t.Errorf("--by %s: %d digests for %d keys", by, len(digests), keys)
		}
	}
}
