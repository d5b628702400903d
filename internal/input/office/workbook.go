package office

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"path"
	"strconv"
	"strings"

	"github.com/bits-and-blooms/bitset"
)

// A workbook holds Excel's sheets until its end. Their cells refer to shared strings, which mostly come after them.
type workbook struct {
	sheets              []section // in rows, by their parts
	rows                spool
	strings, stringEnds spool
	used                bitset.BitSet

	names, ids map[string]string // of the sheets by their ids, and those by their parts
}

// sharedMark stands on each side of a string's number. XML cannot have it.
const sharedMark = "\x00"

const endSize = 8

func (b *workbook) startSheet(part string) { b.sheets = append(b.sheets, section{part, b.rows.size}) }

func (b *workbook) addString(text []byte) {
	b.strings.write(text)
	b.stringEnds.write(binary.LittleEndian.AppendUint64(nil, uint64(b.strings.size)))
}

func (b *workbook) noteName(id, name string) {
	if b.names == nil {
		b.names = map[string]string{}
	}
	b.names[id] = name
}

// noteTarget takes a relationship within the document.
func (b *workbook) noteTarget(part, id, target string) {
	if part != "xl/_rels/workbook.xml.rels" {
		return
	}
	if b.ids == nil {
		b.ids = map[string]string{}
	}
	if fromRoot, isAbsolute := strings.CutPrefix(target, "/"); isAbsolute {
		b.ids[fromRoot] = id
	} else {
		b.ids[path.Join("xl", target)] = id
	}
}

var errNoString = errors.New("a cell refers to a shared string that the workbook lacks")

func (b *workbook) finish(d *Document, visit func(Text)) (err error) {
	for i, sheet := range b.sheets {
		end := b.rows.size
		if i+1 < len(b.sheets) {
			end = b.sheets[i+1].start
		}
		rows := &rowReader{workbook: b, in: bufio.NewReader(b.rows.section(sheet.start, end))}
		visit(Text{Part: sheet.name, Name: b.names[b.ids[sheet.name]], Content: rows})
		err = cmp.Or(err, rows.fault)
	}
	d.markup.reset()
	for number := uint(0); d.KeepsMarkup && int64(number) < b.stringEnds.size/endSize; number++ {
		if !b.used.Test(number) {
			text, _ := b.appendString(nil, number) // a spool keeps its error
			d.markup.write(append(text, '\n'))
		}
	}
	if d.markup.size > 0 {
		visit(Text{Part: "xl/sharedStrings.xml", Name: "(unused)", IsMarkup: true, Content: d.markup.section(0, d.markup.size)})
	}
	return cmp.Or(b.rows.err, b.strings.err, b.stringEnds.err, d.markup.err, err)
}

func (b *workbook) appendString(dst []byte, number uint) ([]byte, error) {
	if number >= uint(b.stringEnds.size/endSize) {
		return dst, errNoString
	}
	var ends [2 * endSize]byte // the first stays zero for the first string
	first := min(int64(number), 1)
	if _, err := b.stringEnds.ReadAt(ends[(1-first)*endSize:], (int64(number)-first)*endSize); err != nil {
		return dst, err
	}
	start, end := binary.LittleEndian.Uint64(ends[:]), binary.LittleEndian.Uint64(ends[endSize:])
	dst = append(dst, make([]byte, end-start)...)
	_, err := b.strings.ReadAt(dst[len(dst)-int(end-start):], int64(start))
	b.used.Set(number)
	return dst, err
}

// A rowReader reads a sheet with its strings in their places.
type rowReader struct {
	*workbook
	in             *bufio.Reader
	buffer, unread []byte
	fault          error
}

func (r *rowReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		text, err := r.in.ReadSlice(sharedMark[0])
		r.buffer = append(r.buffer[:0], text...)
		if err == nil {
			r.replaceMark()
		} else if len(text) == 0 {
			return 0, err
		}
		r.unread = r.buffer
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// replaceMark puts a string in the place of the mark with which the buffer ends.
func (r *rowReader) replaceMark() {
	written, _ := r.in.ReadString(sharedMark[0]) // the marks come in pairs
	number, err := strconv.ParseUint(strings.Trim(written, sharedMark+" "), 10, 32)
	r.buffer = r.buffer[:len(r.buffer)-len(sharedMark)]
	if err != nil {
		err = errNoString
	} else {
		r.buffer, err = r.appendString(r.buffer, uint(number))
	}
	r.fault = cmp.Or(r.fault, err)
}
