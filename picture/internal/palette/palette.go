package palette

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"
	"slices"
	"sync/atomic"
)

const (
	// ditherSteps is the number of shares in which two colours can be mixed.
	ditherSteps = 16
	// grainDiscount is how many times less the eye minds a dither's grain than an error of the same size in its mean.
	grainDiscount = 4
	cacheBits     = 20
	indexBits     = 12 // which hold MaxColours
)

// bayer is the order in which the pixels of a 4x4 tile turn to a blend's second colour (Bayer, 1973).
var bayer = [4][4]blend{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// A Palette turns pixels into its colours, or their indices. Many goroutines may use it at once.
type Palette struct {
	colours []Colour
	vectors []vector
	place   func(Colour) vector
	search
	dither bool
	solid  int // the first index that is not Transparent
	// cache holds blends by their colour's slot, each with the rest of that colour above it. No valid entry is 0.
	cache *[1 << cacheBits]atomic.Uint32
}

// A blend shows a colour as two entries, the second in some of every ditherSteps pixels. From the low bits, it holds the
// first, the second, and 1 + that share, which is never over half.
type blend uint32

const blendBits = 2*indexBits + 4

func newBlend(first, second uint16, share int) blend {
	return blend(first) | blend(second)<<indexBits | blend(1+share)<<(2*indexBits)
}

// Options say how a palette is used.
type Options struct {
	Opaque bool // no entry is needed for transparency
	Dither bool
	Given  bool // the colours were not chosen for the pictures
}

// New makes a palette of different colours, which keep their order.
func New(colours []Colour, o Options) *Palette {
	p := &Palette{colours: colours, place: Colour.vector, dither: o.Dither, cache: new([1 << cacheBits]atomic.Uint32)}
	if o.Given && !o.Dither { // a dither can mix the right hue
		p.place = Colour.byHue
	}
	if len(colours) == 0 { // nothing was visible
		p.colours = []Colour{{}}
	}
	if !o.Opaque {
		p.colours, p.solid = append([]Colour{Transparent: {}}, p.colours...), 1
	}
	p.vectors = vectorsOf(p.colours, p.place)
	p.prepareSearch()
	return p
}

// Table returns the red, green and blue of each entry, as a GIF or a PNG stores them.
func (p *Palette) Table() (table []byte) {
	for _, c := range p.colours {
		table = append(table, c[:]...)
	}
	return table
}

// Indexed reports whether there is a palette, and a byte can index it.
func (p *Palette) Indexed() bool { return p != nil && len(p.colours) <= MaxIndexed }

// AppendIndices appends an index for each pixel of row y.
func (p *Palette) AppendIndices(indices []uint8, img *image.NRGBA, y int) []uint8 {
	for _, indexed := range p.indexed(img, y) {
		indices = slices.Grow(indices, len(indexed))[:len(indices)+len(indexed)]
		for i, added := 0, indices[len(indices)-len(indexed):]; i < len(added); i++ {
			added[i] = uint8(indexed[i])
		}
	}
	return indices
}

// Apply gives each pixel its entry's colour, or makes it transparent black.
func (p *Palette) Apply(img *image.NRGBA) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for pixels, indexed := range p.indexed(img, y) {
			for i, index := range indexed {
				if pixel, c := (*[4]byte)(pixels[4*i:]), p.colours[index]; pixel[3] < minAlpha {
					*pixel = [4]byte{}
				} else {
					*pixel = [4]byte{c[0], c[1], c[2], 255}
				}
			}
		}
	}
}

// indexed goes along a row in stretches, and gives each one's pixels and their entries.
func (p *Palette) indexed(img *image.NRGBA, y int) iter.Seq2[[]byte, []blend] {
	return func(yield func([]byte, []blend) bool) {
		var room [64]blend
		var order [4]blend
		for i := range order {
			order[i] = bayer[y&3][(img.Rect.Min.X+i)&3]
		}
		for pixels := range slices.Chunk(img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()], 4*len(room)) {
			found, differing := room[:len(pixels)/4], len(pixels)/4
			if bytes.Equal(pixels[4:], pixels[:len(pixels)-4]) { // as in the background
				differing = min(differing, len(order))
			}
			for p.findEntries(found[:differing], pixels, &order); differing < len(found); {
				differing += copy(found[differing:], found[:differing])
			}
			if !yield(pixels, found) {
				return
			}
		}
	}
}

// findEntries reads the cache for all the pixels before it looks at what it found, so that the processor waits for many slots at once.
func (p *Palette) findEntries(found []blend, pixels []byte, order *[4]blend) {
	cache := p.cache
	for i, rest := 0, pixels; i < len(found) && len(rest) >= 4; i, rest = i+1, rest[4:] {
		pixel := binary.LittleEndian.Uint32(rest)
		slot, tag := slotOf(pixel)
		if found[i] = blend(cache[slot].Load() ^ tag); pixel>>24 < minAlpha {
			found[i] = newBlend(Transparent, 0, 0)
		}
	}
	for i, b := range found {
		if b>>(2*indexBits)-1 >= 15 { // the slot is empty, or has another colour
			b = p.remember(pixels[4*i:])
		}
		isSecond := (order[i&3] + 1 - b>>(2*indexBits)) >> 31
		found[i] = b >> (isSecond * indexBits) % MaxColours
	}
}

func (p *Palette) remember(pixel []byte) blend {
	slot, tag := slotOf(binary.LittleEndian.Uint32(pixel))
	b := p.blend(Colour(pixel))
	p.cache[slot].Store(uint32(b) | tag)
	return b
}

// slotOf takes a pixel's RGBA bytes. Colours that differ a little in red share a cache line.
func slotOf(pixel uint32) (slot, tag uint32) {
	top := pixel >> cacheBits & 15
	return (pixel ^ top*0x9e370) % (1 << cacheBits), top << blendBits
}

// blend pairs the nearest entry with the one that best makes up the difference, counting grain against it. A
// colour that is in the palette is never dithered.
func (p *Palette) blend(c Colour) blend {
	first := p.nearest(c)
	want := p.place(c).minus(p.vectors[first])
	best, mostGain := newBlend(first, 0, 0), 0
	if !p.dither {
		return best
	}
	neighbours, longest := p.neighbours[first](), 7*7*want.dot(want)
	for i := range neighbours {
		// With t = share / ditherSteps, the mean's squared error falls by 2 t along - t² length, and the
		// grain's variance is t (1 - t) length. So no step gains that is over 7 times as long as the error.
		n := &neighbours[i]
		along, length := want.dot(n.step), n.length
		if length > longest {
			break
		}
		if 2*ditherSteps*grainDiscount*along <= (grainDiscount+ditherSteps-1)*length { // even the least share would lose
			continue
		}
		share := (ditherSteps*along + length/2) / length
		gain := share * (2*ditherSteps*along - share*length - (ditherSteps-share)*length/grainDiscount)
		if gain > mostGain {
			best, mostGain = newBlend(first, n.index, share), gain
		}
	}
	return best
}
