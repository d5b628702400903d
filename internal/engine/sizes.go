package engine

import (
	"cmp"

	"github.com/domscan/domscan/internal/column"
)

// sizes are those of a scan's parts. Nobody knows what a chunk will give until it is scanned, and
// then it is too late to wait. So under a low limit there are fewer workers, with smaller chunks.
// None of this changes the output.
type sizes struct {
	jobs  int
	chunk int // 0 leaves it to the input
	// batch is how much a worker renders ahead of its turn, and how much a reader holds of small files.
	batch int
}

const (
	// leastShare is the part of the limit that a worker needs, with its reader, their caches and
	// buffers, a decoder, its batches, and the garbage of them all. Most of it stays free for keys.
	leastShare = 32 << 20

	// What a share is divided by. The findings of a dense text are 40 times its size, and
	// where each occurrence is one, as under --all, up to 250 times.
	chunksPerShare, wordyChunksPerShare, batchesPerShare = 512, 1024, 32

	smallestChunk = 16 << 10
	// usualChunk is the largest that the input chooses by itself.
	usualChunk = 2 << 20
	// wordyChunk is the chunk size of a scan whose rows can be far larger than its text.
	wordyChunk = 256 << 10

	smallestBatch, largestBatch = 64 << 10, 64 << 20
)

func sizesFor(plan *Plan, limit int64) sizes {
	jobs := min(max(limit/leastShare, 1), int64(plan.Input.Jobs))
	share := limit / jobs
	wanted, allowed := plan.Input.Chunks.Size, share/chunksPerShare
	keepsRepeats := plan.Collect == CollectAll || plan.Collect == CollectRecords
	if isWordy := keepsRepeats || plan.Schema.Needs().Has(column.NeedsLine); isWordy {
		wanted, allowed = cmp.Or(wanted, wordyChunk), share/wordyChunksPerShare
	}
	allowed = max(allowed, smallestChunk)
	if int64(cmp.Or(wanted, usualChunk)) > allowed {
		wanted = int(allowed / smallestChunk * smallestChunk)
	}
	return sizes{jobs: int(jobs), chunk: wanted, batch: int(min(max(share/batchesPerShare, smallestBatch), largestBatch))}
}
