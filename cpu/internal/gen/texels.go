package main

import (
	"github.com/terrella/terrella/cpu/internal/gen/vector"
	"github.com/terrella/terrella/internal/texels"
)

var texture, pyramid = vector.Texture, vector.Pyramid

// encoding is one kind of texel.
type encoding struct {
	name        string
	channels    int
	mayBeNarrow bool
	// fetch decodes a channel. A colour's are decoded where they lie in the word, and so come out too large by a
	// power of two, which the texture's scale takes off the sum.
	fetch func(texel i32, channel int) f32
	out   *vector.Group
	load  func() []f32
	store func([]f32)
}

// newEncoding takes the type that holds the channels.
func newEncoding[T any](name string, fetch func(texel i32, channel int) f32) encoding {
	out := vector.NewRows[T]("out")
	return encoding{name: name, channels: out.Count(), fetch: fetch, out: out.Group, load: out.LoadAll, store: out.StoreAll}
}

var encodings = []encoding{
	newEncoding[vec3]("Colour", func(texel i32, channel int) f32 {
		return square(texel.And(n(1023 << (10 * channel))).Float())
	}),
	newEncoding[vec2]("Slope", func(texel i32, channel int) f32 {
		root := [2]i32{texel.ShiftLeft(16), texel}[channel].ShiftRight(16).Float()
		return square(root).Mul(root.Mul(root.Abs()))
	}),
	newEncoding[f32]("Mask", wholeTexel).orNarrow(),
}

var heightEncoding = encoding{channels: 1, fetch: wholeTexel}

func (e encoding) orNarrow() encoding {
	e.mayBeNarrow = true
	return e
}

func wholeTexel(texel i32, _ int) f32 { return texel.Float() }

// sums adds up weighted texels.
type sums struct {
	encoding
	totals []vector.Var
}

func (e encoding) newSums() sums {
	s := sums{encoding: e}
	for range e.channels {
		s.totals = append(s.totals, newVar(k(0)))
	}
	return s
}

func (s sums) addTexel(texel i32, weight f32) {
	for channel, sum := range s.totals {
		sum.AddProduct(s.fetch(texel, channel), weight)
	}
}

func texelScale(channel int) f32 { return texture.Field("Scale").At(channel).Uniform() }

// scale turns the totals into values.
func (s sums) scale() {
	for channel, total := range s.totals {
		total.Set(total.Mul(texelScale(channel)))
	}
}

func (s sums) values() []f32 {
	values := make([]f32, s.channels)
	for channel, total := range s.totals {
		values[channel] = total.F
	}
	return values
}

// level is one level of the pyramid, which may differ from pixel to pixel. A windowed layer's texels are counted from the
// one that holds its pivot.
type level struct {
	columns
	height, aspect f32
	north, south   f32 // the edges
	pivot          vec2
	offset, stride i32
}

type columns struct {
	width, perWidth f32
	west, east      f32
	firstTurn       f32 // how far round its window column 0 is, where that wraps
}

// levelFrom takes the way to read each of the pyramid's tables.
func levelFrom(float func(vector.Field) f32, whole func(vector.Field) i32) level {
	table := func(name string) f32 { return float(pyramid.Field(name)) }
	width, height := table("Widths"), table("Heights")
	l := level{
		columns: columns{width: width, perWidth: table("PerWidths")}, height: height, aspect: width.Div(height),
		offset: whole(pyramid.Field("Offsets")), stride: whole(pyramid.Field("Strides")),
	}.fromItsCorner()
	if !isWindowed.On() {
		return l
	}
	l.pivot, l.north, l.south = vec2{table("PivotXs"), table("PivotYs")}, table("Norths"), table("Souths")
	if wraps.On() {
		l.firstTurn = table("FirstTurns")
	} else {
		l.west, l.east = table("Wests"), table("Easts")
	}
	return l
}

