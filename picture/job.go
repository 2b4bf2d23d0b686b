package picture

import (
	"cmp"
	"image"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/terrella/terrella/internal/machine"
	"github.com/terrella/terrella/internal/memory"
	"github.com/terrella/terrella/picture/internal/ffmpeg"
	"github.com/terrella/terrella/picture/internal/outfile"
)

const (
	// maxNumberedFiles bounds the time that Check spends looking at their names.
	maxNumberedFiles = 1_000_000
	// maxDPI is the most that a JPEG can say.
	maxDPI = 65535
)

// A Job says what to write, and where. Only Path and Area must be set.
type Job struct {
	Path   string    // a file, a pattern such as f%04d.png, or "-"
	Stdout io.Writer // where "-" goes; nil is os.Stdout
	Format Format    // zero: by Path's extension

	Area image.Rectangle // the part of each frame to write, in frame pixels
	// Whole is the uncropped frame; empty means Area. A palette's best colours are chosen from all of it, so that
	// a crop has the whole run's. Nothing else is drawn outside Area.
	Whole image.Rectangle

	Frames     int     // in the whole run; 0 is 1
	First, End int     // write only frames First to End-1, which keep their numbers; both 0 is all
	FPS        float64 // 0 is the format's default
	Opaque     bool    // every pixel will have alpha 255

	Palette Palette // for any format but JPEG and video
	DPI     int     // pixels to the inch, for PNG, JPEG and TIFF; 0 writes none

	SheetColumns int // above 0, all frames go into one picture
	Padding      int // pixels between a sheet's cells

	Inputs   []string  // files that no output may replace, by any name or link
	Progress io.Writer // a terminal for the progress bar, or nil

	literal bool // Path is never a pattern
}

// Draw fills dst with the straight-alpha sRGB pixels of that frame within dst.Rect. Its stride may be longer than
// a row, and it holds old pixels. Calls never overlap, but may come in any order, on any goroutine, and repeat.
type Draw func(frame int, dst *image.NRGBA) error

// Start is a Draw that need not wait: dst has its pixels when finish returns, or at once if finish is nil. Calls of both
// never overlap, but other strips are started before one is finished. Each is finished once, even after an error.
type Start func(frame int, dst *image.NRGBA) (finish func() error, err error)

// Then returns a Start that also hands each part of a frame to retouch, once it has its pixels.
func (start Start) Then(retouch func(frame int, dst *image.NRGBA)) Start {
	return func(frame int, dst *image.NRGBA) (func() error, error) {
		finish, err := start(frame, dst)
		if err != nil {
			return nil, err
		}
		if finish == nil {
			retouch(frame, dst)
			return nil, nil
		}
		return func() error {
			err := finish()
			if err == nil {
				retouch(frame, dst)
			}
			return err
		}, nil
	}
}

// Check refuses all that can be refused before anything is drawn. It writes nothing.
func (j Job) Check() error {
	j = j.withDefaults()
	format, err := j.encoding()
	if err != nil {
		return err
	}
	for _, check := range []func(Format) error{j.checkFrames, j.checkSheet, j.checkPixels, j.checkDPI, j.checkPalette} {
		if err := check(format); err != nil {
			return err
		}
	}
	if err := j.checkPaths(); err != nil {
		return err
	}
	return j.checkMachine(format)
}

func (j Job) checkMachine(format Format) error {
	if format.isVideo() && !ffmpeg.Installed() {
		return machine.Unavailable("%s needs ffmpeg, which is not on the PATH; install it, or use gif, apng or numbered stills", format)
	}
	size := j.size()
	if err := memory.Check(formats[format].heldBytes * int64(size.X) * int64(size.Y)); err != nil {
		return machine.Unavailable("%s at %dx%d %w; make it smaller, or use png, jpeg or tiff, which are written in strips", format, size.X, size.Y, err)
	}
	return nil
}

// size is that of a picture in the file.
func (j Job) size() image.Point {
	if j.isSheet() {
		return j.sheet().size()
	}
	return j.Area.Size()
}

// pictures counts those in all the job's files.
func (j Job) pictures() int {
	if j.isSheet() {
		return 1
	}
	return j.End - j.First
}

