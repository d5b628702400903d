package bench

import (
	"bufio"
	"bytes"
	"io"
	"testing"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// The filter, the trie and the first-seen table have theirs in their own packages.

func BenchmarkLex(b *testing.B) {
	for _, c := range []struct {
		name, candidate string
		modes           lex.Modes
	}{
		{"url", "https://www.example.com/a/b", 0}, {"email", "<bob@example.com>", 0},
		{"json", `https:\/\/www.example.com\/a`, 0}, {"bare", "www.example.com", lex.Bare},
	} {
		b.Run("kind="+c.name, func(b *testing.B) {
			const lines = 4096
			text := bytes.Repeat([]byte("10:11:50 INFO the request for "+c.candidate+" was served from the cache in 12 ms\n"), lines)
			lexer := lex.New(lex.Config{Modes: c.modes, List: trie.Default(), Portable: !simd.Enabled()})
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				found := 0
				if lexer.Scan(lex.Window{Text: text, To: len(text)}, func(hits []lex.Hit) { found += len(hits) }); found != lines {
					b.Fatal(found, "hits")
				}
			}
		})
	}
}

func BenchmarkResolve(b *testing.B) {
	for _, c := range [][2]string{{"plain", "news.bbc.co.uk"}, {"upper", "News.BBC.co.uk"}, {"idna", "bücher.de"}, {"ipv4", "192.0.2.1"}} {
		b.Run("kind="+c[0], func(b *testing.B) {
			resolver, raw := host.Resolver{List: trie.Default(), Vector: simd.Enabled()}, append(make([]byte, 0, 64), c[1]...)
			var h host.Host
			for b.Loop() {
				if resolver.Resolve(&h, raw, host.NetworkURL, record.NoReason); len(h.Name) == 0 {
					b.Fatal("rejected")
				}
			}
		})
	}
}

func BenchmarkFormat(b *testing.B) {
	var row record.Row
	for _, def := range column.Defaults() {
		row.Cells = append(row.Cells, record.Cell{Text: "www.example.com", Verbatim: def.Safe})
	}
	for _, name := range []string{"csv", "jsonl"} {
		b.Run("format="+name, func(b *testing.B) {
			block := output.Named(name).New(output.Config{Columns: column.Defaults()}).NewBlock()
			w := bufio.NewWriter(io.Discard)
			for b.Loop() {
				block.Add(&row)
				block.Write(w, false)
			}
		})
	}
}
