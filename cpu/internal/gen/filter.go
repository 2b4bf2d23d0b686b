package main

import (
	"fmt"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

// needed is above 0 for the pixels whose sample matters. Vectors with none are skipped, and read as 0.
var needed = vector.Param{Name: "needed", Type: "rows1"}

// filterStages returns each filter for each encoding.
func filterStages() (stages []vector.Stage) {
	filters := []struct {
		name  string
		add   func(s sums, u, v f32)
		fades bool // towards the poles
	}{{"sharp", sharp, true}, {"bilinear", bilinear, false}, {"nearest", nearest, false}}

	for _, filter := range filters {
		for _, e := range encodings {
			out := vector.Param{Name: "out", Type: fmt.Sprint("rows", e.channels)}
			stages = append(stages, vector.Stage{Name: filter.name + e.name, Params: []vector.Param{texture, out, needed}, Body: func() {
				s := e.newSums()
				ifAny(needed.Rows().At(0).Load().Above(k(0)), func() { filter.add(s, loadAt("uv", 0), loadAt("uv", 1)) })
				for channel := range e.channels {
					value := s.value(channel)
					if filter.fades {
						value = mix(value, pole(channel), loadFootprint().poleFade)
					}
					out.Rows().At(channel).Store(value)
				}
			}})
		}
	}
	return stages
}

func pole(channel int) f32 {
	return loadAt("uv", 1).Below(k(0.5)).Pick(
		texture.Field("northPole").At(channel).Uniform(), texture.Field("southPole").At(channel).Uniform())
}

func nearest(s sums, u, v f32) {
	l := fullSize()
	column := u.Mul(l.width).Floor().Min(l.width.Sub(k(1)).Add(overhang()))
	texel, _ := l.fetch(l.wrap(column), clamp(v.Mul(l.height), k(0), l.height.Sub(k(1)))).Pair(0)
	s.addTexel(texel, k(1))
}

// bilinear clamps positions, not texels: at an edge, the neighbour beyond it then has no weight.
func bilinear(s sums, u, v f32) {
	l := fullSize()
	x := clamp(u.MulAdd(l.width, k(-0.5)), negate(overhang()), l.width.Sub(k(1)).Add(overhang()))
	y := clamp(v.MulAdd(l.height, k(-0.5)), k(0), l.height.Sub(k(1)))
	column, row := x.Floor(), y.Floor()
	index := l.rowStart(row).Add(l.wrap(column).Int())
	across, down := x.Sub(column), y.Sub(row)

	addRow := func(index i32, weight f32) {
		left, right := fetchAt(index).Pair(0)
		rightWeight := weight.Mul(across)
		s.addTexel(left, weight.Sub(rightWeight))
		s.addTexel(right, rightWeight)
	}
	addRow(index, k(1).Sub(down))
	addRow(index.Add(l.stride), down)
}

func sharp(s sums, u, v f32) {
	f := loadFootprint()
	detail := levelOfDetail(f)
	index, last := newVar(detail.Floor()), texture.Field("lastLevel").Uniform()
	weight := newVar(index.Add(k(1)).Sub(detail))
	next := newVar(detail.Sub(index.F))
	repeatWhileAny(func() vector.Condition {
		footprintMean(s, levelAt(index.Min(last).Int()), u, v, f, weight.F)
		index.Increase(k(1))
		weight.Set(next.F)
		next.Set(k(0))
		return weight.Above(k(0))
	})
}

// footprintMean adds the mean of one level over the footprint, times weight.
func footprintMean(s sums, l level, u, v f32, f footprint, weight f32) {
	centreX, centreY := u.Mul(l.width), v.Mul(l.height)
	columns, rows := f.width.Mul(l.width).Max(k(1)), f.height.Mul(l.height).Max(k(1))
	halfSlant := f.slant.Mul(l.width).Div(l.height).Mul(rows.Sub(k(1)).Min(k(1))).Mul(k(0.5))

	// Cutting the footprint off at an edge is the same as clamping texels, since it overhangs by half a one at most.
	left := centreX.SubProduct(columns, k(0.5)).Max(negate(overhang()))
	width := columns.MulAdd(k(0.5), centreX).Min(l.width.Add(overhang())).Sub(left).Min(columns) // so that even NaN ends
	top, bottom := centreY.SubProduct(rows, k(0.5)).Max(k(0)), rows.MulAdd(k(0.5), centreY).Min(l.height)
	perTexel := weight.Div(width.Mul(bottom.Sub(top)))
	twiceCentreY := centreY.Add(centreY)

	from := newVar(top)
	repeatWhileAny(func() vector.Condition {
		row := from.Floor()
		to := row.Add(k(1)).Min(bottom)
		rowLeft := from.Add(to).Sub(twiceCentreY).MulAdd(halfSlant, left)
		addSpan(s, l, l.rowStart(row), rowLeft, width, to.Sub(from.F).Mul(perTexel))
		from.Set(to)
		return from.Below(bottom)
	})
}

// addSpan adds the texels under a stretch of one row, four at a time.
func addSpan(s sums, l level, rowStart i32, left, width, weight f32) {
	column := newVar(left.Floor())
	start := newVar(left.Sub(column.F))
	end := newVar(start.Add(width)) // both from column
	repeatWhileAny(func() vector.Condition {
		quad := fetchAt(rowStart.Add(l.wrap(column.F).Int()))
		overlap := func(texel float64) f32 { return saturate(end.Sub(k(texel))).Mul(weight) }
		first, second := quad.Pair(0)
		s.addTexel(first, saturate(end.F).Sub(start.F).Mul(weight))
		s.addTexel(second, overlap(1))
		ifAny(end.Above(k(2)), func() {
			third, fourth := quad.Pair(1)
			s.addTexel(third, overlap(2))
			ifAny(end.Above(k(3)), func() { s.addTexel(fourth, overlap(3)) })
		})
		column.Increase(k(4))
		end.Increase(k(-4))
		start.Set(k(0))
		return end.Above(k(0))
	})
}
