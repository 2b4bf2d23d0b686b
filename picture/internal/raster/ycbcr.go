package raster

import (
	"encoding/binary"
	"image"
	"image/color"
)

// Smooth is a JPEG's planes, with chroma interpolated as libjpeg does it. image.YCbCr repeats each sample, which
// leaves steps along coloured edges. Rows are worked out as they are read, so it takes no more memory.
type Smooth struct {
	Planes       *image.YCbCr // with its corner at (0, 0)
	shown        image.Rectangle
	wide, tall   int // 1 where a chroma sample covers two pixels, else 0
	lastX, lastY int // of the chroma planes
}

// SmoothChroma returns a *Smooth, or m itself for the rare ratios at which libjpeg repeats samples too.
func SmoothChroma(m *image.YCbCr) image.Image {
	s := &Smooth{Planes: m, shown: m.Rect}
	switch m.SubsampleRatio {
	case image.YCbCrSubsampleRatio420:
		s.wide, s.tall = 1, 1
	case image.YCbCrSubsampleRatio422:
		s.wide = 1
	case image.YCbCrSubsampleRatio440:
		s.tall = 1
	case image.YCbCrSubsampleRatio444:
	default:
		return m
	}
	s.lastX, s.lastY = (m.Rect.Dx()-1)>>s.wide, (m.Rect.Dy()-1)>>s.tall
	return s
}

// Bounds is that of the planes, or of a Part.
func (s *Smooth) Bounds() image.Rectangle { return s.shown }

// Part shares the planes, so its edges have the colours that they have in the whole.
func (s *Smooth) Part(rect image.Rectangle) *Smooth {
	part := *s
	part.shown = rect
	return &part
}

// ColorModel is 8-bit RGBA.
func (s *Smooth) ColorModel() color.Model { return color.RGBAModel }

// Opaque is true of every JPEG.
func (s *Smooth) Opaque() bool { return true }

// At returns a color.RGBA.
func (s *Smooth) At(x, y int) color.Color { return s.rgbaAt(x, y) }

// RGBA64At is At without an allocation.
func (s *Smooth) RGBA64At(x, y int) color.RGBA64 {
	r, g, b, a := s.rgbaAt(x, y).RGBA()
	return color.RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)}
}

func (s *Smooth) rgbaAt(x, y int) color.RGBA {
	if !image.Pt(x, y).In(s.Planes.Rect) {
		return color.RGBA{}
	}
	c := s.YCbCrAt(x, y)
	rgba := asRGBA.word(c.Y, c.Cb, c.Cr)
	return color.RGBA{uint8(rgba), uint8(rgba >> 8), uint8(rgba >> 16), 0xff}
}

// YCbCrAt weighs the nearest chroma sample 3 to 1 against the next, across and down.
func (s *Smooth) YCbCrAt(x, y int) color.YCbCr {
	m := s.Planes
	nearX, farX := neighbours(x, s.wide, s.lastX)
	nearY, farY := neighbours(y, s.tall, s.lastY)
	chroma := func(plane []uint8) uint8 {
		column := func(x int) int32 { return 3*int32(plane[nearY*m.CStride+x]) + int32(plane[farY*m.CStride+x]) }
		return uint8((3*column(nearX) + column(farX) + s.rounding(x, y)) >> 4)
	}
	return color.YCbCr{Y: m.Y[y*m.YStride+x], Cb: chroma(m.Cb), Cr: chroma(m.Cr)}
}

func neighbours(i, shift, last int) (near, far int) {
	return i >> shift, min(max(i>>shift+shift*(2*(i&1)-1), 0), last)
}

// rounding is in sixteenths. libjpeg alternates it, so that halves do not all go up.
func (s *Smooth) rounding(x, y int) int32 {
	switch {
	case s.wide == 0:
		return int32(4 + 4*(y&1))
	case s.tall == 0:
		return int32(4 + 4*(x&1))
	}
	return int32(8 - x&1)
}

// ReadRow fills pix with row y as RGBA.
func (s *Smooth) ReadRow(y int, pix []uint8) {
	var words [run]uint32
	for x := s.shown.Min.X; x < s.shown.Max.X; x += run {
		some := words[:min(run, s.shown.Max.X-x)]
		s.convert(some, x, y, asRGBA)
		for _, word := range some {
			binary.LittleEndian.PutUint32(pix, word)
			pix = pix[4:]
		}
	}
}

// RowsThrough returns a reader of rows, whose words join the entries for each pixel's red, green and blue.
func (s *Smooth) RowsThrough(entries *[3][256]uint32) func(y int, words []uint32) {
	table := newChannels(entries)
	return func(y int, words []uint32) {
		for x := 0; x < len(words); x += run {
			s.convert(words[x:min(x+run, len(words))], s.shown.Min.X+x, y, table)
		}
	}
}

