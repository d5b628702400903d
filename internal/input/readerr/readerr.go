// Package readerr holds the errors that every stage of reading an input shares.
package readerr

import (
	"errors"
	"io"
	"io/fs"
)

// A Message is an error that is shown as it stands. Any other error of a codec or a
// container is reported as truncated or corrupt data of that format.
type Message string

func (m Message) Error() string { return string(m) }

// ErrChecksum is for a checksum that is verified only after its data was passed on.
const ErrChecksum = Message("the data is corrupt: its checksum does not match, so rows before this point may be wrong")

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
