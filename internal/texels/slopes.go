package texels

import (
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
)

// slopeReader writes the eastward and northward slopes of row y.
type slopeReader func(y int, slopes []value)

// newSlopeTexture stores slopes, not heights or normals, because slopes are linear: their mean over a footprint is
// the slope of the mean height. A height map and the normal map made from it then filter alike.
func newSlopeTexture(picture image.Image, extent Extent, newReader func(image.Image) slopeReader) *Texture {
	size := picture.Bounds().Size()
	steepest := float32(1e-9) // so that a flat map has a scale too
	var mu sync.Mutex
	inBands(size.X, size.Y, func(top, bottom int) {
		read, slopes := newReader(picture), make([]value, size.X)
		var bits uint32 // positive floats sort as their bits do
		for y := top; y < bottom; y++ {
			read(y, slopes)
			for x := range slopes {
				bits = max(bits, math.Float32bits(abs(slopes[x][0])), math.Float32bits(abs(slopes[x][1])))
			}
		}
		mu.Lock()
		defer mu.Unlock()
		steepest = max(steepest, math.Float32frombits(bits))
	})

	gain := signedPower(slopeMax) / steepest
	t := newTexture(size, SlopeTexels, 1/float64(gain), func() rowFiller { return slopeFiller(newReader(picture), size.X, gain) })
	for pole := range t.Tilts {
		t.Tilts[pole] = t.Tilt(t.poleRow(pole), pole, extent)
	}
	return t
}

func slopeFiller(read slopeReader, width int, gain float32) rowFiller {
	slopes := make([]value, width)
	return func(y int, texels []uint32) {
		read(y, slopes)
		for x := range slopes {
			if east, north := slopes[x][0], slopes[x][1]; east != 0 || north != 0 { // a sea is spared four square roots
				texels[x] = signedRoot(east*gain) | signedRoot(north*gain)<<16
			}
		}
	}
}

// Tilt fits a plane to the northward slopes of a pole's row. The row's plain mean would lose it, since north turns
// a full circle along the row.
func (t *Texture) Tilt(row []uint32, pole int, extent Extent) (rise mgl64.Vec3) {
	if len(row) < 3 || !extent.crosses(pole) { // too few directions to tell
		return rise
	}
	for x, slope := range t.values(row) {
		rise = rise.Add(geometry.Direction(0, 360*(extent.U+(float64(x)+0.5)/float64(len(row)))-180).Mul(float64(slope[1])))
	}
	outward := [2]float64{-1, 1}[pole] // at the north pole, northward is inward
	return rise.Mul(2 * t.Scale / float64(len(row))).Mul(outward)
}

// slopesOfHeights takes central differences, as rise per unit of the shape's u and v.
func slopesOfHeights(kind Kind, extent Extent) func(image.Image) slopeReader {
	return func(picture image.Image) slopeReader {
		size, heights := picture.Bounds().Size(), newHeightRows(picture, kind != FlatSlopes && extent.Wraps())
		return func(y int, slopes []value) {
			north, row, south := heights(max(y-1, 0)), heights(y), heights(min(y+1, size.Y-1))
			if kind == GlobeSlopes && extent.crosses(0) && y == 0 {
				north = acrossPole(row)
			}
			if kind == GlobeSlopes && extent.crosses(1) && y == size.Y-1 {
				south = acrossPole(row)
			}
			gains := slopeGains(kind, extent, size, y)
			for x := range slopes {
				slopes[x][0], slopes[x][1] = (row[x+2]-row[x])*gains[0], (north[x+1]-south[x+1])*gains[1]
			}
		}
	}
}

// slopeGains turn the differences in row y of a level of that size into slopes, eastward and northward.
func slopeGains(kind Kind, extent Extent, size image.Point, y int) [2]float32 {
	perWidth, perHeight := float32(float64(size.X)/2/extent.Width), float32(float64(size.Y)/2/extent.Height)
	if kind == GlobeSlopes { // a row is cos(latitude) as long as the equator
		// One that is centred on a pole, as in a grid of points, counts as half a row from it.
		row := extent.Height / float64(size.Y)
		perWidth /= float32(math.Sin(math.Pi * mgl64.Clamp(extent.V+(float64(y)+0.5)*row, row/2, max(1-row/2, 0.5))))
	}
	return [2]float32{perWidth, perHeight}
}

// acrossPole returns a pole's row of heights turned half way round, which is the row beyond it.
func acrossPole(row []float32) []float32 {
	width, turned := len(row)-2, make([]float32, len(row))
	for x := range width {
		turned[x+1] = (row[(x+width/2)%width+1] + row[(x+(width+1)/2)%width+1]) / 2
	}
	return turned
}

// newHeightRows returns rows of heights with a neighbour added at each end. Any three adjacent rows stay valid.
func newHeightRows(picture image.Image, wraps bool) func(y int) []float32 {
	read, width := newRowReader(picture), picture.Bounds().Dx()
	rows := [3][]float32{make([]float32, width+2), make([]float32, width+2), make([]float32, width+2)}
	held := [3]int{-1, -1, -1}
	return func(y int) []float32 {
		row := rows[y%3]
		if held[y%3] == y {
			return row
		}
		held[y%3] = y
		for x, c := range read(y) {
			row[x+1] = luma(c)
		}
		row[0], row[width+1] = row[1], row[width]
		if wraps {
			row[0], row[width+1] = row[width], row[1]
		}
		return row
	}
}
