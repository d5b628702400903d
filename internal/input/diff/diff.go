// Package diff reads a unified diff, or a history of them, and gives the added lines of each file.
//
// The libraries for this hold a whole file's hunks in memory, and read neither merges nor a history.
package diff

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/input/readerr"
)

// A File is one whose new version a diff has changed.
type File struct {
	Path   string
	Commit Commit
	// IsNew says that its added lines are all of it.
	IsNew bool
	// Unshown, if set, is why the diff has none of its lines.
	Unshown Unshown
}

// Unshown is such a cause.
type Unshown string

// The causes.
const (
	Binary Unshown = "the diff does not show what changed in this binary file; scan the tree"
	OnlyIn Unshown = "the diff only names this file; make it with diff -ruN"
)

// A Commit is that of a file in a history. It is zero elsewhere, and so is a Time that cannot be read.
type Commit struct {
	ID   string
	Time time.Time
}

// A Reader goes from file to file, as one of archive/tar does. Its Read gives the added lines
// of the file in hand, with an empty line for each of the others, so that they keep their numbers.
type Reader struct {
	lines
	hunks hunks

	commit         Commit
	inCommitHeader bool
	inMailMessage  bool  // which is not indented, so a line of it may look like anything
	inMessage      bool  // any line may come, since a commit or a signature has begun
	strayLine      int64 // the first since the last file that is no part of a diff
	followsFile    bool
	hasFile        bool
	awaitedFiles   int // commits that are no merges
}

// NewReader returns a Reader of a text in UTF-8.
func NewReader(text io.Reader) *Reader {
	return &Reader{lines: lines{in: bufio.NewReaderSize(text, bufferSize)}}
}

// Next passes over what is left of the file in hand, and returns the next. After the last it returns io.EOF.
func (r *Reader) Next() (File, error) {
	for r.hunks.isOpen && r.err == nil {
		r.advance()
	}
	r.hunks = hunks{}
	for r.err == nil {
		r.skipMessage()
		line, ok := r.readLine()
		if !ok {
			r.err = r.endOfDiff()
		} else if file, isFile := r.take(line); isFile {
			file.Commit = r.commit
			return file, nil
		}
	}
	return File{}, r.err
}

// skipMessage passes over the indented lines of a commit's.
func (r *Reader) skipMessage() {
	for r.inMessage && !r.inCommitHeader && r.nextStartsWith("    ") {
		r.number++
		r.skipRestOfLine()
	}
}

// take deals with a line between files, and reports whether it starts one with new content.
func (r *Reader) take(line string) (File, bool) {
	if r.inMailMessage && !r.inCommitHeader && !strings.HasPrefix(line, "diff --git ") && !strings.HasPrefix(line, "From ") {
		r.inMailMessage = line != "---"
		return File{}, false
	}
	file, isHeader := r.readHeader(line)
	if isHeader {
		r.inMailMessage = false
		r.hasFile, r.inMessage, r.inCommitHeader, r.strayLine = true, false, false, 0
		r.followsFile = true
		return file, r.hunks.isOpen || file.Unshown != ""
	}
	id, startsCommit := commitOf(line)
	switch {
	case startsCommit:
		r.commit = Commit{ID: id}
		r.inCommitHeader, r.inMessage, r.followsFile, r.strayLine = true, true, false, 0
		r.inMailMessage = strings.HasPrefix(line, "From ")
		r.awaitedFiles++
	case strings.TrimSpace(line) == "":
		r.inCommitHeader = false
	case r.inCommitHeader:
		r.takeCommitField(line)
	case line == "-- ": // a mail's signature follows
		r.inMessage, r.followsFile = true, false
	case line[0] == '+' && r.followsFile, strings.HasPrefix(line, "@@ -") && !r.inMessage:
		r.fail("this is a change that belongs to no hunk, so the diff was edited or is of another kind")
	case !r.inMessage && r.strayLine == 0 && !isNotice(line):
		r.strayLine = r.number
	}
	return File{}, false
}

// isNotice reports whether a line between files says nothing of their content.
func isNotice(line string) bool {
	return strings.HasPrefix(line, "Submodule ") || strings.HasPrefix(line, "Common subdirectories: ") || strings.HasPrefix(line, "* Unmerged path ")
}

func (r *Reader) takeCommitField(line string) {
	name, value, _ := strings.Cut(line, ":")
	switch name {
	case "Merge":
		r.awaitedFiles--
	case "Date", "AuthorDate":
		r.commit.Time = parseDate(strings.TrimSpace(value))
	}
}

const advice = "--diff reads what git diff, git log -p and diff -u print, without colour"

// endOfDiff returns io.EOF, unless something that was read may be text which nobody has scanned.
func (r *Reader) endOfDiff() error {
	switch {
	case r.err != nil:
		return r.err
	case r.strayLine > 0:
		return readerr.Message(fmt.Sprintf("line %d is no part of a unified diff; %s", r.strayLine, advice))
	case !r.hasFile && r.awaitedFiles > 0:
		return readerr.Message("it has commits, but no diff; " + advice)
	}
	return io.EOF
}

func (r *Reader) fail(cause string) {
	r.err = readerr.Message(fmt.Sprintf("line %d of the diff: %s", r.number, cause))
}
