// Package container lists the members of archives.
//
// To add a container, define it in a file of its own and list it in containers.
package container

import (
	"bufio"
	"io"
	"iter"

	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/readerr"
)

var containers = []*Container{Tar, Zip, Ar}

// A Container is a format that holds named members.
type Container struct {
	Name string // as messages give it
	// Match reports whether content that starts with head is of this format; see magic.Match.
	Match func(head []byte) bool
	// Members reads an archive from the front, and yields the files in it. The caller must get past
	// a member's stored bytes before it asks for the next. An error is damage to the archive, and comes last.
	Members func(br *bufio.Reader) iter.Seq2[Member, error]
	// HasEntries means that each member's stored bytes are a run of the archive's, which starts where br
	// stands when the member is yielded. So in a file they can be read again later, several at once.
	HasEntries bool
}

// A Member is a file in an archive.
type Member struct {
	Name string
	// Stored reads the member's bytes as the archive holds them. If it fails, so does the archive.
	// It must fail if the member is cut short, as stream.Exactly does, or a cut host is taken for a whole one.
	Stored io.Reader
	// StoredSize is the length of Stored, or 0 if only reading tells it. The caller may move br that far instead.
	StoredSize int64
	// Sparse is Stored, if that has holes which can be skipped.
	Sparse *SparseFile
	// Decode is nil if the stored bytes are the content. Otherwise it returns the content,
	// given a reader of Stored, or says why it cannot. Its failures concern this member only.
	Decode func(stored io.Reader, reserve codec.ReserveFunc) (io.ReadCloser, error)
}

// Names lists the containers.
func Names() (names []string) {
	for _, c := range containers {
		names = append(names, c.Name)
	}
	return names
}

// Detect returns the container of the content that starts with head, or nil.
func Detect(head []byte) *Container {
	for _, c := range containers {
		if c.Match(head) {
			return c
		}
	}
	return nil
}

// A memberReader returns an archive's members one by one, and then io.EOF.
type memberReader interface {
	next() (Member, error)
}

// allMembers adapts a memberReader to Container.Members.
func allMembers(r memberReader) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		for {
			member, err := r.next()
			if readerr.IsCleanEOF(err) {
				return
			}
			if !yield(member, err) || err != nil {
				return
			}
		}
	}
}
