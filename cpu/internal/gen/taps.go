package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// tap is neighbouring texels of one row, with the weights of the first two. It may be extended to a third and a fourth.
type tap struct {
	first   vector.Index
	weights vec2
}

// The most taps that the sharp filter takes. Levels are rounded up, so a footprint can be a texel larger each way than
// its limits, and it can lap over one more. The coarser level has half as many.
const (
	finerTaps   = (maxRows + 2) * ((int(maxColumns) + 2 + 3) / 4)
	coarserTaps = (maxRows/2 + 2) * ((int(maxColumns)/2 + 2 + 3) / 4)
)

var taps = vector.NewList[tap](2, finerTaps+coarserTaps)

// sharp adds up the list's texels.
func sharp(e encoding) {
	e.store(e.newSums().values())
	taps.ForEach(func(t tap) {
		if plansForOthers.On() {
			whereNeeded(func() { e.addTap(t) })
		} else {
			e.addTap(t)
		}
	})
}

func (e encoding) addTap(t tap) {
	pair, s := e.pairs(t.first), sums{encoding: e}
	first, second := pair(0)
	for channel := range e.channels {
		s.totals = append(s.totals, newVar(e.fetch(first, channel).Mul(t.weights[0])))
	}
	s.addTexel(second, t.weights[1])
	taps.IfExtended(0, func(weight f32) {
		third, fourth := pair(1)
		s.addTexel(third, weight)
		taps.IfExtended(1, func(weight f32) { s.addTexel(fourth, weight) })
	})
	sample := e.load()
	for channel, total := range s.totals {
		sample[channel] = total.MulAdd(texelScale(channel), sample[channel])
	}
	e.store(sample)
}
