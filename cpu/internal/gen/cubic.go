package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

type hermiteWeights struct{ ofTexels, ofSlopes vec2 }

func cubicWeights(share, softness f32) hermiteWeights {
	bulge := softness.Mul(share).Mul(k(1).Sub(share))
	ofSlopes := vec2{bulge.SubProduct(bulge, share), negate(bulge.Mul(share))}
	ofSecond := share.Sub(ofSlopes[0]).Sub(ofSlopes[1])
	return hermiteWeights{vec2{k(1).Sub(ofSecond), ofSecond}, ofSlopes.scale(k(slopeLimit))}
}

const slopeLimit = 1.5

// limitedSlope takes a step that is not negative, and its part of the mean. It leaves the factor of slopeLimit to the weights.
func limitedSlope(step, part, other f32) f32 {
	return other.MulAdd(k(0.5/slopeLimit), part).Min(other.Min(step)).Max(k(0))
}

// placeCubic gives the index of the first of four texels in each of four rows. It goes round the map's sides even where
// the map does not wrap, and there gives the slope no weight.
func placeCubic(softness f32) (rows [4]vector.Index, across, down hermiteWeights) {
	l := fullSize()
	x, y := l.inTexels(at.Load(), -0.5)
	if !wraps.On() {
		x = l.clampColumn(x)
	}
	column, row := x.Floor(), y.Floor()
	across, down = cubicWeights(x.Sub(column), softness), cubicWeights(y.Sub(row), softness)
	if slopes := across.ofSlopes; !wraps.On() {
		across.ofSlopes = vec2{column.Above(l.west).Pick(slopes[0], k(0)), column.Below(l.east.Sub(k(2))).Pick(slopes[1], k(0))}
	}
	first := l.mapColumn(column.Sub(k(1))).Int().Add(l.offset)
	for j := range rows {
		rows[j] = inBounds(l.mapRow(row.Add(k(float64(j - 1)))).Int().Mul(l.stride).Add(first))
	}
	return rows, across, down
}

// cubic adds the patch to the sample so far, and nothing for a pixel whose softness is 0.
func cubic(e encoding, softness f32) {
	rows, across, down := placeCubic(softness)
	share := softness.Above(k(0)).Pick(unfaded(), k(0))
	nextPass()

	var texels [4][4]i32
	for j, index := range rows {
		quad := fetchBits(index)
		texels[j][0], texels[j][1] = quad.Pair(0)
		texels[j][2], texels[j][3] = quad.Pair(1)
	}
	sample := e.load()
	for channel := range sample {
		texel := func(i, j int) f32 { return e.fetch(texels[1+j][1+i], channel) }
		var corners [2]vec2
		sum := k(0)
		for j, weight := range down.ofTexels {
			corners[j] = vec2{texel(0, j), texel(1, j)}
			sum = across.bend(texel(-1, j), corners[j][0], corners[j][1], texel(2, j)).Add(across.ofTexels.dot(corners[j])).MulAdd(weight, sum)
		}
		for i, weight := range across.ofTexels {
			sum = down.bend(texel(i, -1), corners[0][i], corners[1][i], texel(i, 2)).MulAdd(weight, sum)
		}
		sample[channel] = sum.MulAdd(share.Mul(texelScale(channel)), sample[channel])
	}
	e.store(sample)
}

// bend is what the slopes add between the middle two of four texels in a line. It turns a falling line over.
func (w hermiteWeights) bend(a, b, c, d f32) f32 {
	middle := c.Sub(b)
	sign := middle.Bits().And(n(math.MinInt32))
	upward := func(x f32) f32 { return x.Bits().Xor(sign).FromBits() }
	middle = upward(middle)
	part := middle.Mul(k(0.5 / slopeLimit))
	return upward(w.ofSlopes.dot(vec2{limitedSlope(middle, part, upward(b.Sub(a))), limitedSlope(middle, part, upward(d.Sub(c)))}))
}
