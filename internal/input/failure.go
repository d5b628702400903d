package input

import (
	"errors"
	"fmt"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

var errStopped = errors.New("the scan was stopped")

// A failure is why a layer ended early. The layers above it end with the same one, so it
// is reported once. It has no Unwrap, so that no decoder takes its cause for its own.
type failure struct {
	cause    error
	reported bool
}

func (f *failure) Error() string { return f.cause.Error() }

// IsExternal makes it a readerr.External.
func (*failure) IsExternal() {}

// claimCause returns the error to report for err, or nil if that has been done already.
func claimCause(err error) error {
	f, ok := errors.AsType[*failure](err)
	if !ok {
		return err
	}
	if f.reported || errors.Is(f.cause, readerr.ErrDeclaredCut) {
		return nil
	}
	f.reported = true
	return f.cause
}

// explain returns io.EOF or a *failure for the error of a reader of the given format,
// which reads from below. If a layer further down has failed, that is the real cause.
func (u *unitReader) explain(err error, format string, below *layer) error {
	if readerr.IsCleanEOF(err) {
		return err
	}
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	for l := below; l != nil; l = l.parent {
		if f, ok := errors.AsType[*failure](l.end); ok {
			return f
		}
	}
	return &failure{cause: describe(err, format), reported: u.isCancelled()}
}

// describe words the error of a reader of the given format, or of a file or pipe if that is "".
func describe(err error, format string) error {
	_, isWithheld := errors.AsType[readerr.Withheld](err)
	_, isUnverified := errors.AsType[readerr.Unverified](err)
	isCorrupt, isTruncated := readerr.IsCorruption(err), readerr.IsTruncation(err)
	switch {
	case format == "" || !isCorrupt && !isTruncated:
		return readerr.WithoutPath(err)
	case isTruncated && isUnverified: // corruption, too, can make a decoder run past the end
		return fmt.Errorf("the %s data is truncated: %w; without its checksum, rows before this point may be wrong", format, io.ErrUnexpectedEOF)
	case isTruncated:
		return fmt.Errorf("the %s data is truncated: %w", format, io.ErrUnexpectedEOF)
	case isWithheld:
		return fmt.Errorf("the %s data is corrupt: %w; it was not scanned from here on", format, err)
	}
	return fmt.Errorf("the %s data is corrupt: %w, so rows before this point may be wrong", format, err)
}

func isOfLayer(err error) bool {
	_, isFailure := errors.AsType[*failure](err)
	return isFailure
}
