package texels

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"

	"github.com/terrella/terrella/internal/srgb"
)

// linearLight is srgb.Decode of every 16-bit level.
var linearLight = sync.OnceValue(func() *[1 << 16]float32 {
	var table [1 << 16]float32
	for level := range table {
		table[level] = float32(srgb.Decode(float64(level) / 0xffff))
	}
	return &table
})

func newColourTexture(picture image.Image, translucent bool) *Texture {
	return newTexture(picture.Bounds().Size(), ColourTexels, colourScale, func() rowFiller { return colourFiller(picture, translucent) })
}

func colourFiller(picture image.Image, translucent bool) rowFiller {
	switch p := picture.(type) {
	case *image.Paletted:
		var table [256]uint32
		each := entriesOf(p.Palette)
		if slices.ContainsFunc(each.Palette, isDeep) {
			deepColourFiller(each)(0, table[:len(each.Pix)])
		} else { // which needs no large table
			opaqueBytesFiller(each)(0, table[:len(each.Pix)])
		}
		return tableFiller(p.Pix, p.Stride, &table)
	case *image.YCbCr, *image.RGBA, *image.NRGBA, *image.Gray, *image.CMYK, byteRows:
		if !translucent {
			return opaqueBytesFiller(picture)
		}
	}
	return deepColourFiller(picture)
}

var everyByte = func() (all [256]uint8) {
	for i := range all {
		all[i] = uint8(i)
	}
	return all
}()

// entriesOf shows each colour of a palette once, in a row.
func entriesOf(palette color.Palette) *image.Paletted {
	count := min(len(palette), len(everyByte))
	return &image.Paletted{Pix: everyByte[:count], Stride: count, Rect: image.Rect(0, 0, count, 1), Palette: palette[:count]}
}

// isDeep reports whether 8 bits without alpha would lose some of a colour.
func isDeep(c color.Color) bool {
	r, g, b, a := c.RGBA()
	return r%0x101|g%0x101|b%0x101 != 0 || a != 0xffff
}

// deepColourFiller reads any picture.
func deepColourFiller(picture image.Image) rowFiller {
	read, linear, values := newRowReader(picture), linearLight(), make([]value, picture.Bounds().Dx())
	return func(y int, texels []uint32) {
		for x, c := range read(y) {
			gain := float32(c.A) * (colourMax * colourMax / float32(0xffff))
			values[x] = value{gain * linear[c.R], gain * linear[c.G], gain * linear[c.B]}
		}
		ColourTexels.encode(texels, values)
	}
}

// byteRoots is the field of a colour texel for each 8-bit level.
var byteRoots = sync.OnceValue(func() *[256]uint32 {
	var roots [256]uint32
	for level := range roots {
		roots[level] = root(float32(srgb.Decode(float64(level)/255) * colourMax * colourMax))
	}
	return &roots
})

// opaqueBytesFiller is the short way for most maps: three look-ups a texel.
func opaqueBytesFiller(picture image.Image) rowFiller {
	roots, bounds := byteRoots(), picture.Bounds()
	if p, ok := picture.(*image.YCbCr); ok && p.SubsampleRatio == image.YCbCrSubsampleRatio444 {
		return planesFiller(p, roots)
	}
	if p, ok := picture.(wordRows); ok {
		var fields [3][256]uint32
		for level, root := range roots {
			fields[0][level], fields[1][level], fields[2][level] = root, root<<10, root<<20
		}
		read := p.RowsThrough(&fields)
		return func(y int, texels []uint32) { read(bounds.Min.Y+y, texels) }
	}
	row := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	return func(y int, texels []uint32) {
		pix, first := row.Pix, bounds.Min.Add(image.Pt(0, y))
		switch p := picture.(type) {
		case byteRows:
			p.ReadRow(first.Y, pix)
		case *image.NRGBA:
			pix = p.Pix[p.PixOffset(first.X, first.Y):]
		default:
			draw.Draw(row, row.Rect, picture, first, draw.Src)
		}
		for x := range texels {
			c := (*[4]uint8)(pix[4*x:])
			texels[x] = roots[c[0]] | roots[c[1]]<<10 | roots[c[2]]<<20
		}
	}
}

