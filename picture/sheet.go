package picture

import (
	"image"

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
	draw := func(dst *image.NRGBA) error {
		clear(dst.Pix)
		var started []func() error
		finishAll := func() (err error) {
			for ; len(started) > 0 && err == nil; started = started[1:] {
				err = started[0]()
			}
			return err
		}
		for i := dst.Rect.Min.Y / s.pitch().Y * s.columns; i < s.cells && s.bounds(i).Min.Y < dst.Rect.Max.Y; i++ {
			part := dst.SubImage(s.bounds(i)).(*image.NRGBA)
			if part.Rect.Empty() {
				continue
			}
			part.Rect = part.Rect.Sub(s.bounds(i).Min).Add(c.Area.Min)
			finish, err := c.Start(c.First+i, part)
			if finish != nil {
				started = append(started, finish)
			}
			if err == nil && len(started) == encode.StartedFrames {
				err = finishAll()
			}
			if err != nil {
				return err
			}
		}
		return finishAll()
	}
	start := func(_ int, dst *image.NRGBA) (func() error, error) { return nil, draw(dst) }
	return encode.Clip{Start: start, Area: area, Whole: area, End: 1, Frames: 1, Opaque: c.Opaque && s.gapless(), DPI: c.DPI, Palette: c.Palette}
}
