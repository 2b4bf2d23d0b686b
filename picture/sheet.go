package picture

import (
	"cmp"
	"image"
	"slices"

	"github.com/terrella/terrella/picture/internal/encode"
)

// A sheet lays frames out in rows, with padding between the cells and none around them.
type sheet struct {
	cell                    image.Point // a frame's size
	cells, columns, padding int
}

func (j Job) sheet() sheet {
	cells := j.End - j.First
	return sheet{cell: j.Area.Size(), cells: cells, columns: min(j.SheetColumns, cells), padding: j.Padding}
}

// pitch is the step from one cell to the next, across and down.
func (s sheet) pitch() image.Point { return s.cell.Add(image.Pt(s.padding, s.padding)) }

func (s sheet) size() image.Point {
	rows := (s.cells + s.columns - 1) / s.columns
	return image.Pt(s.columns*s.pitch().X-s.padding, rows*s.pitch().Y-s.padding)
}

func (s sheet) gapless() bool { return s.size().X*s.size().Y == s.cells*s.cell.X*s.cell.Y }

// bounds is where the i-th cell lies on the sheet.
func (s sheet) bounds(i int) image.Rectangle {
	return image.Rectangle{Max: s.cell}.Add(image.Pt(i%s.columns*s.pitch().X, i/s.columns*s.pitch().Y))
}

// of returns the still that shows all of a clip's frames. Padding and unused cells are transparent black.
func (s sheet) of(c encode.Clip) encode.Clip {
	area := image.Rectangle{Max: s.size()}
	band := new(image.NRGBA)
	start := func(_ int, dst *image.NRGBA) (func() error, error) {
		for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y = band.Rect.Max.Y {
			if rect := s.bandAt(y); rect != band.Rect {
				bytes := 4 * rect.Dx() * rect.Dy()
				*band = image.NRGBA{Pix: slices.Grow(band.Pix[:0], bytes)[:bytes], Stride: 4 * rect.Dx(), Rect: rect}
				if err := s.draw(band, c); err != nil {
					return nil, err
				}
			}
			encode.CopyPixels(dst, band)
		}
		return nil, nil
	}
	return encode.Clip{Start: start, Area: area, Whole: area, End: 1, Frames: 1, Opaque: c.Opaque && s.gapless(), DPI: c.DPI, Palette: c.Palette}
}

// bandAt is the rows that are drawn together with one. They are its whole row of cells if that is not too large, since each part
// of a frame has to be set up afresh.
func (s sheet) bandAt(y int) image.Rectangle {
	const bandBytes = 32 << 20
	width, pitch := s.size().X, s.pitch().Y
	rows := max(bandBytes/(4*width), 1)
	top := y - y%pitch%rows
	return image.Rect(0, top, width, min(top+rows, y-y%pitch+pitch))
}

// draw fills a band.
func (s sheet) draw(band *image.NRGBA, c encode.Clip) (err error) {
	clear(band.Pix)
	first := band.Rect.Min.Y / s.pitch().Y * s.columns
	end := min(first+s.columns, s.cells)
	for ; first < end && s.bounds(first).Overlaps(band.Rect) && err == nil; first += encode.StartedFrames {
		var started []func() error
		for i := first; i < min(first+encode.StartedFrames, end) && err == nil; i++ {
			part := band.SubImage(s.bounds(i)).(*image.NRGBA)
			part.Rect = part.Rect.Sub(s.bounds(i).Min).Add(c.Area.Min)
			var finish func() error
			if finish, err = c.Start(c.First+i, part); finish != nil && err == nil {
				started = append(started, finish)
			}
		}
		for _, finish := range started {
			err = cmp.Or(err, finish())
		}
	}
	return err
}
