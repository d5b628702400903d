package input

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/pre"
)

// readThrough reads what a command makes of a layer.
func (u *unitReader) readThrough(l *layer, command *pre.Command) {
	file, discard, err := u.asFile(l, command.NeedsPath())
	if err != nil {
		u.report(l.name, chunk.NotOpened, err)
		return
	}
	defer discard()
	output, err := command.Start(u.source.ctx, file)
	if err != nil {
		u.report(l.name, chunk.NotOpened, err)
		return
	}
	defer output.Close()
	printed := l.child(decodedStream, "", output)
	u.readContent(printed)
	if u.stopped {
		return
	}
	// Whether the command has failed shows only at its end.
	if err := printed.drain(); err != nil {
		u.report(l.name, printed.count, err)
	}
	if warning := output.Warning(); warning != nil {
		u.report(l.name, chunk.NotOpened, warning)
	}
}

// asFile returns a file with a layer's bytes, which is a temporary one unless the layer is a file.
// Many commands must seek, and a command should not run on a member that then proves damaged.
func (u *unitReader) asFile(l *layer, needsPath bool) (file *os.File, discard func(), err error) {
	if l.path != "" {
		u.countStored(l.file.Size())
		file, err = diskfile.Open(l.path)
		return file, func() { _ = file.Close() }, err // nothing was written
	}
	file, err = os.CreateTemp("", "domscan-*"+harmlessExtension(l.fileName))
	if err != nil {
		return nil, nil, fmt.Errorf("--pre needs a temporary file: %w", err)
	}
	isRemoved := !needsPath && os.Remove(file.Name()) == nil // so that not even a signal leaves it behind
	discard = func() {
		_ = file.Close() // nothing of it is kept
		if !isRemoved {
			_ = os.Remove(file.Name())
		}
	}
	_, err = io.Copy(file, l)
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		discard()
		if !isOfLayer(err) {
			err = fmt.Errorf("--pre needs a temporary file: %w", err)
		}
	}
	return file, discard, err
}

// harmlessExtension returns a name's extension, by which some commands tell the format, if it is only letters and digits.
func harmlessExtension(name string) string {
	const longest, harmless = 16, ".abcdefghijklmnopqrstuvwxyz0123456789"
	extension := strings.ToLower(path.Ext(filepath.ToSlash(name)))
	if len(extension) > longest || strings.Trim(extension, harmless) != "" {
		return ""
	}
	return extension
}
