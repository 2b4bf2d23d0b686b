package main

type hermiteWeights struct{ ofTexels, ofSlopes vec2 }

func cubicWeights(share, softness f32) hermiteWeights {
	bulge := softness.Mul(share).Mul(k(1).Sub(share))
	ofSlopes := vec2{bulge.SubProduct(bulge, share), negate(bulge.Mul(share))}
	ofSecond := share.Sub(ofSlopes[0]).Sub(ofSlopes[1])
	return hermiteWeights{vec2{k(1).Sub(ofSecond), ofSecond}, ofSlopes.scale(k(slopeLimit))}
}

const slopeLimit = 1.5

// limitedSlope leaves its factor of slopeLimit to the weights.
func limitedSlope(before, after f32) f32 {
	return clamp(before.Add(after).Mul(k(0.5/slopeLimit)), before.Max(after).Min(k(0)), before.Min(after).Max(k(0)))
}

// placeCubic gives the index of the first of four texels in each of four rows. It goes round the map's sides even where
// the map does not wrap, and there gives the slope no weight.
func placeCubic(softness f32) (rows [4]i32, across, down hermiteWeights) {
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
	first := l.mapColumn(column.Sub(k(1)))
	for j := range rows {
		rows[j] = l.index(first, l.mapRow(row.Add(k(float64(j-1)))))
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

// bend is what the slopes add between the middle two of four texels in a line.
func (w hermiteWeights) bend(a, b, c, d f32) f32 {
	middle := c.Sub(b)
	return w.ofSlopes.dot(vec2{limitedSlope(b.Sub(a), middle), limitedSlope(middle, d.Sub(c))})
}
