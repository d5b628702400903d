package baseline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/testkit"
)

func TestATextMapIsAMap(t *testing.T) {
	rng, memory := rand.New(rand.NewPCG(9, 9)), budget.New(1<<30)
	m, want := textMap{memory: memory}, map[string]string{}
	for i := range 50_000 {
		key, value := fmt.Sprint(rng.IntN(30_000)), fmt.Sprint(i)
		if i%5000 == 0 {
			value = strings.Repeat(value, pageSize)
		}
		if got, found := m.get([]byte(key)); found != (want[key] != "") || string(got) != want[key] {
			t.Fatalf("%s has %.20q, want %.20q", key, got, want[key])
		}
		if want[key] == "" {
			want[key] = value
		}
		if got, err := m.add([]byte(key), []byte(value)); err != nil || string(got) != want[key] {
			t.Fatalf("adding %s gives %.20q and %v, want %.20q", key, got, err, want[key])
		}
	}
	m.free()
	if memory.Reserved() != 0 {
		t.Errorf("%d bytes are still reserved", memory.Reserved())
	}
}

func TestOnlyTheKeysTakeMemory(t *testing.T) {
	padding := strings.Repeat("x", 200)
	for _, c := range []struct{ header, line string }{
		{"", "h%d.com\n# " + padding},
		{"normalized_host,source\n", "h%d.com," + padding},
		{"", `{"normalized_host":"h%d.com","source":"` + padding + `"}`},
	} {
		text := []byte(c.header)
		for i := range 20_000 {
			text = fmt.Appendf(text, c.line+"\n", i)
		}
		b, err := read("base", strings.NewReader(string(text)), host.ByHost, budget.New(1<<20))
		testkit.Must(t, err)
		if lacks(b, "h19999.com") || !lacks(b, "h20000.com") {
			t.Errorf("%.30s: it has the wrong keys", c.line)
		}
		rest := strings.NewReader(string(text))
		_, err = read("base", rest, host.ByHost, budget.New(256<<10))
		if !strings.Contains(fmt.Sprint(err), "not enough memory for its keys") || rest.Len() == 0 {
			t.Errorf("%.30s: %v, with %d bytes unread", c.line, err, rest.Len())
		}
	}
}

func TestARowWithoutEndIsRefused(t *testing.T) {
	rows := strings.Repeat("a.com\n", 100)
	for _, text := range []string{
		strings.Repeat("a", 1<<20),
		rows + strings.Repeat("a", 1<<20),
		"normalized_host\n" + rows + `"` + strings.Repeat("a.com\n", 200_000),
	} {
		_, err := read("base", strings.NewReader(text), host.ByHost, budget.New(1<<20))
		if !strings.Contains(fmt.Sprint(err), "not enough memory for so long a row") {
			t.Errorf("%.30q: %v", text, err)
		}
	}
}
