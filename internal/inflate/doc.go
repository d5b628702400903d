// Package inflate decodes DEFLATE (RFC 1951), and the gzip (RFC 1952) and zlib (RFC 1950) formats around it.
//
// A stream is a row of blocks. A block is stored, or is a row of Huffman-coded symbols: literal
// bytes, and matches, which repeat up to 258 bytes from the last 32 KiB of text, the window.
//
//	decoder.go   the blocks, a symbol at a time; every rule of the format is here and in header.go
//	steps.go     the fast loop, which takes the usual symbols and leaves the rest to the decoder
//	reader.go    a stream as an io.Reader
//	gzip.go      a gzip member, with its header and its checksum; zlib.go is the same for zlib
//	ahead.go     a member of a file on many cores, in segments (segment.go) whose starts are guessed (search.go)
//
// A core that starts in the middle of a member knows neither where a block starts nor the window. So it records
// a guessed segment's symbols, with a marker for each byte that it lacks. The serial reader accepts the segment only if it
// reaches a block's end at that very bit, fills in the next window, and jumps on. The symbols are then replayed
// on any core. The serial reader never waits for a guess and decodes all damage itself, so errors are the same on any number of cores.
package inflate

const (
	windowSize = 32 << 10
	maxMatch   = 258
)
