package main

func cubicWeights(share, softness f32) [4]f32 {
	rest, sixth := k(1).Sub(share), softness.Mul(k(1.0/6))
	before, after := square(rest).Mul(rest.Mul(sixth)), square(share).Mul(share.Mul(sixth))
	return [4]f32{before, rest.SubProduct(k(2), before).Add(after), share.SubProduct(k(2), after).Add(before), after}
}

// cubic lists no weight for a pixel whose softness is 0.
func cubic(softness f32) {
	l, uv := fullSize(), at.Load()
	x, y := uv[0].MulAdd(l.width, k(-0.5)), uv[1].MulAdd(l.height, k(-0.5))
	column, row := x.Floor(), y.Floor()
	across, down := cubicWeights(x.Sub(column), softness), cubicWeights(y.Sub(row), softness)
	first := column.Sub(k(1))
	if !wraps.On() {
		first, across = keepWithin(l.width, first, across)
	}
	first = l.mapColumn(first)
	on := softness.Above(k(0)).Pick(unfaded(), k(0))
	for j, weight := range down {
		weight = weight.Mul(on)
		index := l.index(first, clamp(row.Add(k(float64(j-1))), k(0), l.height.Sub(k(1))))
		taps.Append(tap{inBounds(index), index.Add(l.stride), vec2{across[0], across[1]}.scale(weight)})
		taps.Extend(0, across[2].Mul(weight))
		taps.Extend(1, across[3].Mul(weight))
	}
}

// keepWithin gives the weight of each column beyond a map's side to the last one on it.
func keepWithin(width, first f32, weights [4]f32) (f32, [4]f32) {
	start, kept := first.Max(k(0)), [4]f32{k(0), k(0), k(0), k(0)}
	for i, weight := range weights {
		to := clamp(first.Add(k(float64(i))), k(0), width.Sub(k(1))).Sub(start)
		for j := range kept[:i+1] {
			kept[j] = kept[j].Add(to.Sub(k(float64(j))).Abs().Below(k(0.5)).Pick(weight, k(0)))
		}
	}
	return start, kept
}
