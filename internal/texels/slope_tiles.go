package texels

import (
	"context"
	"image"
	"math"
	"slices"
)

// slopesFiller is slopesOfHeights for one tile. It takes a rim of heights from the tiles around.
func (s *stream) slopesFiller(ctx context.Context, key tileKey) (_ rowFiller, failure error) {
	level, bounds, extent := key.of.Levels[key.level], key.bounds(), s.extent
	if s.kind == FlatSlopes {
		extent = Whole
	}
	size, wraps := image.Pt(level.Width, level.Height), s.kind != FlatSlopes && extent.Wraps()
	var last tileKey
	var window made
	from := func(x, y int) []float32 { // to the end of that tile's row
		if !wraps {
			x = min(max(x, 0), size.X-1)
		}
		if s.kind == GlobeSlopes && (y < 0 && extent.crosses(0) || y >= size.Y && extent.crosses(1)) {
			x += size.X / 2
		}
		at := image.Pt(modulo(x, size.X), min(max(y, 0), size.Y-1))
		if k := (tileKey{s.reads, key.level, at.Div(TileSide)}); k != last && failure == nil {
			last = k
			window, failure = cache.get(ctx, k)
		}
		if failure != nil {
			return []float32{0}
		}
		width := last.bounds().Dx()
		return window.heights[at.Y%TileSide*width:][at.X%TileSide : width]
	}

	rows := make([][]float32, bounds.Dy()+2)
	for i := range rows {
		y := bounds.Min.Y - 1 + i
		for rows[i] = slices.Clip(from(bounds.Min.X, y)); len(rows[i]) < bounds.Dx(); { // beyond a pole, a row may span tiles
			rows[i] = append(rows[i], from(bounds.Min.X+len(rows[i]), y)...)
		}
	}
	var sides [2][TileSide]float32
	for i, x := range [2]int{bounds.Min.X - 1, bounds.Max.X} {
		for y := range bounds.Dy() {
			sides[i][y] = from(x, bounds.Min.Y+y)[0]
		}
	}
	row, steepest := make([]float32, bounds.Dx()+2), signedPower(slopeMax)/s.gain
	return func(y int, texels []uint32) {
		copy(row[1:], rows[y+1])
		row[0], row[len(row)-1] = sides[0][y], sides[1][y]
		west, east, north, south := row[:len(texels)], row[2:][:len(texels)], rows[y][:len(texels)], rows[y+2][:len(texels)]
		gains, gain := slopeGains(s.kind, extent, size, bounds.Min.Y+y), s.gain
		for x := range texels {
			if across, up := east[x]-west[x], north[x]-south[x]; math.Float32bits(across)|math.Float32bits(up) != 0 { // or it is sea
				texels[x] = signedRoot(limited(across*gains[0], steepest)*gain) | signedRoot(limited(up*gains[1], steepest)*gain)<<16
			}
		}
	}, failure
}

// limited makes a slope 0 beside a void, where it is not a number.
func limited(slope, steepest float32) float32 {
	switch {
	case abs(slope) <= steepest:
		return slope
	case slope > 0:
		return steepest
	case slope < 0:
		return -steepest
	}
	return 0
}
