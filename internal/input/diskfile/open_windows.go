package diskfile

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// Open opens a file to read it, and does not keep others from writing, renaming or removing it.
// os.Open would fail on a log that its writer may rename, and would make a rotation fail during the scan.
func Open(path string) (*os.File, error) {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := windows.UTF16PtrFromString(path)
	var handle windows.Handle
	if err == nil {
		handle, err = windows.CreateFile(name, windows.GENERIC_READ, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}
