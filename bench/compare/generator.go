package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var kinds = []struct {
	name    string
	hosts   uint64
	oneOffs int // in a hundred hosts
	line    func(*generator) string
}{
	{"sparse", 200, 0, func(g *generator) string {
		tail := "done"
		switch g.IntN(40) {
		case 0:
			tail = g.url()
		case 1:
			tail = fmt.Sprintf("%s@%d.%d.0", g.word(), g.IntN(4), g.IntN(20))
		}
		return fmt.Sprintf("[task %s] INFO - compiling src/%s/%s.o with %s: %s\n", g.time(), g.word(), g.word(), g.words(14), tail)
	}},
	{"access", 2000, 0, accessLine},
	{"distinct", 1_000_000, 10, func(g *generator) string {
		return fmt.Sprintf("%s %6d %s TCP_MISS/200 %d GET %s - HIER_DIRECT/%s text/html\n", g.time(), g.IntN(2000), g.address(), g.IntN(90_000), g.url(), g.address())
	}},
	{"prose", 6000, 0, func(g *generator) string {
		if g.IntN(20) == 0 {
			return fmt.Sprintf("%s, write to %s@%s.\n", g.words(20), g.word(), g.host())
		}
		return fmt.Sprintf("- [%s](%s): %s.\n", g.words(3), g.url(), g.words(22))
	}},
	{"dns", 1_000_000, 10, dnsLine},
}

func accessLine(g *generator) string {
	return fmt.Sprintf("%s - - [%s +0000] \"GET /%s/%s HTTP/1.1\" 200 %d \"%s\" \"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\"\n",
		g.address(), g.time(), g.word(), g.word(), g.IntN(90_000), g.url())
}

func dnsLine(g *generator) string {
	host := g.host()
	return fmt.Sprintf("%s queries: info: client @0x%012x %s#%d (%s): query: %s IN A +E(0) (192.0.2.53)\n", g.time(), g.Int64N(1<<47), g.address(), g.IntN(65_000), host, host)
}

// A generator writes text, and knows each host that it put there.
type generator struct {
	*rand.Rand
	ranks   *rand.Zipf
	oneOffs int
	truth   map[string]bool
	// withAddresses makes IP addresses part of the truth.
	withAddresses bool
}

func newGenerator(seed, hosts uint64, oneOffs int) *generator {
	rng := rand.New(rand.NewPCG(seed, 1))
	return &generator{Rand: rng, ranks: rand.NewZipf(rng, 1.01, 1, hosts), oneOffs: oneOffs, truth: map[string]bool{}}
}

var vocabulary = strings.Fields("the of and index library server static images build test with from page release module value for news media guide")

func (g *generator) word() string { return vocabulary[g.IntN(len(vocabulary))] }

func (g *generator) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = g.word()
	}
	return strings.Join(words, " ")
}

func (g *generator) time() string {
	return fmt.Sprintf("2025-07-07T%02d:%02d:%02d.%03d", g.IntN(24), g.IntN(60), g.IntN(60), g.IntN(1000))
}

func (g *generator) address() string {
	address := fmt.Sprintf("10.0.%d.%d", g.IntN(16), g.IntN(256))
	if g.withAddresses {
		g.truth[address] = true
	}
	return address
}

func (g *generator) host() string {
	rank := g.ranks.Uint64()
	host := fmt.Sprintf("%s%s%x.%s", [...]string{"", "www.", "www.", "api.", "cdn."}[rank%5], vocabulary[rank%19], rank,
		[...]string{"com", "com", "com", "org", "net", "co.uk", "de"}[rank%7])
	if g.IntN(100) < g.oneOffs {
		host = fmt.Sprintf("e%x.%s", g.Int64N(1<<40), host)
	}
	g.truth[host] = true
	return host
}

// url hides one in fifty, which is about the share in public logs.
func (g *generator) url() string {
	format := "https://%s/%s/%s"
	switch g.IntN(200) {
	case 0, 1:
		format = `https:\/\/%s\/%s\/%s`
	case 2:
		format = "/go?to=https%%3A%%2F%%2F%s%%2F%s%%2F%s"
	case 3:
		format = "https://first.name:secret@%s/%s/%s"
	}
	return fmt.Sprintf(format, g.host(), g.word(), g.word())
}
