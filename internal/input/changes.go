package input

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/diff"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/stamp"
)

// DiffConfig says that each text is a diff, of which the added lines are scanned.
type DiffConfig struct {
	// Since and Until keep the commits from the one time on, and before the other. A zero time is no bound.
	Since, Until time.Time
}

// keeps a commit whose time is not known, since nothing shows that it is not wanted.
func (c *DiffConfig) keeps(t time.Time) bool {
	return t.IsZero() || !t.Before(c.Since) && (c.Until.IsZero() || t.Before(c.Until))
}

// readDiff reads the changed files in a layer's text, each as a text of its own.
func (u *unitReader) readDiff(l *layer, text io.Reader) {
	config, input := &u.source.config, u.input
	u.put(Chunk{Source: l.name, First: true, Small: true}) // it is the input, whose size they add to
	changes := diff.NewReader(text)
	buffer := make([]byte, diskfile.SmallSize)
	for !u.stopped {
		file, err := changes.Next()
		if err == nil && config.Diff.keeps(file.Commit.Time) && config.Files.AdmitsChanged(file.Path) {
			u.input, u.change = file.Path, changeOf(file.Commit)
			err = u.readChanged(l, &file, changes, buffer)
			u.input, u.change = input, chunk.Change{}
		}
		if err != nil {
			if !readerr.IsCleanEOF(err) {
				u.report(l.name, chunk.NotOpened, err)
			}
			return
		}
	}
}

func changeOf(commit diff.Commit) chunk.Change {
	if commit.Time.IsZero() {
		return chunk.Change{IsInDiff: true, Time: stamp.None}
	}
	return chunk.Change{IsInDiff: true, Time: stamp.Of(commit.Time)}
}

// readChanged reads a file's added lines. It returns an error of the diff's that has been reported.
func (u *unitReader) readChanged(l *layer, file *diff.File, added io.Reader, buffer []byte) error {
	name := file.Path
	if file.Commit.ID != "" {
		name = file.Commit.ID + ":" + name // as git show takes it
	}
	size, err := io.ReadFull(added, buffer)
	text := buffer[:size]
	if !file.IsNew && size > 0 && isOpaque(file.Path, text) { // which only the whole file could be read as
		file.Unshown = diff.Binary
	}
	if file.Unshown != "" {
		if !holdsNoText(file.Path) {
			u.report(name, chunk.NotOpened, readerr.PartialFormat(file.Unshown))
		}
		return nil
	}
	isSmall := err == io.EOF || err == io.ErrUnexpectedEOF // ReadFull's own, and not a failure that wraps one
	if isSmall && size == 0 {
		return nil
	}
	if isSmall && (!file.IsNew || u.isPlainText(text, "")) {
		u.source.chunker.NewCutter(chunk.Text{Name: name, Small: true}, u.put).CutCopy(text)
		return nil
	}
	changed := l.child(decodedStream, "", io.MultiReader(bytes.NewReader(text), added))
	changed.name, changed.isChanged, changed.isExcerpt = name, true, !file.IsNew
	u.readContent(changed)
	if readerr.IsCleanEOF(changed.end) {
		return nil
	}
	return changed.end
}

// isOpaque reports whether some lines are of a binary file. git shows those under --text, and takes some PDFs for text.
func isOpaque(name string, lines []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".pdf" || extension == ".ai" || bytes.IndexByte(lines, 0) >= 0 || !utf8.Valid(lines) && magic.HasControl(lines)
}

// textlessExtensions are those of images, fonts, sound and video.
var textlessExtensions = strings.Fields(`png apng jpg jpeg gif bmp ico cur icns webp avif heic heif jxl tif tiff psd xcf tga dds exr
	ttf otf ttc woff woff2 eot pfb mp3 wav ogg oga opus flac aac m4a aif aiff mid midi mp4 m4v mov avi mkv webm ogv mpg mpeg wmv flv`)

// holdsNoText judges a file by its name, which is all that a diff has of a binary one.
func holdsNoText(name string) bool {
	return slices.Contains(textlessExtensions, strings.TrimPrefix(strings.ToLower(path.Ext(name)), "."))
}
