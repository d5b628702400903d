package list

import (
	"fmt"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/pattern"
)

func BenchmarkAddAMillionLines(b *testing.B) {
	for _, c := range []struct{ format, line string }{
		{"names", "www.site-%d.com\n"},
		{"hosts", "0.0.0.0 www.site-%d.com\n"},
		{"adblock", "||www.site-%d.com^\n"},
		{"urls", "https://www.site-%d.com/a/b?c=d\n"},
		{"rpz", "www.site-%d.com CNAME .\n"},
		{"ranked", "%[1]d,www.site-%[1]d.com\n"},
	} {
		b.Run("format="+c.format, func(b *testing.B) {
			var text strings.Builder
			for i := range 1_000_000 {
				fmt.Fprintf(&text, c.line, i)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, said := load(pattern.Deny, text.String()); said != "" {
					b.Fatal(said)
				}
			}
		})
	}
}
