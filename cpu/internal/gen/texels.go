package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

var texture = vector.Param{Name: "t", Type: "texture"}

// encoding is one kind of texel. A colour's channels are decoded where they lie in the word, and so come out too
// large by a power of two, which the texture's scale takes off the sum.
type encoding struct {
	name     string
	channels int
	add      func(sum vector.Var, texel i32, channel int, weight f32)
}

var encodings = []encoding{
	{"Colour", 3, func(sum vector.Var, texel i32, channel int, weight f32) {
		root := texel.And(n(1023 << (10 * channel))).Float()
		sum.AddProduct(square(root), weight)
	}},
	{"Slope", 2, func(sum vector.Var, texel i32, channel int, weight f32) {
		root := [2]i32{texel.ShiftLeft(16), texel}[channel].ShiftRight(16).Float()
		sum.AddProduct(square(root).Mul(root.Mul(root.Abs())), weight)
	}},
	{"Mask", 1, func(sum vector.Var, texel i32, _ int, weight f32) {
		sum.AddProduct(texel.Float(), weight)
	}},
}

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
		s.add(sum, texel, channel, weight)
	}
}

// scale turns the totals into values.
func (s sums) scale() {
	for channel, total := range s.totals {
		total.Set(total.Mul(texture.Field("scale").At(channel).Uniform()))
	}
}

// level is one level of the pyramid, which may differ from pixel to pixel.
type level struct {
	width, height, perWidth f32
	offset, stride          i32
}

func fullSize() level {
	first := func(table string) vector.Field { return texture.Field(table).At(0) }
	return level{first("widths").Uniform(), first("heights").Uniform(), first("perWidths").Uniform(),
		n(0), first("strides").UniformInt()}
}

func levelAt(index i32) level {
	table := texture.Field
	return level{table("widths").LookUp(index), table("heights").LookUp(index), table("perWidths").LookUp(index),
		table("offsets").LookUpInt(index), table("strides").LookUpInt(index)}
}

// overhang is how far past its sides a map may be read: endlessly if it wraps, else not at all.
func overhang() f32 { return texture.Field("overhang").Uniform() }

func (l level) wrap(column f32) f32 {
	return column.SubProduct(l.width, column.Add(k(0.5)).Mul(l.perWidth).Floor())
}

func (l level) index(column, row f32) i32 {
	return row.Int().Mul(l.stride).Add(l.offset).Add(column.Int())
}

// fetch reads four texels of a row, going on into its apron.
func fetch(index i32) vector.Quad {
	return texture.Field("texels").Fetch(index, texture.Field("lastQuad").UniformInt())
}

func prefetch(index i32) { texture.Field("texels").Prefetch(index) }
