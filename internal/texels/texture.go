package texels

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Texture is a map's pyramid, in the one form that every back end reads: 32 bits a texel.
type Texture struct {
	Encoding Encoding
	Levels   []Level       // the full size first, then each half of the last, rounded up
	Texels   []uint32      // nil if it is streamed
	Scale    float64       // turns a decoded texel into its value
	Poles    [2]mgl64.Vec3 // the mean value of the top row and of the bottom row
	Greatest float64       // of heights
	Tilts    [2]mgl64.Vec3 // of slopes: the way that the ground rises across each pole, in body space
	Narrow   bool          // a streamed mask of 8-bit greys, which take a byte each in Rows

	firstID TileID // of the tile that starts at its first texel
	stream  *stream
}

// Level places one level of a pyramid in Texels.
type Level struct{ Width, Height, Offset int }

// Stride is the number of texels from one row to the next: an odd number of cache lines. Near a power of two, the
// rows of a column would all compete for one place in the cache.
func (l Level) Stride() int {
	const perLine = 16
	return ((l.Width+Apron+perLine-1)/perLine | 1) * perLine
}

const (
	// Apron is how many texels of a row's start repeat after its end, so that four neighbours load as one.
	Apron = 3

	// MaxLevels is the deepest that a pyramid goes in memory.
	MaxLevels = 16

	// MaxStreamedLevels is the deepest that a streamed one goes.
	MaxStreamedLevels = 32
)

// Encoding is how a texel's bits decode, before Scale.
type Encoding int

// The encodings. Fields are listed from the lowest bits up.
const (
	// ColourTexels are three 10-bit square roots of premultiplied linear light. Their steps are at most 0.36 of an
	// sRGB level, and decoding is one multiplication.
	ColourTexels Encoding = iota
	// SlopeTexels are two 16-bit signed fourth roots, s³·|s| being the rise to the east and to the north. Gentle
	// slopes keep their precision beside a cliff at a pole, which can be a billion times steeper.
	SlopeTexels
	// MaskTexels are one 16-bit number.
	MaskTexels
	// ByteTexels are the four bytes of an image.NRGBA pixel. They have one level and are never filtered.
	ByteTexels
)

const (
	colourMax = 1<<10 - 1
	slopeMax  = 1<<15 - 1
	maskMax   = 1<<16 - 1

	colourScale = 1.0 / (colourMax * colourMax)
)

// value is a decoded texel, before Scale.
type value [3]float32

// accumulate adds each texel's value, times weight, to sums.
func (e Encoding) accumulate(sums []value, texels []uint32, weight float32) {
	sums = sums[:len(texels)]
	switch e {
	case ColourTexels:
		for x, t := range texels {
			r, g, b, sum := float32(t&colourMax), float32(t>>10&colourMax), float32(t>>20), &sums[x]
			sum[0], sum[1], sum[2] = sum[0]+float32(weight*r*r), sum[1]+float32(weight*g*g), sum[2]+float32(weight*b*b)
		}
	case SlopeTexels:
		for x, t := range texels {
			east, north, sum := float32(int16(t)), float32(int16(t>>16)), &sums[x]
			sum[0], sum[1] = sum[0]+float32(weight*signedPower(east)), sum[1]+float32(weight*signedPower(north))
		}
	default:
		for x, t := range texels {
			sums[x][0] += float32(weight * float32(t))
		}
	}
}

// encode stores values as texels.
func (e Encoding) encode(texels []uint32, values []value) {
	values = values[:len(texels)]
	switch e {
	case ColourTexels:
		for x := range values {
			v := &values[x]
			texels[x] = root(v[0]) | root(v[1])<<10 | root(v[2])<<20
		}
	case SlopeTexels:
		for x := range values {
			texels[x] = signedRoot(values[x][0]) | signedRoot(values[x][1])<<16
		}
	default:
		for x := range values {
			texels[x] = uint32(values[x][0] + 0.5)
		}
	}
}

func root(x float32) uint32 { return uint32(float32(math.Sqrt(float64(x))) + 0.5) }

func signedRoot(x float32) uint32 {
	sign := uint32(int32(math.Float32bits(x)) >> 31) // no branch: the signs of slopes are unpredictable
	return (root(float32(math.Sqrt(float64(abs(x))))) ^ sign - sign) & 0xffff
}

func signedPower(root float32) float32 { return root * root * root * abs(root) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// rowFiller writes row y of a level, over zeros. It may keep scratch space, so each goroutine has its own.
type rowFiller func(y int, texels []uint32)

func newTexture(size image.Point, encoding Encoding, scale float64, newFiller func() rowFiller) *Texture {
	t := &Texture{Encoding: encoding, Scale: scale}
	t.allocate(size)
	t.fill(t.Levels[0], newFiller)
	t.reduce()
	for pole := range t.Poles {
		t.Poles[pole] = t.RowMean(t.poleRow(pole))
	}
	return t
}

func newTexels(count int) []uint32 { return allocate[uint32](count) }

// allocate lays the levels out, and makes room for them.
func (t *Texture) allocate(size image.Point) {
	texels := 0
	for {
		level := Level{Width: size.X, Height: size.Y, Offset: texels}
		texels += level.Stride() * level.Height
		t.Levels = append(t.Levels, level)
		if size == image.Pt(1, 1) || len(t.Levels) == MaxLevels || t.Encoding == ByteTexels {
			break
		}
		size = halved(size)
	}
	t.Texels, t.firstID = newTexels(texels), newIDs(texels)
}

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

// reduce makes the other levels from the finest.
func (t *Texture) reduce() {
	for i := 1; i < len(t.Levels); i++ {
		t.fill(t.Levels[i], t.reducer(t.Levels[i-1], t.Levels[i]))
	}
}

func (t *Texture) row(level Level, y int) []uint32 {
	return t.Texels[level.Offset+y*level.Stride():][:level.Width]
}

func (t *Texture) fill(level Level, newFiller func() rowFiller) {
	inBands(level.Width, level.Height, func(top, bottom int) {
		fill := newFiller()
		for y := top; y < bottom; y++ {
			row := t.row(level, y)
			fill(y, row)
			addApron(row)
		}
	})
}

func addApron[T byte | uint32](row []T) {
	padded := row[:len(row)+Apron]
	for x := range Apron {
		padded[len(row)+x] = padded[x]
	}
}

// poleRow is the top row, for 0, or the bottom row, for 1.
func (t *Texture) poleRow(pole int) []uint32 { return t.row(t.Levels[0], pole*(t.Levels[0].Height-1)) }

func (t *Texture) values(row []uint32) []value {
	values := make([]value, len(row))
	t.Encoding.accumulate(values, row, 1)
	return values
}

// RowMean is the mean value of a row of the texture's texels.
func (t *Texture) RowMean(row []uint32) (mean mgl64.Vec3) {
	for _, v := range t.values(row) {
		mean = mean.Add(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})
	}
	return mean.Mul(t.Scale / float64(len(row)))
}

// Dim multiplies every value.
func (t *Texture) Dim(share float64) {
	t.Scale, t.Poles = t.Scale*share, [2]mgl64.Vec3{t.Poles[0].Mul(share), t.Poles[1].Mul(share)}
}
