package parse

import (
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// readers holds one for each of the few ways in which a scan reads its candidates. Its zero value is ready.
type readers []configuredReader

type configuredReader struct {
	config reading.Config
	*reading.Reader
}

// of returns the reader for within a candidate that was hidden in the given ways. All of that is one word.
func (all *readers) of(escapes reading.Escapes, via record.Via) *reading.Reader {
	config := reading.Config{Escapes: escapes, AssumesLikely: via & record.Proofpoint, IsOneWord: true}
	for i := range *all {
		if (*all)[i].config == config {
			return (*all)[i].Reader
		}
	}
	key := config
	config.Portable = !simd.Enabled()
	*all = append(*all, configuredReader{key, reading.NewReader(config)})
	return (*all)[len(*all)-1].Reader
}
