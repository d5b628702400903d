// Package readerr holds the errors that every stage of reading an input shares.
package readerr

import (
	"errors"
	"io"
	"io/fs"

	"github.com/domscan/domscan/internal/budget"
)

// A Message is an error that is shown as it stands. Any other error of a codec or a
// container is reported as truncated or corrupt data of that format.
type Message string

func (m Message) Error() string { return string(m) }

// A Warning tells of an input that was read all the same, and is no failure of the scan.
type Warning string

func (w Warning) Error() string { return string(w) }

// A Partial tells of an input that was read only in part. Under a gate it is a failure, and otherwise a warning.
type Partial string

func (p Partial) Error() string { return string(p) }

// A PartialFormat is a Partial that holds for every file of the input's kind.
type PartialFormat string

func (p PartialFormat) Error() string { return string(p) }

// Unwrap returns the Partial.
func (p PartialFormat) Unwrap() error { return Partial(p) }

// A PassedOver says what a walk has found and not read.
type PassedOver string

func (p PassedOver) Error() string { return string(p) }

// What a walk passes over.
const (
	ErrLink        = PassedOver("link")
	ErrSpecialFile = PassedOver("special file")
	ErrExcluded    = PassedOver("excluded file") // that was named
)

// ErrDeclaredCut ends a text that its file says is cut short. Its last word is not scanned, and nothing is reported.
const ErrDeclaredCut = Message("the text is cut short, as its header says")

// ErrChecksum is the corruption that only a checksum shows.
var ErrChecksum = errors.New("its checksum does not match")

// Withheld marks damage that no text came from: all that was passed on before it had been verified.
type Withheld struct{ Cause error }

func (w Withheld) Error() string { return w.Cause.Error() }
func (w Withheld) Unwrap() error { return w.Cause }

// Unverified marks a cut that took away the checksum of text that was passed on.
type Unverified struct{ Cause error }

func (u Unverified) Error() string { return u.Cause.Error() }
func (u Unverified) Unwrap() error { return u.Cause }

// An External error reached a decoder from what it reads, and so says nothing about the decoder's format.
type External interface {
	error
	IsExternal()
}

// IsTruncation reports whether a decoder ran out of data.
func IsTruncation(err error) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// IsCorruption reports whether a decoder's error says that its data is wrong, and not that
// the data is cut short, unsupported or unreadable.
func IsCorruption(err error) bool {
	_, isMessage := errors.AsType[Message](err)
	_, isPartial := errors.AsType[Partial](err)
	_, isExternal := errors.AsType[External](err)
	_, isUnreadable := errors.AsType[*fs.PathError](err)
	_, isOutOfMemory := errors.AsType[*budget.Error](err)
	return err != nil && !IsTruncation(err) && !isMessage && !isPartial && !isExternal && !isUnreadable && !isOutOfMemory
}

// IsCleanEOF reports whether err is io.EOF itself. One that a library wrapped is a failure.
func IsCleanEOF(err error) bool {
	return err == io.EOF //nolint:errorlint // see above
}

// NoEOF turns io.EOF into io.ErrUnexpectedEOF, for a place where more data must follow.
func NoEOF(err error) error {
	if IsCleanEOF(err) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// WithoutPath takes the path out of an error, for a message that names the file itself.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
