package plant

import "strings"

// decoys look a little like candidates, but give no row in any mode.
var decoys = []string{
	"12:30:45", "2024-01-02T03:04:05.678Z", "[10/Oct/2023:13:55:36 +0000]", "23:59:59,999", "1700000000.123456",
	"1.2.3", "v10.4.1", "1.2.3.4.5", "999.1.1.1", "3.14", "0.5s", "HTTP/1.1", "go1.26.0",
	"aa:bb:cc:dd:ee:ff", "00:1A:2B:3C:4D:5E", "0011.2233.4455", "550e8400-e29b-41d4-a716-446655440000",
	"index.html", "app.min.js", "photo.jpeg", "archive.tar.gz", "/var/log/syslog.1", "main.go:42:7", `C:\Windows\cmd.exe`,
	"Mozilla/5.0 (X11; Linux x86_64; rv:109.0) Gecko/20100101 Firefox/115.0", "curl/8.4.0", "AppleWebKit/537.36",
	"std::vector", "key:value", "http", "https:", "www", "@handle", "e.g.", "wait...", "// comment", "a/b", "100%", "R&D",
	"日本語の文章です。", "naïve café", "😀",
}

func (g *Generator) decoy() string { return g.pick(decoys...) }

var words = strings.Fields("the quick brown fox jumps over a lazy dog with what happens next GET 200 404 INFO - request done")

// prose returns exactly size bytes of plain words, on one line or on many.
func (g *Generator) prose(size int) string {
	breaksLines := !g.oneIn(4)
	var s strings.Builder
	for s.Len() < size {
		s.WriteString(g.pick(words...))
		if breaksLines && g.oneIn(12) {
			s.WriteByte('\n')
		} else {
			s.WriteByte(' ')
		}
	}
	return s.String()[:size]
}