// planesFiller has the sums of color.YCbCrToRGB, and leaves its clamps to the table.
func planesFiller(picture *image.YCbCr, roots *[256]uint32) rowFiller {
	const below = 256
	var clamped [1024]uint32
	for i := range clamped {
		clamped[i] = roots[min(max(i-below, 0), 255)]
	}
	return func(y int, texels []uint32) {
		lumas := picture.Y[y*picture.YStride:][:len(texels)]
		blues, reds := picture.Cb[y*picture.CStride:][:len(texels)], picture.Cr[y*picture.CStride:][:len(texels)]
		for x := range texels {
			luma, cb, cr := uint32(lumas[x])*0x10101+below<<16, uint32(blues[x])-128, uint32(reds[x])-128
			r, g, b := luma+91881*cr, luma-22554*cb-46802*cr, luma+116130*cb
			texels[x] = clamped[r>>16%1024] | clamped[g>>16%1024]<<10 | clamped[b>>16%1024]<<20
		}
	}
}

// shareOf says what a kind of mask takes of a pixel.
func shareOf(kind Kind, opaque bool) func(color.NRGBA64) float32 {
	if kind == Alpha || kind == CloudOpacity && !opaque {
		return func(c color.NRGBA64) float32 { return float32(c.A) / 0xffff }
	}
	return func(c color.NRGBA64) float32 { return luma(c) * float32(c.A) / 0xffff }
}

func newMaskTexture(picture image.Image, share func(color.NRGBA64) float32) *Texture {
	return newTexture(picture.Bounds().Size(), MaskTexels, 1.0/maskMax, func() rowFiller { return maskFiller(picture, share) })
}

func maskFiller(picture image.Image, share func(color.NRGBA64) float32) rowFiller {
	texel := func(c color.NRGBA64) uint32 { return uint32(float32(share(c)*maskMax) + 0.5) }
	var table [256]uint32
	switch p := picture.(type) {
	case *image.Gray:
		for level := range table {
			table[level] = texel(grey(uint16(level) * 0x101))
		}
		return tableFiller(p.Pix, p.Stride, &table)
	case *image.Paletted:
		for i, c := range p.Palette[:min(len(p.Palette), len(table))] {
			table[i] = texel(straight(c))
		}
		return tableFiller(p.Pix, p.Stride, &table)
	}
	read := newRowReader(picture)
	return func(y int, texels []uint32) {
		for x, c := range read(y) {
			texels[x] = texel(c)
		}
	}
}

// tableFiller is the short way for palettes and most masks: one look-up a texel.
func tableFiller(pix []uint8, stride int, table *[256]uint32) rowFiller {
	return func(y int, texels []uint32) { lookUp(texels, pix[y*stride:], table) }
}

// newBytesTexture lays the picture over its background once, so that drawing it is only copying.
func newBytesTexture(picture image.Image, background color.NRGBA) *Texture {
	return newTexture(picture.Bounds().Size(), ByteTexels, 1, func() rowFiller {
		read := newRowReader(picture)
		return func(y int, texels []uint32) {
			for x, deep := range read(y) {
				c := over(flatten(deep), background)
				texels[x] = uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
			}
		}
	})
}

// over blends in linear light.
func over(front, back color.NRGBA) color.NRGBA {
	switch {
	case front.A == 255 || back.A == 0:
		return front
	case front.A == 0:
		return back
	}
	frontShare := float64(front.A) / 255
	backShare := float64(back.A) / 255 * (1 - frontShare)
	blend := func(a, b uint8) uint8 {
		light := frontShare*srgb.Decode(float64(a)/255) + backShare*srgb.Decode(float64(b)/255)
		return uint8(255*srgb.Encode(light/(frontShare+backShare)) + 0.5)
	}
	return color.NRGBA{R: blend(front.R, back.R), G: blend(front.G, back.G), B: blend(front.B, back.B),
		A: uint8(255*(frontShare+backShare) + 0.5)}
}
