package decode

import (
	"image"
	"image/color"
	"io"

	"github.com/terrella/terrella/picture/internal/raster"
	"github.com/terrella/terrella/picture/internal/tiff"
)

// An orientation is EXIF's number, 1 to 8, for how a picture is stored.
type orientation int

const asStored orientation = 1

// mirrored is the orientation of a picture that is stored from right to left, from bottom to top, both or neither.
func mirrored(across, down bool) orientation {
	return map[[2]bool]orientation{{}: asStored, {true, false}: 2, {true, true}: 3, {false, true}: 4}[[2]bool{across, down}]
}

// exifPrefix is required in JPEG, and some writers carry it over to PNG and WebP.
const exifPrefix = "Exif\x00\x00"

func exifOrientation(file *io.SectionReader, offset, n int64) orientation {
	if start, _ := raster.Bytes(file, offset, int64(len(exifPrefix))); string(start) == exifPrefix {
		offset, n = offset+int64(len(start)), n-int64(len(start))
	}
	return orientation(tiff.Orientation(io.NewSectionReader(file, offset, max(n, 0))))
}

// upright returns img itself unless it needs turning or mirroring, and never changes it.
func (o orientation) upright(img image.Image) image.Image {
	if o <= asStored || o > 8 || img == nil {
		return img
	}
	stored := img.Bounds().Size()
	rect := image.Rectangle{Max: o.uprightSize(stored)}
	move := func(pix []byte, stride, size int) []byte {
		turned := make([]byte, size*stored.X*stored.Y)
		o.eachPixel(stored, func(i, x, y int) { copy(turned[i*size:][:size], pix[y*stride+x*size:]) })
		return turned
	}
	switch m := img.(type) {
	case *image.Gray:
		return &image.Gray{Pix: move(m.Pix, m.Stride, 1), Stride: rect.Dx(), Rect: rect}
	case *image.Paletted:
		return &image.Paletted{Pix: move(m.Pix, m.Stride, 1), Stride: rect.Dx(), Rect: rect, Palette: m.Palette}
	case *image.Gray16:
		return &image.Gray16{Pix: move(m.Pix, m.Stride, 2), Stride: 2 * rect.Dx(), Rect: rect}
	case *image.NRGBA:
		return &image.NRGBA{Pix: move(m.Pix, m.Stride, 4), Stride: 4 * rect.Dx(), Rect: rect}
	case *image.RGBA:
		return &image.RGBA{Pix: move(m.Pix, m.Stride, 4), Stride: 4 * rect.Dx(), Rect: rect}
	case *image.NRGBA64:
		return &image.NRGBA64{Pix: move(m.Pix, m.Stride, 8), Stride: 8 * rect.Dx(), Rect: rect}
	case *image.RGBA64:
		return &image.RGBA64{Pix: move(m.Pix, m.Stride, 8), Stride: 8 * rect.Dx(), Rect: rect}
	case *raster.Numbers:
		turned := &raster.Numbers{Size: rect.Max, Values: make([]float32, len(m.Values))}
		o.eachPixel(stored, func(i, x, y int) { turned.Values[i] = m.Values[y*stored.X+x] })
		return turned
	case *image.YCbCr:
		return o.uprightPlanes(stored, m.YCbCrAt)
	case *raster.Smooth:
		return raster.SmoothChroma(o.uprightPlanes(stored, m.YCbCrAt))
	}
	return img
}

// uprightLater is upright for a picture that is made when it is asked for, or nil for none.
func (o orientation) uprightLater(stored func() image.Image) func() image.Image {
	if stored == nil {
		return nil
	}
	return func() image.Image { return o.upright(stored()) }
}

// uprightPlanes has full chroma resolution, since mirroring an odd width would split shared samples.
func (o orientation) uprightPlanes(stored image.Point, at func(x, y int) color.YCbCr) *image.YCbCr {
	turned := image.NewYCbCr(image.Rectangle{Max: o.uprightSize(stored)}, image.YCbCrSubsampleRatio444)
	o.eachPixel(stored, func(i, x, y int) {
		c := at(x, y)
		turned.Y[i], turned.Cb[i], turned.Cr[i] = c.Y, c.Cb, c.Cr
	})
	return turned
}

func (o orientation) transposes() bool { return o >= 5 }

func (o orientation) uprightSize(stored image.Point) image.Point {
	if o.transposes() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// eachPixel pairs the index of each upright pixel with its stored position.
func (o orientation) eachPixel(stored image.Point, visit func(i, x, y int)) {
	const band = 64 // columns at a time, so that a transpose stays in the cache
	mirrorX := o == 2 || o == 3 || o == 7 || o == 8
	mirrorY := o == 3 || o == 4 || o == 6 || o == 7
	size := o.uprightSize(stored)
	for left := 0; left < size.X; left += band {
		for row := range size.Y {
			for column := left; column < min(left+band, size.X); column++ {
				x, y := column, row
				if o.transposes() {
					x, y = y, x
				}
				if mirrorX {
					x = stored.X - 1 - x
				}
				if mirrorY {
					y = stored.Y - 1 - y
				}
				visit(row*size.X+column, x, y)
			}
		}
	}
}
