package codec

import (
	"compress/bzip2"
	"io"
	"strings"
)

// Bzip2 reads any number of bzip2 streams.
var Bzip2 = &Codec{
	Name: "bzip2",
	// "BZh" and a level could be text, so the mark of a block or of the end must follow.
	Signatures: []string{"BZh?1AY&SY", "BZh?\x17\x72\x45\x38\x50\x90"},
	NewReader: func(src Source) io.ReadCloser {
		return io.NopCloser(&bzip2Reader{decoder: bzip2.NewReader(src.Reader)})
	},
}

const (
	// bzip2BlockChecksumText is how the library, which has no error value for it, names a corrupt block.
	bzip2BlockChecksumText = "block checksum"
	// bzip2BufferSize holds a block, unless that has long runs of one byte.
	bzip2BufferSize = 1 << 20
)

// A bzip2Reader holds each block back until the decoder's next Read, which is when that
// verifies it. A corrupt block is shuffled text, full of names that never were.
type bzip2Reader struct {
	decoder    io.Reader
	unverified []byte // the newest block
	verified   []byte // the one before it
	unread     []byte // of verified
	err        error
}

func (r *bzip2Reader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.decodeBlock()
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *bzip2Reader) decodeBlock() {
	buffer := r.verified // it has been read
	if buffer == nil {
		buffer = make([]byte, bzip2BufferSize)
	}
	n, err := r.decoder.Read(buffer[:bzip2BufferSize])
	r.err = err
	if err != nil && strings.Contains(err.Error(), bzip2BlockChecksumText) {
		return
	}
	r.verified = r.unverified
	r.unread = r.verified
	r.unverified = buffer[:n]
}
