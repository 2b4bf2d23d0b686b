// Package output writes pictures, animations and sprite sheets. It pulls pixels through a callback, a strip at
// a time, so that drawing overlaps encoding and memory depends on neither the height nor the number of frames.
package output

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"golang.org/x/term"
)

const (
	stdoutPath = "-"
	// maxNumberedFiles bounds the time that Check spends looking at their names.
	maxNumberedFiles = 1_000_000
)

// A Job says what to write, and where.
type Job struct {
	Path   string    // a file, a pattern such as f%04d.png, or "-"
	Stdout io.Writer // where "-" goes
	Format Format    // zero: by Path's extension

	Area image.Rectangle // the part of each frame to write, in frame pixels
	// Whole is the uncropped frame; empty means Area. A GIF's palette is made from all of it, so that a crop
	// has the whole run's colours. Nothing else is drawn outside Area.
	Whole image.Rectangle

	First, End int // frames First to End-1, keeping their numbers
	Frames     int // of the whole run, of which First:End may be a part
	FPS        float64
	Opaque     bool // every pixel will have alpha 255

	SheetColumns int // above 0, all frames go into one picture
	Padding      int // pixels between a sheet's cells

	Inputs   []string  // files that no output may replace, by any name or link
	Progress io.Writer // a terminal for the progress bar, or nil

	literal bool // Path is never a pattern
}

// Draw fills dst with the straight-alpha sRGB pixels of that frame within dst.Rect. Its stride may be longer than
// a row, and it holds old pixels. Calls never overlap, but may come in any order, on any goroutine, and repeat.
type Draw func(frame int, dst *image.NRGBA) error

// Check refuses all that can be refused before anything is drawn. It writes nothing.
func (j Job) Check() error {
	format, err := j.encoding()
	if err != nil {
		return err
	}
	for _, check := range []func(Format) error{j.checkFrames, j.checkSheet, j.checkPixels} {
		if err := check(format); err != nil {
			return err
		}
	}
	if err := j.checkPaths(); err != nil {
		return err
	}
	if format.isVideo() {
		_, err = findFFmpeg(format)
	}
	return err
}

// encoding is the format to write, given that several frames to one PNG make an APNG.
func (j Job) encoding() (format Format, err error) {
	if format = j.Format; format == 0 {
		format, err = FormatOf(j.Path)
	}
	if format == PNG && j.framesPerFile() > 1 {
		format = APNG
	}
	return format, err
}

func (j Job) framesPerFile() int {
	if _, numbered := j.numbering(); numbered || j.isSheet() {
		return 1
	}
	return j.End - j.First
}

func (j Job) isSheet() bool { return j.SheetColumns != 0 }

func (j Job) checkFrames(format Format) error {
	t := formats[format]
	_, numbered := j.numbering()
	switch {
	case j.Frames < 1:
		return fmt.Errorf("--frames is %d; give 1 or more", j.Frames)
	case j.First < 0 || j.First >= j.End || j.End > j.Frames:
		return fmt.Errorf("--frame-range %d:%d is empty or outside the run; give A:B with 0 <= A < B <= %d", j.First, j.End, j.Frames)
	case numbered && t.animated:
		return fmt.Errorf("%q asks for numbered stills, but %s is an animation; drop the number or use png", j.Path, format)
	case numbered && j.End-j.First > maxNumberedFiles:
		return fmt.Errorf("%q asks for over %d files; lower --frames or give a --frame-range", j.Path, maxNumberedFiles)
	case !t.animated && format != RGBA && j.framesPerFile() > 1:
		return fmt.Errorf("%s cannot hold %d frames, as %s is a still; number the files (f%%04d.%[3]s), or use --sheet, gif, apng, mp4 or webm",
			describe(j.Path), j.framesPerFile(), format)
	case t.animated && !(j.FPS >= t.minFPS && j.FPS <= t.maxFPS):
		return fmt.Errorf("--fps is %g, outside the %g to %g that %s can play; choose a rate in that range", j.FPS, t.minFPS, t.maxFPS, format)
	}
	return nil
}

func (j Job) checkSheet(format Format) error {
	_, numbered := j.numbering()
	switch {
	case j.SheetColumns < 0:
		return fmt.Errorf("--sheet is %d; give 1 or more columns", j.SheetColumns)
	case j.Padding < 0 || j.Padding > maxSide:
		return fmt.Errorf("--padding is %d; give 0 to %d pixels", j.Padding, maxSide)
	case !j.isSheet():
		if j.Padding != 0 {
			return errors.New("--padding goes between the cells of a sheet; add --sheet or drop it")
		}
	case formats[format].animated:
		return fmt.Errorf("--sheet makes one still picture, but %s is an animation; use png, jpeg, webp or tiff", format)
	case numbered:
		return fmt.Errorf("--sheet makes one picture, but %q asks for numbered stills; drop the number", j.Path)
	case j.End-j.First > maxNumberedFiles:
		return fmt.Errorf("--sheet cannot hold over %d frames; lower --frames", maxNumberedFiles)
	case atlasPath(j.Path) == j.Path:
		return fmt.Errorf("%q is the name that the sheet's atlas takes; end the sheet's in .%s", j.Path, format)
	}
	return nil
}

func (j Job) checkPixels(format Format) error {
	size, remedy := j.Area.Size(), "use a smaller --size or a --crop"
	if j.isSheet() {
		size, remedy = j.sheet().size(), "change --sheet, or use fewer --frames or a smaller --size"
	}
	switch limit := formats[format].maxSide; {
	case j.Area.Empty():
		return fmt.Errorf("%s would have no pixels; check --size and --crop", describe(j.Path))
	case max(size.X, size.Y) > limit:
		return fmt.Errorf("%s would be %dx%d, past %s's limit of %d pixels a side; %s", describe(j.Path), size.X, size.Y, format, limit, remedy)
	case !j.Opaque && (format == JPEG || format == MP4):
		return fmt.Errorf("%s cannot be transparent, as %s has no alpha; give --background a colour, or use png or webm", describe(j.Path), format)
	}
	return nil
}

func (j Job) checkPaths() error {
	if j.Path == stdoutPath {
		if f, ok := j.Stdout.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
			return errors.New("-o - would send a picture's bytes to the terminal; pipe them into a program or name a file")
		}
		return nil
	}
	if names, numbered := j.numbering(); numbered {
		for frame := j.First; frame < j.End; frame++ {
			if err := j.checkPath(names.path(frame)); err != nil {
				return err
			}
		}
		return nil
	}
	if err := j.checkPath(j.Path); err != nil || !j.hasAtlas() {
		return err
	}
	return j.checkPath(atlasPath(j.Path))
}

func (j Job) checkPath(path string) error {
	place, err := locate(path)
	if err != nil || place.existing == nil {
		return err
	}
	for _, input := range j.Inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, place.existing) {
			return fmt.Errorf("writing %q would replace the input %q; choose another name with -o", path, input)
		}
	}
	return nil
}
