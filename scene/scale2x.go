package scene

import "image"

// The pixel-art filter enlarges a sprite eight times before turning it, as Xenowhirl's RotSprite does.
const (
	pixelArtDoublings = 3
	pixelArtScale     = 1 << pixelArtDoublings
)

func enlarge(picture image.Image) *image.NRGBA {
	enlarged := image.NewNRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	read := newRowReader(picture)
	for y := range enlarged.Rect.Dy() {
		for x, c := range read(y) {
			enlarged.SetNRGBA(x, y, flatten(c))
		}
	}
	for range pixelArtDoublings {
		enlarged = scale2x(enlarged)
	}
	return enlarged
}

// scale2x is Andrea Mazzoleni's Scale2x: each quarter of a pixel takes the colour of the two neighbours that it
// touches, where they match and form a corner. It rounds staircases off and makes no new colour.
func scale2x(src *image.NRGBA) *image.NRGBA {
	size := src.Rect.Max
	dst := image.NewNRGBA(image.Rectangle{Max: size.Mul(2)})
	inBands(size.X, size.Y, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for x := range size.X {
				beside := [2]int{max(x-1, 0), min(x+1, size.X-1)}
				aboveOrBelow := [2]int{max(y-1, 0), min(y+1, size.Y-1)}
				isCorner := src.NRGBAAt(beside[0], y) != src.NRGBAAt(beside[1], y) &&
					src.NRGBAAt(x, aboveOrBelow[0]) != src.NRGBAAt(x, aboveOrBelow[1])
				for quarter := range 4 {
					dx, dy := quarter&1, quarter>>1
					c := src.NRGBAAt(x, y)
					if side := src.NRGBAAt(beside[dx], y); isCorner && side == src.NRGBAAt(x, aboveOrBelow[dy]) {
						c = side
					}
					dst.SetNRGBA(2*x+dx, 2*y+dy, c)
				}
			}
		}
	})
	return dst
}
