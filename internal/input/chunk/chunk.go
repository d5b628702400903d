// Package chunk cuts a text into pieces that can be scanned independently, because
// each comes with the context around it.
package chunk

import (
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/stamp"
)

// A Chunk is a piece of one text, or only an error.
type Chunk struct {
	Source   string // the text's name
	Input    string // that of the file or stream which holds the text, or is it
	Text     []byte // the chunk with its context
	From, To int    // its own part of Text
	Offset   int64  // of Text[0] in the whole text
	Hole     int64  // the zeros that a chunk without text stands for, which need no scan
	// Layout is that of its records, under Config.Records.
	Layout *fields.Layout

	Change  Change
	Content Content

	// Level is how many texts are around this one. Theirs go on once its chunks have ended.
	Level int

	First    bool // a new text starts here
	Outside  bool // it comes before Config.Start, and is there for its lines to be counted
	Decoded  bool // it took work to produce, so its reader gains by running ahead
	Unpacked bool // it came out of a codec, an archive or a command, so its lines are not those of Input
	Small    bool // it is little and was just read, so the reader scans it sooner than it could hand it over
	Live     bool // the input is waiting for more
	// Err is what went wrong after this chunk's text.
	Err *Error

	// Text lies in at most one of buffer and mapped.
	buffer      *buffer
	mapped      *mappedFile
	mappedStart int64 // identifies the chunk to mapped
	withoutNUL  int   // how many bytes from there on Inspect has found to have none
}

// Content says which of a text's hits count. Those that --deny names always do.
type Content uint8

// The kinds of content.
const (
	Prose  Content = iota // all of them
	Media                 // only URLs
	Markup                // no others
)

// A Change says of a text that it is the lines which a diff adds to a file, and when that was done.
type Change struct {
	IsInDiff bool
	Time     stamp.Time
}

// NotOpened is the Offset of an Error about an input that could not be opened.
const NotOpened = -1

// An Error says what could not be read.
type Error struct {
	Offset int64 // in the text or the archive, or NotOpened
	InText bool  // Offset is in the chunk's text
	// LineOnly means that one line was lost, and the text goes on.
	LineOnly bool
	Cause    error
}

// StartsInput reports whether the chunk is the first of a text that is listed among the inputs. A diff is listed once, since a history has no end of files.
func (c *Chunk) StartsInput() bool { return c.First && !c.Change.IsInDiff }

// Release gives the chunk's memory back. Text must not be used after it.
func (c *Chunk) Release() {
	if c.buffer != nil {
		c.buffer.release()
	}
	if c.mapped != nil {
		c.mapped.release(c.mappedStart)
	}
	c.Text = nil
	c.buffer = nil
	c.mapped = nil
}

// share returns a copy of the chunk that must be released too.
func (c *Chunk) share() Chunk {
	if c.buffer != nil {
		c.buffer.retain()
	}
	if c.mapped != nil {
		c.mapped.retainNewest(c.mappedStart)
	}
	return *c
}

// textEnd returns the offset in the whole text at which the chunk's context ends.
func (c *Chunk) textEnd() int64 { return c.Offset + int64(len(c.Text)) }