// fromItsCorner gives a level the constants of one that is held whole, which then fold away.
func (l level) fromItsCorner() level {
	l.west, l.east, l.north, l.south, l.firstTurn, l.pivot = k(0), l.width, k(0), l.height, l.perWidth.Mul(k(0.5)), vec2{k(0), k(0)}
	return l
}

func fullSize() level {
	return levelFrom(func(f vector.Field) f32 { return f.At(0).Uniform() }, func(f vector.Field) i32 { return f.At(0).UniformInt() })
}

// fullDimensions is the size of the first level, for stages that need no more.
func fullDimensions() (width, height f32) {
	return pyramid.Field("Widths").At(0).Uniform(), pyramid.Field("Heights").At(0).Uniform()
}

func fullStride() i32 { return pyramid.Field("Strides").At(0).UniformInt() }

func levelAt(number f32) level {
	const atOnce = vector.LookUpCount
	index := number.Int().And(n(atOnce - 1))
	among := func(levels int) level {
		find := func(lookUp func(vector.Field) f32, table vector.Field) f32 {
			found := lookUp(table)
			for first := atOnce; first < levels; first += atOnce {
				found = number.Below(k(float64(first))).Pick(found, lookUp(table.At(first)))
			}
			return found
		}
		return levelFrom(
			func(table vector.Field) f32 { return find(func(f vector.Field) f32 { return f.LookUp(index) }, table) },
			func(table vector.Field) i32 {
				return find(func(f vector.Field) f32 { return f.LookUpInt(index).FromBits() }, table).Bits()
			})
	}
	return vector.PickIfAny(number.Above(k(atOnce-1)), among(atOnce), func() level {
		if isWindowed.On() {
			return among(texels.MaxStreamedLevels)
		}
		return among(texels.MaxLevels)
	})
}

// levelOrFullSize is levelAt, made quick for where most pixels read the full size.
func levelOrFullSize(number f32) level {
	l := vector.PickIfAny(number.Above(k(0)), fullSize(), func() level { return levelAt(number) })
	if isWindowed.On() {
		return l
	}
	return l.fromItsCorner()
}

// inTexels finds a uv on the first level, and moves it by so many texels each way.
func (l level) inTexels(uv vec2, by float64) (x, y f32) {
	return uv[0].MulAdd(l.width, l.pivot[0].Add(k(by)).Add(turn())), uv[1].MulAdd(l.height, l.pivot[1].Add(k(by)))
}

// turn is where a lookup's u of 0 falls on the first level, in texels.
func turn() f32 {
	if !wraps.On() {
		return k(0)
	}
	return texture.Field("Turn").Uniform()
}

// mapColumn wraps a column. A window that does not wrap has room for those just beyond its sides.
func (c columns) mapColumn(column f32) f32 {
	if isWindowed.On() && !wraps.On() {
		return column
	}
	return column.SubProduct(c.width, column.MulAdd(c.perWidth, c.firstTurn).Floor())
}

func (c columns) clampColumn(column f32) f32 { return clamp(column, c.west, c.east.Sub(k(1))) }
func (l level) mapRow(row f32) f32           { return clamp(row, l.north, l.south.Sub(k(1))) }

func (l level) index(column, row f32) i32 {
	return row.Int().Mul(l.stride).Add(l.offset).Add(column.Int())
}

// fetchBits reads four texels of a row, going on into its apron.
func fetchBits(index vector.Index) vector.Quad { return texture.Field("Texels").Fetch(index) }

// pairs is fetchBits for a texture that may be narrow. Its result gives the first two texels, for 0, or the last two.
func (e encoding) pairs(index vector.Index) func(half int) (left, right i32) {
	if e.mayBeNarrow && isNarrow.On() {
		return texture.Field("Bytes").FetchBytes(index)
	}
	return fetchBits(index).Pair
}

func inBounds(index i32) vector.Index { return index.UpTo(pyramid.Field("LastQuad").UniformInt()) }

func prefetch(index i32, every int) {
	if isWindowed.On() && isNarrow.On() {
		index = index.ShiftRight(2)
	}
	texture.Field("Texels").Prefetch(index, every)
}
