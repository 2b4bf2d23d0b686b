package texels

import (
	"context"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// oneTile is a map that has no other.
type oneTile struct {
	Reader
	picture image.Image
}

func (r oneTile) ReadPicture(context.Context, int, image.Rectangle) (image.Image, error) {
	return r.picture, nil
}

func TestAPackedTileHasTheTexelsOfItsPicture(t *testing.T) {
	bounds := image.Rect(0, 0, 37, 5)
	greys := image.NewGray(bounds)
	_, _ = rand.NewChaCha8([32]byte{}).Read(greys.Pix)
	paletted := func(palette ...color.Color) image.Image {
		return &image.Paletted{Pix: greys.Pix, Stride: greys.Stride, Rect: bounds, Palette: slices.Repeat(palette, 128)}
	}
	for name, picture := range map[string]image.Image{
		"grey":        greys,
		"palette":     paletted(color.RGBA{1, 2, 3, 255}, color.RGBA{200, 100, 50, 255}),
		"deep, clear": paletted(color.NRGBA64{1000, 2000, 3000, 0xffff}, color.NRGBA{200, 100, 50, 30}),
	} {
		for _, kind := range []Kind{Colour, OpaqueColour, Mask, CloudOpacity} {
			whole := NewSource(picture, Whole)
			want := whole.Texture(Recipe{Kind: kind})
			e := Streamed(oneTile{picture: picture}, bounds.Max, Whole, whole.Opaque()).Texture(Recipe{Kind: kind}).Excerpt(0, true, mgl64.Vec2{})
			e.Want(0, bounds)
			if err := new(Reading).Fill([]*Excerpt{e}); err != nil {
				t.Fatal(err)
			}
			tile := e.Windows[0].Tiles[0]
			if tile.packed == nil {
				t.Errorf("%s, kind %d: the tile is not packed", name, kind)
			}
			copied := make([]uint32, area(bounds))
			Rows{Words: copied, Stride: bounds.Dx()}.Put(tile, bounds)
			for y := range bounds.Dy() {
				row, copied := want.row(want.Levels[0], y), copied[y*bounds.Dx():][:bounds.Dx()]
				if texel, _ := e.Texel(0, 9, y); texel != row[9] || !slices.Equal(copied, row) || !slices.Equal(tile.Unpacked().Row(y)[:len(row)], row) {
					t.Errorf("%s, kind %d: row %d differs", name, kind, y)
				}
			}
		}
	}
}
