package input

// tailSize holds the end record of a zip archive, with a comment of a few lines.
const tailSize = 256

// A tail keeps the last bytes of a layer, by which some content that looks like text is known not to be.
type tail struct {
	buffer [tailSize]byte
	size   int
}

func (t *tail) add(data []byte) {
	data = lastBytes(data, tailSize)
	kept := copy(t.buffer[:], lastBytes(t.bytes(), tailSize-len(data)))
	t.size = kept + copy(t.buffer[kept:], data)
}

func (t *tail) bytes() []byte { return t.buffer[:t.size] }

func lastBytes(data []byte, limit int) []byte { return data[max(len(data)-limit, 0):] }