// withDefaults fills in the fields that were left at zero.
func (j Job) withDefaults() Job {
	j.Frames = cmp.Or(j.Frames, 1)
	if j.First == 0 && j.End == 0 {
		j.End = j.Frames
	}
	if format, err := j.encoding(); err == nil {
		j.FPS = cmp.Or(j.FPS, format.DefaultFPS())
	}
	if j.Stdout == nil {
		j.Stdout = os.Stdout
	}
	return j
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

// Plays reports whether the job writes an animation, and so has a use for FPS.
func (j Job) Plays() bool {
	j.First, j.End = 0, j.Frames
	format, _ := j.encoding() // Check reports a bad name
	return formats[format].animated
}

// HoldsFrames reports whether the job's format and name leave room for more than one frame.
func (j Job) HoldsFrames() bool {
	j.First, j.End = 0, 2
	format, _ := j.encoding()
	return formats[format].animated || format == RGBA || j.framesPerFile() == 1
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
		return refuse("%s is %d; give 1 or more", framesField, j.Frames)
	case j.First < 0 || j.First >= j.End || j.End > j.Frames:
		return refuse("%s %d:%d is empty or outside the run; give A:B with 0 <= A < B <= %d", rangeField, j.First, j.End, j.Frames)
	case numbered && t.animated:
		return refuse("%q asks for numbered stills, but %s is an animation; drop the number or use png", j.Path, format)
	case numbered && j.End-j.First > maxNumberedFiles:
		return refuse("%q asks for over %d files; lower %s or give a %s", j.Path, maxNumberedFiles, framesField, rangeField)
	case !t.animated && format != RGBA && j.framesPerFile() > 1:
		return refuse("%s cannot hold %d frames, as %s is a still; number the files (f%%04d.%[3]s), or use %s, gif, apng, mp4 or webm",
			outfile.Describe(j.Path), j.framesPerFile(), format, sheetField)
	case t.animated && !(j.FPS >= t.minFPS && j.FPS <= t.maxFPS):
		return refuse("%s is %g, outside the %g to %g that %s can play; choose a rate in that range", fpsField, j.FPS, t.minFPS, t.maxFPS, format)
	}
	return nil
}

func (j Job) checkSheet(format Format) error {
	_, numbered := j.numbering()
	switch {
	case j.SheetColumns < 0:
		return refuse("%s is %d; give 1 or more columns", sheetField, j.SheetColumns)
	case j.Padding < 0 || j.Padding > maxSide:
		return refuse("%s is %d; give 0 to %d pixels", paddingField, j.Padding, maxSide)
	case !j.isSheet():
		if j.Padding != 0 {
			return refuse("%s goes between the cells of a sheet; add %s or drop it", paddingField, sheetField)
		}
	case formats[format].animated:
		return refuse("%s makes one still picture, but %s is an animation; use png, jpeg, webp or tiff", sheetField, format)
	case numbered:
		return refuse("%s makes one picture, but %q asks for numbered stills; drop the number", sheetField, j.Path)
	case j.End-j.First > maxNumberedFiles:
		return refuse("a sheet cannot hold over %d frames; lower %s", maxNumberedFiles, framesField)
	case atlasPath(j.Path) == j.Path:
		return refuse("%q is the name that the sheet's atlas takes; end the sheet's in .%s", j.Path, format)
	}
	return nil
}

func (j Job) checkPixels(format Format) error {
	size := j.size()
	switch limit := formats[format].maxSide; {
	case j.Area.Empty():
		return refuse("%s would have no pixels; check %s", outfile.Describe(j.Path), areaField)
	case max(size.X, size.Y) > limit && j.isSheet():
		return refuse("%s would be %dx%d, past %s's limit of %d pixels a side; change %s, or use fewer %s or a smaller %s",
			outfile.Describe(j.Path), size.X, size.Y, format, limit, sheetField, framesField, areaField)
	case max(size.X, size.Y) > limit:
		return refuse("%s would be %dx%d, past %s's limit of %d pixels a side; use a smaller %s",
			outfile.Describe(j.Path), size.X, size.Y, format, limit, areaField)
	case !j.Opaque && (format == JPEG || format == MP4):
		return refuse("%s cannot be transparent, as %s has no alpha; use png or webm, or a solid colour with %s",
			outfile.Describe(j.Path), format, opaqueField)
	}
	return nil
}

func (j Job) checkDPI(format Format) error {
	switch {
	case j.DPI < 0 || j.DPI > maxDPI:
		return refuse("%s is %d; give 1 to %d pixels to the inch", dpiField, j.DPI, maxDPI)
	case j.DPI != 0 && !formats[format].hasDPI:
		return refuse("%s has no place for %s; use png, jpeg or tiff, or drop it", format, dpiField)
	}
	return nil
}

func (j Job) checkPaths() error {
	if j.Path == "" {
		return refuse("the output has no name; give one with %s", pathField)
	}
	if j.Path == outfile.Stdout {
		if f, ok := j.Stdout.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
			return refuse("%s - would send a picture's bytes to the terminal; pipe them into a program or name a file", pathField)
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
	return cmp.Or(j.checkPath(atlasPath(j.Path)), j.checkAtlas())
}

func (j Job) checkPath(path string) error {
	place, err := outfile.Locate(path)
	if err != nil || place.Existing == nil {
		return err
	}
	for _, input := range j.Inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, place.Existing) {
			return refuse("writing %q would replace the input %q; choose another name with %s", path, input, pathField)
		}
	}
	return nil
}
