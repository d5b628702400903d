package scan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/domscan/domscan/scan"
)

// A logLayout writes a record of a client, a host and a day.
type logLayout struct{ field, header, line string }

var logLayouts = []logLayout{
	{"url", "time,user,url,note\n", "2026-03-%[3]sT10:00:00Z,%[1]s,%[2]s,\n"},
	{"url", "user\ttime\turl\n", "%[1]s\t2026-03-%[3]s 10:00:00\t%[2]s\n"},
	{"query", "#fields\tts\tid.orig_h\tquery\n", "2026-03-%[3]sT10:00:00Z\t%[1]s\t%[2]s\n"},
	{"cs-uri", "#Fields: date time c-ip cs-uri\n", "2026-03-%[3]s 10:00:00 %[1]s %[2]s\n"},
	{"query", "", `{"ts":"2026-03-%[3]sT10:00:00Z","src_ip":"%[1]s","query":"%[2]s"}` + "\n"},
	{"referrer", "", `%[1]s - - [%[3]s/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "https://%[2]s/" "a b"` + "\n"},
	{"query", "", "%[3]s-Mar-2026 10:00:00.000 client @0x5 %[1]s#53 (x): query: %[2]s IN A + (192.0.2.53)\n"},
	{"query", "", "2026-03-%[3]sT10:00:00Z gw dnsmasq[4]: query[A] %[2]s from %[1]s\n"},
	{"url", "", "2026-03-%[3]sT10:00:00Z 5 %[1]s TCP_MISS/200 0 CONNECT %[2]s:443 - HIER_DIRECT/192.0.2.2 -\n"},
	{"referrer", "", `{"log":"%[1]s - - [%[3]s/Mar/2026:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5 \"https://%[2]s/\" \"-\"\n","stream":"stdout"}` + "\n"},
}

const plantedHost = "planted.example.org"

// damage changes how a log is laid out, and no value in it.
func damage(rng *rand.Rand, l logLayout, lines []string, planted int) []string {
	line := lines[planted]
	var dividers []int
	for i, c := range line {
		isBetweenValues := strings.ContainsRune(",\t \"", c) && !strings.HasPrefix(line[i:], " 10:") && !strings.HasPrefix(line[i:], " +0")
		if isBetweenValues {
			dividers = append(dividers, i)
		}
	}
	at := pick(rng, dividers...)
	switch rng.IntN(7) {
	case 0: // a cell has a divider
		lines[planted] = line[:at] + line[at:at+1] + "x" + line[at:]
	case 1: // it was cut after the host, or before it
		end := strings.Index(line, plantedHost) + len(plantedHost)
		lines[planted] = pick(rng, line[:end]+"\n", line[:min(at, end-len(plantedHost))]+"\n"+line[min(at, end-len(plantedHost)):])
	case 2: // it was written into another line
		lines[planted-1] = strings.TrimSuffix(lines[planted-1], "\n") + pick(rng, "", " ")
	case 3:
		lines = slices.Insert(lines, 0, pick(rng, "Filter:,"+l.field+"\n", l.field+"\n\n", "Export of 2020-01-01 00:00\n", "a\t"+l.field+"\n"))
	case 4: // the header is lost
		lines = lines[1:]
	case 5: // another table comes first
		lines = slices.Insert(lines, 0, pick(rng, l.field+",a,b,c\n1,2,3,4\n", l.field+"\ta\tb\n1\t2\t3\n", "a=1 "+l.field+"=2\n", `{"a":1}`+"\n"))
	default:
		lines[planted] = pick(rng, "x ", "2020-01-01 ", "\"") + line
	}
	return lines
}

func TestADamagedLayoutLetsNoHostPass(t *testing.T) {
	for _, l := range logLayouts {
		for _, o := range []scan.Options{
			{Fields: []string{l.field}},
			{Fields: []string{l.field}, Since: time.Date(2026, 3, 12, 0, 0, 0, 0, time.UTC)},
		} {
			o.Deny = []string{plantedHost}
			scanner := newScanner(t, o)
			fails := func(lines []string) bool {
				for range scanner.Text(strings.Join(lines, "")) {
					return true
				}
				return false
			}
			for seed := range *seeds * 4 {
				rng := rand.New(rand.NewPCG(seed, 28))
				lines, planted := []string{l.header}, 2+rng.IntN(3)
				for i := 1; i < 6; i++ {
					host := map[bool]string{true: plantedHost, false: "other.example.com"}[i == planted]
					lines = append(lines, fmt.Sprintf(l.line, "192.0.2.1", host, fmt.Sprint(10+i)))
				}
				if !fails(lines) {
					t.Fatalf("this passes:\n%s", strings.Join(lines, ""))
				}
				if damaged := damage(rng, l, lines, planted); !fails(damaged) {
					t.Errorf("since %v, this passes:\n%s", o.Since, strings.Join(damaged, ""))
					break
				}
			}
		}
	}
}
