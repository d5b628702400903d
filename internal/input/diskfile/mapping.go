package diskfile

import (
	"errors"

	"github.com/domscan/domscan/internal/budget"
)

// hugePage is how much the kernel may map for one fault.
const hugePage = 2 << 20

// A Mapping is a File in memory. Reading a page that the file no longer has is a fault.
type Mapping struct {
	whole   []byte // from the start of the file, whatever its base
	base    int64
	dropped int64 // the pages of whole before it were given back
}

// Map maps the file at its Size. It fails where the system cannot or should not.
func (f *File) Map() (*Mapping, error) {
	if budget.IsAddressSpaceLimited() { // the mapping would take what the keys and the heap need
		return nil, errors.ErrUnsupported
	}
	whole, err := mapFile(f.handle, f.base+f.size)
	if err != nil {
		return nil, err
	}
	return &Mapping{whole: whole, base: f.base}, nil
}

// Bytes returns the file's bytes from start to end.
func (m *Mapping) Bytes(start, end int64) []byte { return m.whole[m.base+start : m.base+end] }

// DropBefore gives back the pages before offset. Calls must not overlap.
func (m *Mapping) DropBefore(offset int64) {
	end := max(m.base+offset, 0) / hugePage * hugePage
	if end > m.dropped {
		dropPages(m.whole[m.dropped:end])
		m.dropped = end
	}
}

// Unmap ends the mapping. Its bytes must not be used after it.
func (m *Mapping) Unmap() { unmapFile(m.whole) }
