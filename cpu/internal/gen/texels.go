package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

var texture, pyramid = vector.Texture, vector.Pyramid

// encoding is one kind of texel.
type encoding struct {
	name     string
	channels int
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
	return encoding{name, out.Count(), fetch, out.Group, out.LoadAll, out.StoreAll}
}

var encodings = []encoding{
	newEncoding[vec3]("Colour", func(texel i32, channel int) f32 {
		return square(texel.And(n(1023 << (10 * channel))).Float())
	}),
	newEncoding[vec2]("Slope", func(texel i32, channel int) f32 {
		root := [2]i32{texel.ShiftLeft(16), texel}[channel].ShiftRight(16).Float()
		return square(root).Mul(root.Mul(root.Abs()))
	}),
	maskEncoding,
}

var maskEncoding = newEncoding[f32]("Mask", func(texel i32, _ int) f32 { return texel.Float() })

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

func texelScale(channel int) f32 { return texture.Field("scale").At(channel).Uniform() }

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

// level is one level of the pyramid, which may differ from pixel to pixel.
type level struct {
	columns
	height, aspect f32
	offset, stride i32
}

type columns struct{ width, perWidth f32 }

func fullSize() level {
	first := func(table string) vector.Field { return pyramid.Field(table).At(0) }
	return level{columns{first("widths").Uniform(), first("perWidths").Uniform()}, first("heights").Uniform(),
		first("widths").Uniform().Div(first("heights").Uniform()), first("offsets").UniformInt(), first("strides").UniformInt()}
}

func levelAt(number f32) level {
	table, index := pyramid.Field, number.Int()
	width, height := table("widths").LookUp(index), table("heights").LookUp(index)
	return level{columns{width, table("perWidths").LookUp(index)}, height, width.Div(height),
		table("offsets").LookUpInt(index), table("strides").LookUpInt(index)}
}

// levelOrFullSize is levelAt, made quick for where most pixels read the full size.
func levelOrFullSize(number f32) level {
	return vector.PickIfAny(number.Above(k(0)), fullSize(), func() level { return levelAt(number) })
}

func (c columns) mapColumn(column f32) f32 {
	return column.SubProduct(c.width, column.Add(k(0.5)).Mul(c.perWidth).Floor())
}

func (l level) index(column, row f32) i32 {
	return row.Int().Mul(l.stride).Add(l.offset).Add(column.Int())
}

// fetchBits reads four texels of a row, going on into its apron.
func fetchBits(index i32) vector.Quad {
	return texture.Field("texels").Fetch(inBounds(index))
}

func inBounds(index i32) vector.Index { return index.UpTo(pyramid.Field("lastQuad").UniformInt()) }

func prefetch(index i32) { texture.Field("texels").Prefetch(index) }
