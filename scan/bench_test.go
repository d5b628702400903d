package scan_test

import (
	"net/url"
	"testing"

	"golang.org/x/net/publicsuffix"

	"github.com/domscan/domscan/scan"
)

var benchURLs = []string{
	"https://www.example.co.uk/a/b?q=1#top",
	"http://cdn.assets.example.com:8080/img/logo.png",
	"https://go.dev/",
	"https://api.github.com/repos/golang/go/issues?state=open&page=2",
	"https://WWW.Example.ORG/Index.html",
	"https://files.eu-west-1.example.net/bucket/2026/01/report.csv.gz",
}

func BenchmarkParse(b *testing.B) {
	b.Run("domscan", func(b *testing.B) {
		scanner, err := scan.New(scan.Options{})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			scanner.Parse(benchURLs[i%len(benchURLs)])
		}
	})
	b.Run("url+publicsuffix", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			parsed, err := url.Parse(benchURLs[i%len(benchURLs)])
			if err == nil {
				_, err = publicsuffix.EffectiveTLDPlusOne(parsed.Hostname())
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkShortText(b *testing.B) {
	const text = "Write to help@example.org, or see https://docs.example.co.uk/start?lang=en for more.\n"
	scanner, err := scan.New(scan.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, err := range scanner.Text(text) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
