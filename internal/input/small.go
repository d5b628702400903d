package input

import (
	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/embedded"
	"github.com/domscan/domscan/internal/input/office"
	"github.com/domscan/domscan/internal/input/partial"
	"github.com/domscan/domscan/internal/input/walk"
)

// In a source tree, system calls and hand-overs between goroutines cost more than the
// scan. So small files in a row make one Unit, and each is read in one go.

// A group ends once it has this many files or bytes.
const groupFiles, groupBytes = 32, 2 * diskfile.SmallSize

type fileGroup struct {
	files []walk.File
	bytes int64
}

// isSmall leaves out a file without a size, as those in /proc are.
func isSmall(file walk.File) bool {
	return isRegular(file) && file.Info.Size() > 0 && file.Info.Size() < diskfile.SmallSize
}

func isRegular(file walk.File) bool { return file.Info != nil && file.Info.Mode().IsRegular() }

func (g *fileGroup) add(file walk.File) {
	g.files = append(g.files, file)
	g.bytes += file.Info.Size()
}

func (g *fileGroup) isFull() bool { return len(g.files) == groupFiles || g.bytes >= groupBytes }

// yieldGroup yields the group's files, if there are any, and empties it. It reports whether to go on.
func (s *Source) yieldGroup(g *fileGroup, yield func(Unit) bool) bool {
	files := g.files
	*g = fileGroup{}
	return len(files) == 0 || yield(func(sink Sink) {
		for _, file := range files {
			u := s.newUnitReader(sink)
			if !u.readPlainText(file) {
				u.readPath(file)
			}
			if u.stopped {
				return
			}
		}
	})
}

// readPlainText reads a small file straight into its chunk. It reports false, and has
// put nothing, unless the file is UTF-8 text and all went well.
func (u *unitReader) readPlainText(file walk.File) bool {
	u.input = file.Path
	size := int(file.Info.Size())
	cutter := u.source.chunker.NewCutter(chunk.Text{Name: file.Path, Small: true}, u.put)
	return cutter.CutWhole(size, func(buffer []byte) bool {
		if !diskfile.ReadWhole(file.Path, size, buffer) || !u.isPlainText(buffer[:size], file.Path) {
			return false
		}
		u.countStored(int64(size))
		return true
	})
}

// isPlainText reports whether a whole file needs nothing but the scan.
func (u *unitReader) isPlainText(text []byte, fileName string) bool {
	tail := lastBytes(text, tailSize)
	return u.source.config.Encoding == nil && StartsAsPlainText(text, fileName) && !container.EndsInZip(tail) && !endsAsPDF(tail)
}

// StartsAsPlainText reports whether a file's first bytes are UTF-8 text, in which no line depends on how the file starts.
func StartsAsPlainText(start []byte, fileName string) bool {
	head, _ := headOf(start)
	encoding, _ := charset.Of(head, nil)
	hasParts := embedded.Detect(start[:min(len(start), maxHeadSize)], true) != nil
	needsMore := hasParts || office.IsFlat(fileName, head) || mayGoOnPacked(start) || isMedia(head) || partial.Detect(head) || detectPartial(head) != nil
	return encoding == nil && formatOf(&layer{fileName: fileName}, head).isText() && !needsMore
}
