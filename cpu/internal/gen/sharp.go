package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// box is a footprint placed on one level of the pyramid, in texels. It is the state of the GLSL's footprintMean.
type box struct {
	columns              // of the level
	stride, firstRow i32 // indices: from one row to the next, and of the start of the first
	top, bottom      f32 // from the top of the first row
	left, span       f32 // where a row would start at the height of 0, before the turn, and how long it is
	halfSlant, scale f32 // scale is the weight of a whole texel
}

func placeBox(l level, weight f32) box {
	f, uv := within.Load(), at.Load()
	centreX, centreY := uv[0].MulAdd(l.width, l.pivot[0]), uv[1].MulAdd(l.height, l.pivot[1])
	across, down := f.width.Mul(l.width).Max(k(1)), f.height.Mul(l.height).Max(k(1))
	slant := f.slant.Mul(l.aspect).Mul(down.Sub(k(1)).Min(k(1)))

	left, span := centreX.SubProduct(across, k(0.5)), across
	if !wraps.On() {
		left = left.Max(l.west)
		span = across.MulAdd(k(0.5), centreX).Min(l.east).Sub(left).Min(across) // so that even NaN ends
	}
	top, bottom := centreY.SubProduct(down, k(0.5)).Max(l.north), down.MulAdd(k(0.5), centreY).Min(l.south)
	if isWindowed.On() { // far from the pivot, rounding could add many rows
		bottom = bottom.Min(top.Add(down))
	}
	row := top.Floor()
	return box{
		columns: l.columns, stride: l.stride, firstRow: row.Int().Mul(l.stride).Add(l.offset), top: top.Sub(row), bottom: bottom.Sub(row),
		left: left.SubProduct(slant, centreY.Sub(row)), span: span,
		halfSlant: slant.Mul(k(0.5)), scale: weight.Mul(unfaded()).Div(span.Mul(bottom.Sub(top))),
	}
}

// planSharp lists the footprint on its one or two levels, unless it is left to the cubic.
func planSharp() {
	ifAny(listedRows.Load().Above(k(0)), func() {
		finerRows.Load().footprintMean()
		detail := detailRows.Load()
		ifAny(fract(detail).Above(k(0)), func() {
			coarser := detail.Floor().Add(k(1)).Min(pyramid.Field("LastLevel").Uniform())
			placeBox(levelAt(coarser), fract(detail)).footprintMean()
		})
	})
}

func (b box) footprintMean() {
	if width, _ := fullDimensions(); wraps.On() {
		b.left = turn().Div(width).MulAdd(b.width, b.left)
	}
	rowStart, from, rowBottom := vector.NewIntVar(b.firstRow), newVar(b.top), newVar(k(1))
	repeatWhileAny(func() vector.Condition {
		to := rowBottom.Min(b.bottom)
		left := from.Add(to).MulAdd(b.halfSlant, b.left)
		if !wraps.On() {
			left = clamp(left, b.west, b.east.Sub(b.span))
		}
		b.listRow(rowStart.I, left, to.Sub(from.F).Mul(b.scale))
		from.Set(to)
		rowStart.Increase(b.stride)
		rowBottom.Increase(k(1))
		return from.Below(b.bottom)
	})
}

// listRow lists the texels under one row of the box, four to a tap. Most rows end within the first.
func (b box) listRow(rowStart i32, left, weight f32) {
	column := left.Floor()

	// listTap gives its first texel a weight, and deals out the rest of the row's. It calls more if the row may go on.
	listTap := func(column, ofFirst, rest f32, more func(rest f32)) {
		next := func() f32 {
			taken := rest.Min(weight)
			rest = rest.Sub(taken)
			return taken
		}
		first := rowStart.Add(b.mapColumn(column).Int())
		prefetch(first, 4)
		taps.Append(tap{inBounds(first), vec2{ofFirst, next()}})
		ifAny(b.span.Above(k(1)), func() { // which is easier to foresee than whether this row gets there
			taps.Extend(0, next())
			ifAny(b.span.Above(k(2)), func() {
				taps.Extend(1, next())
				more(rest)
			})
		})
	}
	ofFirst := weight.SubProduct(left.Sub(column), weight)
	if !wraps.On() { // or else nothing cuts the span to less than a texel
		ofFirst = ofFirst.Min(b.span.Mul(weight))
	}
	listTap(column, ofFirst, b.span.Mul(weight).Sub(ofFirst), func(rest f32) {
		ifAny(rest.Above(k(0)), func() {
			done, undealt := newVar(k(4)), newVar(rest)
			repeatWhileAny(func() vector.Condition {
				ofFirst := undealt.Min(weight)
				listTap(column.Add(done.F), ofFirst, undealt.Sub(ofFirst), undealt.Set)
				done.Increase(k(4))
				return undealt.Min(b.span.Add(k(2)).Sub(done.F)).Above(k(0)) // off the map, a weight may be negative
			})
		})
	})
}

// finishSharp adds the pole's share and the cubic, which most batches do without.
func (e encoding) finishSharp() {
	fade := poleFadeRows.Load()
	ifAny(fade.Above(k(0)), func() {
		northern, sample := uvRows.Load()[1].Below(k(0.5)), e.load()
		for channel := range sample {
			pole := northern.Pick(texture.Field("NorthPole").At(channel).Uniform(), texture.Field("SouthPole").At(channel).Uniform())
			sample[channel] = fade.MulAdd(pole, sample[channel])
		}
		e.store(sample)
	})
	ifAny(softnessRows.Load().Min(needed.Load()).Above(k(0)), e.cubic)
}

func unfaded() f32 { return k(1).Sub(poleFadeRows.Load()) }
