package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// box is a footprint placed on one level of the pyramid, in texels. It is the state of the GLSL's footprintMean.
type box struct {
	level                // only its width and stride
	firstRow         i32 // the index of the start of the first row
	top, bottom      f32 // from the top of the first row
	left, span       f32 // where a row would start at the height of 0, and how long it is
	halfSlant, scale f32 // scale is the weight of a whole texel
}

func placeBox(index, u, v, weight f32) box {
	l, f := levelAt(index.Int()), loadFootprint()
	centreX, centreY := u.Mul(l.width), v.Mul(l.height)
	columns, rows := f.width.Mul(l.width).Max(k(1)), f.height.Mul(l.height).Max(k(1))
	slant := f.slant.Mul(l.width).Div(l.height).Mul(rows.Sub(k(1)).Min(k(1)))

	// Cutting the footprint off at an edge is the same as clamping texels, since it overhangs by half a one at most.
	left := centreX.SubProduct(columns, k(0.5)).Max(negate(overhang()))
	span := columns.MulAdd(k(0.5), centreX).Min(l.width.Add(overhang())).Sub(left).Min(columns) // so that even NaN ends
	top, bottom := centreY.SubProduct(rows, k(0.5)).Max(k(0)), rows.MulAdd(k(0.5), centreY).Min(l.height)
	row := top.Floor()
	return box{
		level: l, firstRow: row.Int().Mul(l.stride).Add(l.offset), top: top.Sub(row), bottom: bottom.Sub(row),
		left: left.SubProduct(slant, centreY.Sub(row)), span: span,
		halfSlant: slant.Mul(k(0.5)), scale: weight.Div(span.Mul(bottom.Sub(top))),
	}
}

func (b box) store(detail f32) {
	store("plan", b.width, b.perWidth, b.top, b.bottom, b.left, b.span, b.halfSlant, b.scale, detail)
	storeInt("first", b.firstRow)
	storeInt("strides", b.stride)
}

func loadBox() (b box, detail f32) {
	for i, field := range []*f32{&b.width, &b.perWidth, &b.top, &b.bottom, &b.left, &b.span, &b.halfSlant, &b.scale, &detail} {
		*field = loadAt("plan", i)
	}
	b.firstRow, b.stride = loadInt("first"), loadInt("strides")
	return b, detail
}

// planSharp places the footprint on the finer of its two levels.
func planSharp(u, v f32) {
	detail := levelOfDetail(loadFootprint())
	finer := detail.Floor()
	placeBox(finer, u, v, finer.Add(k(1)).Sub(detail)).store(detail)
}

// prefetchSharp calls in the boxes of the next row of pixels, which lie one box further down where north is up.
func prefetchSharp() {
	b, _ := loadBox()
	ahead := b.bottom.Mul(loadAt("north", 1)).Int().Mul(b.stride)
	index := vector.NewIntVar(b.firstRow.Add(ahead).Add(b.wrap(b.left.Add(b.span).Floor()).Int()))
	rowsLeft := newVar(b.bottom)
	repeatWhileAny(func() vector.Condition {
		prefetch(index.I)
		index.Increase(b.stride)
		rowsLeft.Increase(k(-1))
		return rowsLeft.Above(k(0))
	})
}

func readSharp(s sums) {
	finer, _ := loadBox()
	finer.addTo(s)

	_, detail := loadBox()
	ifAny(fract(detail).Above(k(0)), func() {
		coarser := detail.Floor().Add(k(1)).Min(texture.Field("lastLevel").Uniform())
		placeBox(coarser, loadAt("uv", 0), loadAt("uv", 1), fract(detail)).addTo(s)
	})
}

func (b box) addTo(s sums) {
	rowStart, from, rowBottom := vector.NewIntVar(b.firstRow), newVar(b.top), newVar(k(1))
	repeatWhileAny(func() vector.Condition {
		to := rowBottom.Min(b.bottom)
		b.addRow(s, rowStart.I, from.Add(to).MulAdd(b.halfSlant, b.left), to.Sub(from.F).Mul(b.scale))
		from.Set(to)
		rowStart.Increase(b.stride)
		rowBottom.Increase(k(1))
		return from.Below(b.bottom)
	})
}

// addRow adds the texels under one row of the box, four at a time. Most rows end within the first four.
func (b box) addRow(s sums, rowStart i32, left, weight f32) {
	column := left.Floor()
	start := left.Sub(column)
	end := start.Add(b.span) // both from column

	// addQuad takes the stretch from start to end, counted from the quad's first texel, and calls more if it goes on.
	addQuad := func(column, start, end f32, more func()) {
		quad := fetch(rowStart.Add(b.wrap(column).Int()))
		add := func(texel i32, edge float64) {
			reached := end.Min(k(edge))
			s.addTexel(texel, reached.Sub(start).Mul(weight))
			start = reached
		}
		first, second := quad.Pair(0)
		add(first, 1)
		add(second, 2)
		ifAny(end.Above(k(2)), func() {
			third, fourth := quad.Pair(1)
			add(third, 3)
			ifAny(end.Above(k(3)), func() {
				add(fourth, 4)
				more()
			})
		})
	}
	addQuad(column, start, end, func() {
		ifAny(end.Above(k(4)), func() {
			done := newVar(k(4))
			repeatWhileAny(func() vector.Condition {
				addQuad(column.Add(done.F), k(0), end.Sub(done.F).Max(k(0)), func() {})
				done.Increase(k(4))
				return done.Below(end)
			})
		})
	})
}

func fadeToPole(s sums) {
	fade := loadFootprint().poleFade
	ifAny(fade.Above(k(0)), func() {
		northern := loadAt("uv", 1).Below(k(0.5))
		for channel, total := range s.totals {
			pole := northern.Pick(texture.Field("northPole").At(channel).Uniform(), texture.Field("southPole").At(channel).Uniform())
			total.Set(mix(total.F, pole, fade))
		}
	})
}
