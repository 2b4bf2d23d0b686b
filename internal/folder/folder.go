// Package folder opens users' files, either on the disk or confined to an fs.FS.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/terrella/terrella/internal/address"
)

// ErrOutside is for a name that is absolute, or that climbs out of the files.
var ErrOutside = errors.New("is outside the folder that may be read")

// Open opens a file among files, or on the disk if that is nil.
func Open(files fs.FS, name string) (fs.File, error) {
	if files == nil {
		file, err := os.Open(name)
		if err != nil {
			return nil, err // and not a nil *os.File
		}
		return file, nil
	}
	inside, err := within(name)
	if err != nil {
		return nil, err
	}
	return files.Open(inside)
}

// Stat is to os.Stat as Open is to os.Open.
func Stat(files fs.FS, name string) (fs.FileInfo, error) {
	if files == nil {
		return os.Stat(name)
	}
	inside, err := within(name)
	if err != nil {
		return nil, err
	}
	return fs.Stat(files, inside)
}

// List is to os.ReadDir as Open is to os.Open.
func List(files fs.FS, name string) ([]fs.DirEntry, error) {
	if files == nil {
		return os.ReadDir(name)
	}
	inside, err := within(name)
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(files, inside)
}

// Explain gives the cause and the remedy, without the name, of a failure to reach a file. It returns other errors as they are.
func Explain(name string, err error) error {
	failed, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err
	case address.IsURL(name):
		return errors.New("is a URL, which is not read here; download the file")
	case address.HasScheme(name):
		return errors.New("is a URL that does not start with http:// or https://; correct it, or download the file")
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; make the file readable", failed.Err)
	}
	return fmt.Errorf("%w; check the name and the folder", failed.Err)
}

func within(name string) (string, error) {
	inside := path.Clean(filepath.ToSlash(name))
	if !fs.ValidPath(inside) {
		return "", &fs.PathError{Op: "open", Path: name, Err: ErrOutside}
	}
	return inside, nil
}
