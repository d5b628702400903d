package parse

import (
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

const everyEscape = reading.Standard | reading.Escapes(record.Defang)

func whole(text string) lex.Hit {
	p := Parser{Escapes: everyEscape}
	return p.Whole([]byte(text), 0, len(text))
}

func TestWhole(t *testing.T) {
	type reading struct {
		kind   record.Kind
		host   string
		origin host.Origin
		reason record.Reason
		via    record.Via
	}
	url := reading{kind: record.URL, host: "example.com"}
	email := reading{kind: record.Email, host: "example.com", origin: host.Email}
	domain := reading{kind: record.Domain, host: "example.com"}
	for text, want := range map[string]reading{
		"https://example.com/a":          url,
		"HTTP://a:b@c@example.com:80?x":  url,
		"\uFEFF  https://example.com \r": url,
		"http:example.com":               url,
		`http:///\example.com\a`:         url,
		"ht\ttp://exam\tple.com":         url,
		"//example.com#a":                url,
		"jdbc:mysql://example.com/db":    url,
		"https://[::1]:443":              {kind: record.URL, host: "[::1]"},
		"https://":                       {kind: record.URL},
		"s3://bucket/key":                {kind: record.URL, host: "bucket", origin: host.OtherURL},
		"https://example.com:65536":      {kind: record.URL, host: "example.com", reason: record.InvalidPort},
		"https://example.com:http":       {kind: record.URL, host: "example.com", reason: record.InvalidPort},
		"https://ex%61mple.com":          {kind: record.URL, host: "example.com", via: record.Percent},
		"https%3A%2F%2Fexample.com%2Fa":  {kind: record.URL, host: "example.com", via: record.Percent},
		`https:\/\/example.com\/a`:       {kind: record.URL, host: "example.com", via: record.JSON},
		"hxxps://example[.]com":          {kind: record.URL, host: "example.com", via: record.Defang},
		"bob@example.com":                email,
		"MAILTO:bob@example.com?cc=x":    email,
		"a@b@example.com":                {kind: record.Email, origin: host.Email, reason: record.MultipleAt},
		"example.com":                    domain,
		"example.com:8080/a":             domain,
		"bob:pw@example.com":             domain,
		"":                               {kind: record.Domain},
		"192.0.2.1:80":                   {kind: record.IP, host: "192.0.2.1", origin: host.Bare},
		"[2001:db8::1]:80":               {kind: record.IP, host: "[2001:db8::1]", origin: host.Bare},
		"2001:db8::1":                    {kind: record.IP, host: "[2001:db8::1]"},
		"../a":                           {kind: record.RelativeURL, host: "../a", reason: record.NoBase},
		"?page=2":                        {kind: record.RelativeURL, host: "?page=2", reason: record.NoBase},
	} {
		h := whole(text)
		if got := (reading{h.Kind, string(h.Host), h.Origin, h.ContextReason, h.Via}); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestARelativeURLIsLeftForTheBase(t *testing.T) {
	p := Parser{HasBase: true}
	if h := p.Whole([]byte("/a"), 0, 2); h.Kind != record.RelativeURL || h.Host != nil || h.ContextReason != record.NoReason {
		t.Errorf("got %+v", h)
	}
}

func TestOffsetsAreInTheWholeText(t *testing.T) {
	const text = "skip\n  https://bob@example.com:81/a \nskip"
	h := new(Parser).Whole([]byte(text), len("skip\n"), len(text)-len("skip"))
	got := []string{text[h.Start:h.Authority], text[h.Authority:h.HostStart], text[h.HostStart:h.HostEnd], text[h.HostEnd:h.Path], text[h.Path:h.End]}
	if want := []string{"https://", "bob@", "example.com", ":81", "/a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinesVisitsEachLineOnce(t *testing.T) {
	for _, lineFeeds := range []int{0, 1, hitsPerBatch - 1, hitsPerBatch, 2*hitsPerBatch + 1} {
		text := []byte(strings.Repeat("example.com\n", lineFeeds) + "example.com")
		visited := 0
		got := new(Parser).Lines(text, 0, len(text), func(hits []lex.Hit) {
			for _, h := range hits {
				if int(h.Line) != visited || string(h.Host) != "example.com" {
					t.Errorf("hit %d is %q on line %d", visited, h.Host, h.Line)
				}
				visited++
			}
		})
		if got != lineFeeds || visited != lineFeeds+1 {
			t.Errorf("%d LFs: counted %d, and visited %d lines", lineFeeds, got, visited)
		}
	}
}
