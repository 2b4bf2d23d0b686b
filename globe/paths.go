package globe

import (
	"errors"
	"fmt"
	"image/color"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/keys"
	"github.com/terrella/terrella/internal/typed"
	"github.com/terrella/terrella/scene/body"
)

// A pathOrWord is a value that names a file, unless it is one of its key's own words. A file of such a name is ./NAME.
type pathOrWord interface{ isFile() bool }

const none, alpha, plain = "none", "alpha", "plain"

// Map is a picture's file or URL, a template of tiles, the name of a built-in body, or "plain", which is white.
type Map string

func (m Map) isFile() bool {
	return m != "" && m != plain && new(body.Body).UnmarshalText([]byte(m)) != nil
}

// UnmarshalText refuses empty text.
func (m *Map) UnmarshalText(text []byte) error { return readPath(m, text) }

// File is a path, a URL where it names a picture, or "none", which drops a built-in map.
type File string

func (f File) isFile() bool { return f != "" && f != none }

// UnmarshalText refuses empty text.
func (f *File) UnmarshalText(text []byte) error {
	if *f = File(text); *f == "" {
		return errors.New("the file name is empty; give a file, or none")
	}
	return nil
}

// Water is a File, or "alpha" for the map's own.
type Water File

func (w Water) isFile() bool { return File(w).isFile() && w != alpha }

// UnmarshalText refuses empty text.
func (w *Water) UnmarshalText(text []byte) error { return (*File)(w).UnmarshalText(text) }

// file is the water's own.
func (w Water) file() File {
	if w == alpha {
		return none
	}
	return File(w)
}

// Clouds is a File, or "earth" for the built-in ones where they would otherwise be left out.
type Clouds File

const earthsClouds Clouds = "earth"

func (c Clouds) isFile() bool { return File(c).isFile() && c != earthsClouds }

// UnmarshalText refuses empty text.
func (c *Clouds) UnmarshalText(text []byte) error { return (*File)(c).UnmarshalText(text) }

// file is the clouds' own.
func (c Clouds) file() File {
	if c == earthsClouds {
		return none
	}
	return File(c)
}

// Palette is a file of colours, or how many of the best to choose.
type Palette string

func (p Palette) best() (n int, isNumber bool) {
	n, err := strconv.Atoi(typed.Text(string(p)))
	return n, err == nil
}

func (p Palette) isFile() bool {
	_, isNumber := p.best()
	return p != "" && !isNumber
}

// UnmarshalText refuses empty text.
func (p *Palette) UnmarshalText(text []byte) error { return readPath(p, text) }

// Background is a Colour that is solid or clear, or a picture's file.
type Background string

func (b Background) isFile() bool { return b != "" && new(Colour).UnmarshalText([]byte(b)) != nil }

// UnmarshalText refuses empty text, and a colour that is neither solid nor clear.
func (b *Background) UnmarshalText(text []byte) error {
	if *b = Background(text); b.colour().A%255 != 0 {
		return fmt.Errorf("%q is translucent; give a solid colour, or transparent", text)
	}
	return readPath(b, text)
}

// colour is black behind a picture.
func (b Background) colour() color.NRGBA {
	if b.isFile() {
		return color.NRGBA{A: 255}
	}
	return Colour(b).value()
}

func readPath[T ~string](path *T, text []byte) error {
	if *path = T(text); len(text) == 0 {
		return typed.ErrEmpty
	}
	return nil
}

// files goes through the values that name a file.
func (d *Description) files() iter.Seq[keys.Leaf] {
	return func(yield func(keys.Leaf) bool) {
		for leaf := range keys.Leaves(d) {
			if path, ok := leaf.Interface().(pathOrWord); ok && path.isFile() && !yield(leaf) {
				return
			}
		}
	}
}

// Paths lists the files that the description reads, and the scene file that it came from.
func (d *Description) Paths() (paths []string) {
	for file := range d.files() {
		paths = append(append(paths, file.String()), numbered(d.Files, file.String())...)
	}
	if d.origin != nil {
		paths = append(paths, d.origin.file)
	}
	return paths
}

// withPaths returns a copy in which each relative path has been changed.
func (d *Description) withPaths(change func(path string) string) *Description {
	changed := keys.Clone(d)
	for file := range changed.files() {
		if filepath.IsAbs(file.String()) || address.HasScheme(file.String()) {
			continue
		}
		file.SetString(change(file.String()))
		if !file.Interface().(pathOrWord).isFile() || strings.HasPrefix(file.String(), "-") {
			file.SetString("./" + file.String())
		}
	}
	return changed
}