// run is the most pixels that are converted at once.
const run = 256

// convert fills words from column x on.
func (s *Smooth) convert(words []uint32, x, y int, table *channels) {
	m := s.Planes
	lumas := m.Y[y*m.YStride+x:][:len(words)]
	const both = 1<<16 | 1
	var columns [run]uint32
	even, odd := both*uint32(s.rounding(0, y)), both*uint32(s.rounding(1, y))
	switch {
	case s.wide+s.tall == 0:
		blues, reds := m.Cb[y*m.CStride+x:][:len(words)], m.Cr[y*m.CStride+x:][:len(words)]
		for i := range words {
			words[i] = table.word(lumas[i], blues[i], reds[i])
		}
	case s.wide == 0:
		s.blendRows(columns[:len(words)], x, y)
		for i := range words {
			words[i] = table.word(lumas[i], uint8((4*columns[i]+even)>>4), uint8((4*columns[i]+even)>>20))
		}
	case len(words) == 1:
		c := s.YCbCrAt(x, y)
		words[0] = table.word(c.Y, c.Cb, c.Cr)
	case x%2 != 0 || len(words)%2 != 0: // an end has half a pair
		cut := len(words) - 1
		if x%2 != 0 {
			cut = 1
		}
		s.convert(words[:cut], x, y, table)
		s.convert(words[cut:], x+cut, y, table)
	default:
		first, pairs := x/2, len(words)/2
		from, to := max(first-1, 0), min(first+pairs, s.lastX)+1 // with a neighbour on each side, where there is one
		s.blendRows(columns[from-first+1:][:to-from], from, y)
		columns[0], columns[pairs+1] = columns[from-first+1], columns[to-first]
		table.pairs(words, lumas, columns[:], even, odd)
	}
}

// blendRows gives the chroma for row y from a sample on, in quarters. Cb and Cr travel together, in the low and high halves of a word.
func (s *Smooth) blendRows(columns []uint32, from, y int) {
	m := s.Planes
	near, far := neighbours(y, s.tall, s.lastY)
	near, far = near*m.CStride+from, far*m.CStride+from
	nearCb, farCb, nearCr, farCr := m.Cb[near:][:len(columns)], m.Cb[far:][:len(columns)], m.Cr[near:][:len(columns)], m.Cr[far:][:len(columns)]
	for i := range columns {
		columns[i] = 3*(uint32(nearCb[i])|uint32(nearCr[i])<<16) + (uint32(farCb[i]) | uint32(farCr[i])<<16)
	}
}

// channels turns YCbCr into words, by JFIF's matrix. Unlike color.YCbCrToRGB it rounds to the nearest level. A sum has red and
// blue in its two lowest 16-bit fields, and green in the highest, over its fraction.
type channels struct {
	ofCb, ofCr       [256]uint64
	red, green, blue [1024]uint32 // by a level plus undershoot
}

const undershoot = 256

func newChannels(entries *[3][256]uint32) *channels {
	const half = (2*undershoot + 1) << 15
	c := new(channels)
	for i := range c.ofCb {
		chroma := int64(i - 128)
		c.ofCb[i] = uint64((half+116130*chroma)>>16<<16 + (half-22554*chroma)<<32)
		c.ofCr[i] = uint64((half+91881*chroma)>>16 - 46802*chroma<<32)
	}
	for i := range c.red {
		level := min(max(i-undershoot, 0), 0xff)
		c.red[i], c.green[i], c.blue[i] = entries[0][level], entries[1][level], entries[2][level]
	}
	return c
}

// asRGBA has red in the low byte.
var asRGBA = func() *channels {
	var entries [3][256]uint32
	for level := range uint32(256) {
		entries[0][level], entries[1][level], entries[2][level] = level, level<<8, level<<16|0xff<<24
	}
	return newChannels(&entries)
}()

func (c *channels) word(y, cb, cr uint8) uint32 {
	sum := c.ofCb[cb] + c.ofCr[cr] + uint64(y)*(1|1<<16|1<<48)
	return c.red[sum%1024] | c.blue[sum>>16%1024] | c.green[sum>>48%1024]
}

// pairs takes the columns of blendRows, and each pixel's rounding.
func (c *channels) pairs(words []uint32, lumas []uint8, columns []uint32, even, odd uint32) {
	lumas = lumas[:len(words)]
	left, here := columns[0], columns[1]
	for i := 0; i < len(words)-1; i += 2 {
		right := columns[i>>1+2]
		first, second := 3*here+left+even, 3*here+right+odd
		words[i] = c.word(lumas[i], uint8(first>>4), uint8(first>>20))
		words[i+1] = c.word(lumas[i+1], uint8(second>>4), uint8(second>>20))
		left, here = here, right
	}
}
