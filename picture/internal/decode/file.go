// Package decode reads picture files, told by their content.
package decode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"runtime/debug"
	"strconv"
	"strings"
	"unicode"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/folder"
	"github.com/terrella/terrella/internal/machine"
	"github.com/terrella/terrella/internal/memory"
	"github.com/terrella/terrella/picture/internal/colour"
	"github.com/terrella/terrella/picture/internal/geo"
	"github.com/terrella/terrella/picture/internal/raster"
	"github.com/terrella/terrella/picture/internal/remote"
	"github.com/terrella/terrella/scene"
)

// A File is a still or an animation. Its errors are one line that gives the file's name, the cause and the remedy.
type File struct {
	files  fs.FS // nil is the disk
	path   string
	handle fs.File
	data   *io.SectionReader
	format format
	content
	converter *colour.Converter
	cleared   func() image.Image // still with its voids transparent, if it has any
	extent    *scene.Extent      // of the upright picture, if the file says
	projected *geo.Place         // or nil; a place that is of use only if the picture is resampled
	unplaced  error              // why what the file says of its place is of no use
	edges     [4]float64         // if so: west, south, east and north, in the file's own units
}

// Read returns a file's first frame.
func Read(files fs.FS, path string) (image.Image, error) {
	f, err := Open(files, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Frame(0)
}

// Open decodes a still, or finds an animation's frames.
func Open(files fs.FS, path string) (*File, error) { return open(files, path, false) }

func open(files fs.FS, path string, asNumbers bool) (f *File, err error) {
	defer memory.Begin()() // files are opened side by side
	f = &File{files: files, path: path}
	if f.handle, err = folder.Open(files, path); err == nil {
		err = f.identify()
	}
	if asNumbers && f.format.name == "TIFF" {
		f.format.decode = decodeTIFFNumbers
	}
	if err == nil {
		err = f.decoding(f.start)
	}
	if err != nil || f.player == nil {
		f.Close()
	}
	if err != nil {
		return nil, f.named(err)
	}
	return f, nil
}

// Close lets go of the file, and may be called again.
func (f *File) Close() {
	if f.handle != nil {
		_ = f.handle.Close()
	}
}

// Len is the number of frames.
func (f *File) Len() int {
	if f.player == nil {
		return 1
	}
	return len(f.player.frames)
}

// FPS is an animation's mean rate, or 0.
func (f *File) FPS() float64 {
	if f.player == nil {
		return 0
	}
	seconds := 0.0
	for i := range f.Len() {
		seconds += f.Seconds(i)
	}
	return math.Round(1000*float64(f.Len())/seconds) / 1000
}

// Seconds is how long a browser shows a frame of an animation, or 0.
func (f *File) Seconds(i int) float64 {
	switch {
	case f.player == nil:
		return 0
	case f.player.frames[i].seconds < 0.011: // which browsers take for "as slow as old computers were"
		return 0.1
	}
	return f.player.frames[i].seconds
}

// Frame returns a frame, upright and in sRGB. Calls must not overlap.
func (f *File) Frame(i int) (image.Image, error) {
	if i < 0 || i >= f.Len() {
		return nil, f.named(fmt.Errorf("has no frame %d; its frames are 0 to %d", i, f.Len()-1))
	}
	img := f.still
	if f.player != nil {
		err := f.decoding(func() (err error) {
			img, err = f.player.show(i)
			img = f.turn.upright(img)
			return err
		})
		if err != nil {
			return nil, f.named(err)
		}
	}
	img = view{img, f.converter, f.heights, f.cleared, f.unplaced}.asImage()
	if f.extent != nil {
		return scene.Placed{Image: img, Extent: *f.extent}, nil
	}
	return img, nil
}

func (f *File) identify() error {
	info, err := f.handle.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return errors.New("is a folder; name a picture file inside it")
	}
	head, err := io.ReadAll(io.LimitReader(f.handle, headSize))
	if err != nil {
		return err
	}
	if f.format, err = identify(head); err != nil {
		return err
	}
	if anywhere, ok := f.handle.(io.ReaderAt); ok && info.Mode().IsRegular() {
		f.data = io.NewSectionReader(anywhere, 0, info.Size())
		return nil
	}
	// Decoders jump about, and a pipe cannot.
	held := bytes.NewBuffer(head)
	for more := int64(1 << 20); err == nil; more *= 2 {
		if err := memory.Check(2 * more); err != nil {
			return machine.Unavailable("is a pipe, and holding more of it %w; save it as a file", err)
		}
		_, err = io.CopyN(held, f.handle, more)
	}
	if f.data = inMemory(held.Bytes()); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func (f *File) start() (err error) {
	if f.content, err = f.format.decode(f.data); err != nil {
		return err
	}
	if f.Len() == 1 && f.player != nil {
		if f.still, err = f.player.show(0); err != nil {
			return err
		}
		f.player = nil
	}
	if f.locate(); f.voids.Any() {
		stored, voids, wraps := f.still, f.voids, f.wraps()
		f.cleared = func() image.Image { return voids.Clear(stored) }
		if f.grey || f.elevation {
			f.heights = func() image.Image { return voids.Fill(stored, wraps) }
		}
	}
	channels := 3
	if f.grey {
		channels = 1
	}
	f.converter = f.space.For(channels)
	if f.player == nil {
		f.still, f.data = f.turn.upright(f.still), nil
		f.heights, f.cleared = f.turn.uprightLater(f.heights), f.turn.uprightLater(f.cleared)
		if size := f.still.Bounds().Size(); size.X*size.Y > raster.Large {
			// A decoder's scratch can outweigh the picture, and the caller is about to allocate more.
			debug.FreeOSMemory()
		}
	}
	return nil
}

func (f *File) decoding(work func() error) error { return Attempt(f.format.name, f.data, work) }

// Attempt runs a decoder on a file of that format, and puts any failure into the user's terms.
func Attempt(format string, file *io.SectionReader, work func() error) error {
	err := func() (err error) {
		defer raster.Contain(&err)
		return work()
	}()
	switch {
	case err == nil, errors.As(err, new(raster.Refusal)), errors.Is(err, machine.ErrUnavailable), errors.As(err, new(*fs.PathError)),
		errors.As(err, new(remote.Failure)), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("this %s file is cut off after %d bytes; download or copy it again", format, file.Size())
	}
	return fmt.Errorf("this %s file is damaged (%w); download or export it again", format, err)
}

func (f *File) named(err error) error { return Named(f.path, err) }

// Named puts a file's name before an error, unless that is nil.
func Named(path string, err error) error {
	if err == nil {
		return nil
	}
	err = folder.Explain(path, err)
	if path = address.Shown(path); path == "" || strings.ContainsFunc(path, unicode.IsControl) {
		path = strconv.Quote(path)
	}
	return fmt.Errorf("%s: %w", path, err)
}
