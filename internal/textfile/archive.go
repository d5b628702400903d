package textfile

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"sync"

	"github.com/domscan/domscan/internal/input/container"
)

var errSeveralFiles = errors.New("it is a workbook or an archive of several files; save it as CSV or unpack it")

func reserveNothing(int64) (release func(), err error) { return func() {}, nil }

// onlyMember reads the one file in an archive, as feeds are often zipped. It fails at its end if there is another.
func onlyMember(c *container.Container, archive *bufio.Reader) io.Reader {
	next, stop := iter.Pull2(c.Members(archive))
	member, err, hasMember := next()
	if err != nil || !hasMember {
		stop()
		return failing(func() error { return cmp.Or(err, io.EOF) })
	}
	content := member.Stored
	if member.Decode != nil {
		content, err = member.Decode(member.Stored, reserveNothing)
	}
	if err != nil {
		stop()
		return failing(func() error { return err })
	}
	return io.MultiReader(content, failing(sync.OnceValue(func() error {
		defer stop()
		if _, err := io.Copy(io.Discard, member.Stored); err != nil {
			return err
		}
		if _, err, hasMore := next(); hasMore {
			return cmp.Or(err, errSeveralFiles)
		}
		return io.EOF
	})))
}

// A failing reader has only an error to give.
type failing func() error

func (f failing) Read([]byte) (int, error) { return 0, f() }
