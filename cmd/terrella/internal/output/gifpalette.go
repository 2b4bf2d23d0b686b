package output

import (
	"context"
	"image"

	"github.com/terrella/terrella/cmd/terrella/internal/output/palette"
)

// paletteFrames is how many frames a palette is made from: one for every 22.5 degrees of a full turn.
const paletteFrames = 16

// choosePalette looks at the whole run, whatever part of it is being written, so that all parts get the same colours.
func choosePalette(ctx context.Context, c clip) (*palette.Palette, error) {
	census := palette.NewCensus(c.opaque)
	c.area, c.progress = c.whole, nil
	count := func(frame int) error {
		c.first, c.end = frame, frame+1
		return c.stream(ctx, c.stripRows(encodeBytes), nil, func(s *strip) error {
			census.Add(&s.NRGBA)
			// Wherever a background shows at all, it shows in a corner.
			r := c.area
			for _, p := range []image.Point{r.Min, {r.Max.X - 1, r.Min.Y}, {r.Min.X, r.Max.Y - 1}, {r.Max.X - 1, r.Max.Y - 1}} {
				if frame == 0 && p.In(s.Rect) {
					census.Pin(s.NRGBAAt(p.X, p.Y))
				}
			}
			return nil
		})
	}
	samples := min(c.frames, paletteFrames)
	for i := range samples {
		if err := count(i * c.frames / samples); err != nil {
			return nil, err
		}
	}
	// While every colour fits, it is worth making sure that none is hiding in another frame.
	for frame := 0; frame < c.frames && samples < c.frames && census.Fits(); frame++ {
		if err := count(frame); err != nil {
			return nil, err
		}
	}
	return census.Palette(), nil
}
