package codec

// A window is the memory that is reserved for the text that a decoder can refer back to.
type window struct {
	reserve       ReserveFunc
	size          int64
	releaseMemory func() // nil if none is reserved
}

func (w *window) resize(size int64) error {
	w.release()
	release, err := w.reserve(size)
	if err != nil {
		return err
	}
	w.size = size
	w.releaseMemory = release
	return nil
}

func (w *window) release() {
	if w.releaseMemory != nil {
		w.releaseMemory()
	}
	w.size = 0
	w.releaseMemory = nil
}
