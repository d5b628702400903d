package baseline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/testkit"
)

func BenchmarkParseAMillionLines(b *testing.B) {
	for _, c := range []struct{ format, header, line string }{
		{"list", "", "www.site-%[1]d.com"},
		{
			"csv",
			"source,source_row,original_match,candidate_type,full_host,normalized_host,registrable_domain,public_suffix,unicode_host,status,rejection_reason\n",
			"access.log,%[1]d,https://www.site-%[1]d.com/index.html,url,www.site-%[1]d.com,www.site-%[1]d.com,site-%[1]d.com,com,,accepted,",
		},
		{
			"jsonl", "",
			`{"source":"access.log","source_row":%[1]d,"original_match":"https://www.site-%[1]d.com/index.html","candidate_type":"url",` +
				`"full_host":"www.site-%[1]d.com","normalized_host":"www.site-%[1]d.com","registrable_domain":"site-%[1]d.com",` +
				`"public_suffix":"com","unicode_host":null,"status":"accepted","rejection_reason":null}`,
		},
	} {
		b.Run("format="+c.format, func(b *testing.B) {
			var text strings.Builder
			text.WriteString(c.header)
			for i := range 1_000_000 {
				fmt.Fprintf(&text, c.line+"\n", i)
			}
			b.ReportAllocs()
			for b.Loop() {
				_, err := parse(text.String(), host.ByHost)
				testkit.Must(b, err)
			}
		})
	}
}
