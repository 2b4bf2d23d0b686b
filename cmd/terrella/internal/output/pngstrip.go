package output

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/flate"
)

// PNG's filter types. Paeth would save 3% of a globe's file, and cannot be done a word at a time.
const (
	filterSub = 1
	filterUp  = 2
)

// Deflate's levels. On a textured globe the quick one comes to about 1.2 times the size that image/png gives. On
// smooth shading and repeating patterns it comes to 1.35 or more, so such strips are deflated again, harder.
const (
	quickLevel    = 1
	carefulLevel  = 4
	thoroughLevel = 7 // six times slower than quickLevel, but for long runs

	// A strip is texture if its words that are not zero take more than this at quickLevel. The Earth and the Moon
	// take 3 to 4.9 bytes; Neptune, a white ball and a checkerboard take 1.4 to 2.5.
	textureBytesPerWord = 2.75
	// zerosRatio is about how much quickLevel shrinks the rest.
	zerosRatio = 200
	// A strip is mostly long runs if quickLevel shrinks it by more than this.
	longRunsRatio = 16
)

// A stripDeflater holds the working memory for one strip at a time.
type stripDeflater struct {
	lines   []byte
	writers [thoroughLevel + 1]*flate.Writer // by level, made when first needed
}

var spareDeflaters = sync.Pool{New: func() any { return new(stripDeflater) }}

// deflateStrip filters and compresses a strip with no reference to any other, and ends on a whole byte.
func deflateStrip(s *strip, channels int) {
	d := spareDeflaters.Get().(*stripDeflater)
	defer spareDeflaters.Put(d)
	d.filter(s, channels)
	var busyWords int
	s.checksum, busyWords = survey(d.lines)
	s.code = d.deflate(s.code, quickLevel)
	switch {
	case float64(len(s.code)-len(d.lines)/zerosRatio) > textureBytesPerWord*float64(busyWords):
	case len(s.code)*longRunsRatio < len(d.lines):
		s.code = d.deflate(s.code, thoroughLevel)
	default:
		s.code = d.deflate(s.code, carefulLevel)
	}
}

func (d *stripDeflater) filter(s *strip, channels int) {
	length := 1 + channels*s.Rect.Dx()
	d.lines = resize(d.lines, length*s.Rect.Dy())
	for i := range s.Rect.Dy() {
		line, row := d.lines[i*length:][:length], packRow(s.row(i), channels)
		if i == 0 { // the row above is another strip's
			line[0] = filterSub
			subtractLeft(line[1:], row, channels)
		} else {
			line[0] = filterUp
			subtract(line[1:], row, s.row(i-1))
		}
	}
}

// deflate compresses the filtered lines into spare's storage. Only a bad level or a failed write could be an error.
func (d *stripDeflater) deflate(spare []byte, level int) []byte {
	code := bytes.NewBuffer(spare[:0])
	if d.writers[level] == nil {
		d.writers[level], _ = flate.NewWriter(code, level)
	}
	z := d.writers[level]
	z.Reset(code)
	_, _ = z.Write(d.lines)
	_ = z.Flush()
	return code.Bytes()
}
