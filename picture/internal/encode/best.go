package encode

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/terrella/terrella/picture/internal/palette"
)

// sampledFrames are those that a palette is made from: one in each equal stretch of the run. Their places within
// the stretches vary with no period, or they could all fall at the same hour of a run of several days.
func sampledFrames(frames int) []int {
	const fewest, most = 16, 64 // the fewest is one for every 22.5 degrees of a full turn
	samples := make([]int, min(frames, max(fewest, frames/8), most))
	for i := range samples {
		start, end := i*frames/len(samples), (i+1)*frames/len(samples)
		_, place := math.Modf(float64(i*i) * math.Phi)
		samples[i] = start + int(place*float64(end-start))
	}
	return samples
}

// BestColours chooses up to n. It looks at the whole run, whatever part is being written, so that all parts agree.
func BestColours(ctx context.Context, c Clip, n int) ([]palette.Colour, error) {
	census := palette.NewCensus(n)
	c.Area, c.Progress = c.Whole, nil
	var corners []color.NRGBA
	sightings := map[color.NRGBA]int{}
	count := func(frames ...int) error {
		picked := c
		picked.First, picked.End = 0, len(frames)
		picked.Start = func(i int, dst *image.NRGBA) (func() error, error) { return c.Start(frames[i], dst) }
		return picked.stream(ctx, c.stripRows(encodeBytes), nil, func(s *strip) error {
			census.Add(&s.NRGBA)
			for _, p := range cornersOf(c.Area) {
				if p.In(s.Rect) {
					corners = append(corners, s.NRGBAAt(p.X, p.Y))
					sightings[s.NRGBAAt(p.X, p.Y)]++
				}
			}
			return nil
		})
	}
	samples := sampledFrames(c.Frames)
	if err := count(samples...); err != nil {
		return nil, err
	}
	// Shapes are convex, so a background that shows at all shows in a corner, and in more than one frame.
	slices.SortStableFunc(corners, func(a, b color.NRGBA) int { return sightings[b] - sightings[a] })
	for _, colour := range corners {
		if sightings[colour] >= min(2, len(samples)) {
			census.Pin(colour)
		}
	}
	// While every colour fits, it is worth making sure that none is hiding in another frame.
	for frame := 0; frame < c.Frames && len(samples) < c.Frames && census.Fits(); frame++ {
		if err := count(frame); err != nil {
			return nil, err
		}
	}
	return census.Best(), nil
}

func cornersOf(r image.Rectangle) []image.Point {
	last := r.Max.Sub(image.Pt(1, 1))
	return []image.Point{r.Min, {last.X, r.Min.Y}, {r.Min.X, last.Y}, last}
}
