package raster

import (
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

func TestASmoothRowHasTheColoursOfItsPixels(t *testing.T) {
	var reversed [3][256]uint32
	for level := range uint32(256) {
		reversed[0][level], reversed[1][level], reversed[2][level] = level<<24, level<<16, level<<8|0xff
	}
	random := rand.NewChaCha8([32]byte{})
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio440; ratio++ {
		for _, columns := range [][3]int{{0, 1, 1}, {0, 2, 2}, {1, 2, 3}, {0, 2*run + 1, 2*run + 1}, {3, 2*run + 6, 2*run + 6}, {2, run + 9, 2 * run}} {
			planes := image.NewYCbCr(image.Rect(0, 0, columns[2], 3), ratio)
			for _, plane := range [][]byte{planes.Y, planes.Cb, planes.Cr} {
				_, _ = random.Read(plane)
			}
			s := SmoothChroma(planes).(*Smooth).Part(image.Rect(columns[0], 0, columns[1], 3))
			pix, words := make([]byte, 4*s.Bounds().Dx()), make([]uint32, s.Bounds().Dx())
			for y := range 3 {
				s.ReadRow(y, pix)
				s.RowsThrough(&reversed)(y, words)
				for i, word := range words {
					c := s.YCbCrAt(columns[0]+i, y)
					luma, cb, cr := float64(c.Y), float64(c.Cb)-128, float64(c.Cr)-128
					for channel, want := range []float64{luma + 1.402*cr, luma - 0.34414*cb - 0.71414*cr, luma + 1.772*cb, 255} {
						if got := pix[4*i+channel]; math.Abs(float64(got)-min(max(want, 0), 255)) > 0.502 || word != binary.BigEndian.Uint32(pix[4*i:]) {
							t.Fatalf("%v, columns %v: pixel %d,%d is %v and %#x, and channel %d should be %g", ratio, columns, i, y, pix[4*i:4*i+4], word, channel, want)
						}
					}
				}
			}
		}
	}
}
