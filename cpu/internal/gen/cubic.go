package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

// Magnified, neighbouring pixels lie between the same texels. So placeCubic finds each pixel's cell, kernels.ListRuns finds
// the runs of pixels that share one, makePatches goes over those runs, and cubic reads each pixel's patch.
var (
	cubicRows   = vector.NewRows[onPatch]("cubic")
	runRows     = vector.NewRows[runs]("runs")
	cellsRows   = vector.Part(runRows, func(r *runs) *i32 { return &r.cell })
	numbersRows = vector.Part(runRows, func(r *runs) *i32 { return &r.number })
	patchRows   = vector.NewRows[[3]cellPatch]("patch")
)

type onPatch struct{ across, down hermiteWeights }

// runs is in the order that package kernels expects. A cell is the index of the first of its sixteen texels.
type runs struct{ cell, number, cellOfRun i32 }

// cellPatch is one channel of a cell. Its slopes are along its two rows, and down its two columns.
type cellPatch struct{ corners, alongRows, downColumns [2]vec2 }

func patchOf(channel int) vector.Rows[cellPatch] {
	return vector.Part(patchRows, func(all *[3]cellPatch) *cellPatch { return &all[channel] })
}

type hermiteWeights struct {
	ofSecond f32
	ofSlopes vec2
}

const slopeLimit = 1.5

func cubicWeights(share, softness f32) hermiteWeights {
	bulge := softness.Mul(k(slopeLimit)).Mul(share.SubProduct(share, share))
	second := k(0).SubProduct(bulge, share)
	first := bulge.Add(second)
	return hermiteWeights{share.SubProduct(first.Add(second), k(1/slopeLimit)), vec2{first, second}}
}

// within gives a slope no weight at the first or the last texel of a line. The texel beyond may then be any.
func (w hermiteWeights) within(texel, first, end f32) hermiteWeights {
	return hermiteWeights{w.ofSecond, vec2{texel.Above(first).Pick(w.ofSlopes[0], k(0)), texel.Below(end.Sub(k(2))).Pick(w.ofSlopes[1], k(0))}}
}

func (w hermiteWeights) between(ends, slopes vec2) f32 {
	return w.ofSlopes[1].MulAdd(slopes[1], w.ofSlopes[0].MulAdd(slopes[0], mix(ends[0], ends[1], w.ofSecond)))
}

func placeCubic() {
	l, softness := fullSize(), softnessRows.Load()
	x, y := l.inTexels(at.Load(), -0.5)
	if y = l.mapRow(y); !wraps.On() {
		x = l.clampColumn(x)
	}
	column, row := x.Floor(), y.Floor()
	across, down := cubicWeights(x.Sub(column), softness), cubicWeights(y.Sub(row), softness)
	if !wraps.On() {
		across = across.within(column, l.west, l.east)
	}
	cubicRows.Store(onPatch{across, down.within(row, l.north, l.south)})
	cell := l.index(l.mapColumn(column.Sub(k(1))), row.Sub(k(1)))
	cellsRows.Store(softness.Above(k(0)).Pick(cell.FromBits(), k(0)).Bits()) // the rest make one run
}

func (e encoding) makePatches() {
	var rows [4]vector.Index
	first := runRows.Load().cellOfRun
	for j := range rows {
		rows[j], first = inBounds(first), first.Add(fullStride())
	}
	nextPass()

	var texels [4][4]i32
	for j, index := range rows {
		pair := e.pairs(index)
		texels[j][0], texels[j][1] = pair(0)
		texels[j][2], texels[j][3] = pair(1)
	}
	for channel := range e.channels {
		texel := func(i, j int) f32 { return e.fetch(texels[1+j][1+i], channel) }
		var p cellPatch
		for j := range 2 {
			p.corners[j] = vec2{texel(0, j), texel(1, j)}
			p.alongRows[j] = slopesAlong(texel(-1, j), p.corners[j][0], p.corners[j][1], texel(2, j))
		}
		for i := range 2 {
			p.downColumns[i] = slopesAlong(texel(i, -1), p.corners[0][i], p.corners[1][i], texel(i, 2))
		}
		patchOf(channel).Store(p)
	}
}

// slopesAlong are those at the middle two of four texels in a line. It turns a falling line over.
func slopesAlong(a, b, c, d f32) vec2 {
	middle := c.Sub(b)
	sign := middle.Bits().And(n(math.MinInt32))
	upward := func(x f32) f32 { return x.Bits().Xor(sign).FromBits() }
	middle = upward(middle)
	part := middle.Mul(k(0.5 / slopeLimit))
	return vec2{upward(limitedSlope(middle, part, upward(b.Sub(a)))), upward(limitedSlope(middle, part, upward(d.Sub(c))))}
}

// limitedSlope takes a step that is not negative, and its part of the mean. It leaves the factor of slopeLimit to the weights.
func limitedSlope(step, part, other f32) f32 {
	return other.MulAdd(k(0.5/slopeLimit), part).Min(other.Min(step)).Max(k(0))
}

// cubic adds the patch to the sample so far, and nothing for a pixel whose softness is 0.
func (e encoding) cubic() {
	share, w, run := softnessRows.Load().Above(k(0)).Pick(unfaded(), k(0)), cubicRows.Load(), vector.RunOf(numbersRows)
	sample := e.load()
	for channel := range sample {
		p := patchOf(channel).At(run)
		rows := vec2{w.across.between(p.corners[0], p.alongRows[0]), w.across.between(p.corners[1], p.alongRows[1])}
		slopes := func(j int) f32 { return mix(p.downColumns[0][j], p.downColumns[1][j], w.across.ofSecond) }
		sample[channel] = w.down.between(rows, vec2{slopes(0), slopes(1)}).MulAdd(share.Mul(texelScale(channel)), sample[channel])
	}
	e.store(sample)
}
