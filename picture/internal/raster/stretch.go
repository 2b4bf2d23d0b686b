package raster

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
	"sync"
)

// Voids are often marked with values near the end of float32's range, and not always declared. No real height comes close.
const largestHeight = 1e38

// HeightRows gives visit every run of heights in a picture, perhaps from several goroutines.
type HeightRows func(visit func(x, y int, heights []float64)) error

// Stretch spreads the valid heights from black to white, and leaves the voids black. It goes through the rows twice,
// to hold 2 bytes a pixel and not 6 or 10.
func Stretch(size image.Point, noData float64, rows HeightRows) (*image.Gray16, *Voids, error) {
	if err := CheckMemory(size, 2); err != nil {
		return nil, nil, err
	}
	isValid := func(h float64) bool { return math.Abs(h) < largestHeight && h != noData } // false for NaN too
	var mutex sync.Mutex
	lowest, highest := math.Inf(1), math.Inf(-1)
	err := rows(func(_, _ int, heights []float64) {
		low, high := math.Inf(1), math.Inf(-1)
		for _, h := range heights {
			if isValid(h) {
				low, high = min(low, h), max(high, h)
			}
		}
		mutex.Lock()
		defer mutex.Unlock()
		lowest, highest = min(lowest, low), max(highest, high)
	})
	if err != nil {
		return nil, nil, err
	}

	img, voids := image.NewGray16(image.Rectangle{Max: size}), NewVoids(size)
	span := cmp.Or(highest-lowest, 1) // a flat picture is black, and may still have voids
	return img, voids, rows(func(x, y int, heights []float64) {
		pix := img.Pix[img.PixOffset(x, y):]
		for i, h := range heights {
			if isValid(h) {
				binary.BigEndian.PutUint16(pix[2*i:], uint16((h-lowest)/span*0xffff+0.5))
			} else {
				voids.Add(x+i, y)
			}
		}
	})
}
