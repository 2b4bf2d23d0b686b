package decode

import (
	"image"
	"image/color"

	"github.com/terrella/terrella/picture/internal/colour"
	"github.com/terrella/terrella/picture/internal/raster"
)

// A view is a picture that is more than its samples. It converts pixels to sRGB as they are
// read, so it takes no more memory and still has the file's own numbers. internal/texels knows its methods.
type view struct {
	stored    image.Image
	converter *colour.Converter  // or nil
	heights   func() image.Image // or nil
	cleared   func() image.Image // or nil
	unplaced  error
}

// A byteView is of an 8-bit picture, which stays 8-bit.
type byteView struct{ view }

// asImage returns the stored picture itself if the view adds nothing.
func (v view) asImage() image.Image {
	switch {
	case v.converter == nil && v.heights == nil && v.cleared == nil && v.unplaced == nil:
		return v.stored
	case raster.IsDeep(v.stored):
		return &v
	}
	return &byteView{v}
}

func (v *view) Unplaced() error { return v.unplaced }

// Stored is for normals and masks.
func (v *view) Stored() image.Image { return v.stored }

// Heights has no voids. It may be worked out anew at each call.
func (v *view) Heights() image.Image {
	if v.heights == nil {
		return v.stored
	}
	return v.heights()
}

// Cleared is for overlays: a copy whose voids are transparent, or nil if there are none.
func (v *view) Cleared() image.Image {
	if v.cleared == nil {
		return nil
	}
	return view{stored: v.cleared(), converter: v.converter, unplaced: v.unplaced}.asImage()
}

func (v *view) Bounds() image.Rectangle { return v.stored.Bounds() }
func (v *view) Opaque() bool            { return raster.IsOpaque(v.stored) }
func (v *view) ColorModel() color.Model { return color.NRGBA64Model }
func (v *view) At(x, y int) color.Color { return v.NRGBA64At(x, y) }

func (v *view) NRGBA64At(x, y int) color.NRGBA64 {
	c := raster.StraightAt(v.stored, x, y)
	if v.converter != nil {
		c.R, c.G, c.B = v.converter.Convert([4]uint16{c.R, c.G, c.B})
	}
	return c
}

func (v *byteView) ColorModel() color.Model { return color.NRGBAModel }
func (v *byteView) At(x, y int) color.Color { return raster.ToBytes(v.NRGBA64At(x, y)) }

func (v *byteView) ReadRow(y int, pix []uint8) {
	if raster.ReadRow(v.stored, y, pix); v.converter != nil {
		v.converter.ConvertRow(pix[:4*v.Bounds().Dx()])
	}
}
