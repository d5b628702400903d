package source

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
)

func walkTar(a archive, br *bufio.Reader) {
	position := func() int64 { return a.count - int64(br.Buffered()) }
	for members := tar.NewReader(br); !a.stopped; {
		lastEnd := position()
		header, err := members.Next()
		switch {
		case errors.Is(err, io.EOF):
			// archive/tar takes a cut between members for the end, which is two blocks of zeros.
			if position()-lastEnd < 2*tarBlock {
				a.fail("tar", br, io.ErrUnexpectedEOF)
				return
			}
			// Read on: checksums come last, and archives may be joined.
			if err := skipZeros(br); err != nil {
				if !errors.Is(err, io.EOF) {
					a.fail("tar", br, err)
				}
				return
			}
			members = tar.NewReader(br)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // nothing is unpacked
			a.fail("tar", br, err)
			return
		case header.FileInfo().Mode().IsRegular() && header.Typeflag != tar.TypeLink && header.Typeflag != tar.TypeXGlobalHeader:
			if !a.readMember("tar", header.Name, members) {
				return
			}
		}
	}
}

// skipZeros returns nil at the first byte that is not padding.
func skipZeros(br *bufio.Reader) error {
	for {
		c, err := br.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			return br.UnreadByte()
		}
	}
}
