package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
	"github.com/terrella/terrella/internal/frame"
)

type parallel struct{ toPole, width, steep, flare f32 }

// onParallel is all that the pixels of one parallel share. Unless the map is rolled, that is a whole batch.
type onParallel struct {
	reach, perWidth, spread, beyond, ends f32
	v, height, slantPerLon                f32
}

var parallelRows = vector.NewRows[onParallel]("parallel")

func equalArea(capSize, width, flare f32, box float64) parallel {
	cosLat := capSize.Mul(k(2).Sub(capSize)).Sqrt()
	return parallel{atanTurns(cosLat, k(1).Sub(capSize)), width, width.Mul(k(box)).Div(cosLat), flare}
}

func equalEarth(depth f32) parallel {
	const a1, a2, a3, a4 = 1.340264, -0.081106, 0.000893, 0.003796
	const last = math.Pi / 3
	const l, turns = last * last, 1 / (2 * math.Pi)
	const top = last * (a1 + l*(a2+l*l*(a3+l*a4)))
	angle := k(last).SubProduct(k(last), depth)
	var s, slope f32
	for range 3 {
		s = square(angle)
		slope = polynomial(s, a1, 3*a2, 0, 7*a3, 9*a4)
		angle = angle.Sub(angle.MulAdd(polynomial(s, a1, a2, 0, a3, a4), depth.MulAdd(k(top), k(-top))).Div(slope))
	}
	meanSlope := angle.Mul(angle.Add(k(last))).MulAdd(polynomial(s, a2+l*l*(a3+l*a4), l*(a3+l*a4), a3+l*a4, a4), k(top/last))
	rest := depth.Mul(k(top * turns)).Div(meanSlope)
	capSize := square(sinTurns(rest.Mul(k(0.5)))).MulAdd(k(2), sinTurns(rest).Mul(k(1/math.Sqrt(3))))

	width, bend := cosTurns(angle.Mul(k(turns))).Mul(k(a1)).Div(slope), angle.Mul(polynomial(s, 6*a2, 0, 42*a3, 72*a4))
	flare := sinTurns(angle.Mul(k(turns))).MulAdd(k(a1), width.Mul(bend)).Mul(k(top)).Div(square(slope))
	return equalArea(capSize, width, flare, top/(math.Sqrt(3)*math.Pi*a1))
}

func mollweide(depth f32) parallel {
	width, height := depth.Mul(k(2).Sub(depth)).Sqrt(), k(1).Sub(depth)
	turns := elevationTurns(width, height, k(1))
	return equalArea(turns.Mul(k(4)).Mul(sineShortfall(turns.Mul(k(4*math.Pi)))), width, height.Div(width), 2/(math.Pi*math.Pi))
}

func hermite(from, to []f32, t f32) (value, slope f32) {
	rise := to[0].Sub(from[0])
	cube := from[1].Add(to[1]).SubProduct(k(2), rise)
	second := rise.Sub(from[1]).Sub(cube)
	return cube.MulAdd(t, second).MulAdd(t, from[1]).MulAdd(t, from[0]), cube.Mul(k(3)).MulAdd(t, second.Add(second)).MulAdd(t, from[1])
}

func robinson(depth f32) parallel {
	// ofPiece is what a function gives for the piece that holds the depth.
	ofPiece := func(of func(piece int) f32) f32 {
		chosen := of(0)
		for i := 1; i < len(u.Knots)-1; i++ {
			chosen = depth.Above(uniform(&u.Knots[i][0])).Pick(of(i), chosen)
		}
		return chosen
	}
	knot := func(after, column int) []f32 {
		return []f32{
			ofPiece(func(i int) f32 { return uniform(&u.Knots[i+after][column]) }),
			ofPiece(func(i int) f32 { return uniform(&u.Knots[i+after][column+1]) }),
		}
	}
	from, to := knot(0, 0), knot(1, 0)
	t := depth.Sub(from[0]).Div(to[0].Sub(from[0]))
	for range 3 {
		reached, slope := hermite(from, to, t)
		t = t.Sub(reached.Sub(depth).Div(slope))
	}
	_, slope := hermite(from, to, t)
	narrowing, rate := hermite(knot(0, 2), knot(1, 2), t)
	piece := ofPiece(func(i int) f32 { return k(float64(i)) })
	return parallel{piece.Add(t).Mul(k(1.0 / 72)), k(1).Sub(narrowing), k(1.0 / 72).Div(slope), negate(rate).Div(slope)}
}

func mercator(depth f32) parallel {
	z := k(1).Sub(depth).Mul(k(math.Pi / 2))
	odd, even := z.Mul(polynomial(square(z), 135135, 17325, 378, 1)), polynomial(square(z), 135135, 62370, 3150, 28)
	toPole := atanTurns(even.Sub(odd), even.Add(odd)).Mul(k(2))
	return parallel{toPole, k(1), sinTurns(toPole).Mul(k(0.5)), k(0)}
}

// parallelAt is the stage that does a projection's part of pseudocylindricalAt.
func parallelAt(projection func(depth f32) parallel) func() {
	return func() {
		top, bottom, size := insideEdge(2), insideEdge(3), uniform2(&u.PanelSize)
		below, north := top.Min(bottom), top.Below(bottom).Pick(k(1), k(-1))
		held := below.Max(k(frame.Inset))
		p := projection(held.Add(held).Div(size[1]).Min(k(1)))
		reach := size[0].Mul(k(0.5)).Mul(p.width)
		spread := reach.Mul(p.flare).Mul(size[0].Div(size[1]))
		parallelRows.Store(onParallel{
			reach: reach, perWidth: k(0.5).Div(reach), spread: spread.Abs(), beyond: spread.Mul(below.Sub(held)),
			ends: saturate(top.Min(k(0.5)).Add(bottom.Min(k(0.5)))),
			v:    north.MulAdd(p.toPole.MulAdd(k(2), k(-0.5)), k(0.5)), height: p.steep.Mul(k(4)).Div(size[1]).Min(k(1)),
			slantPerLon: north.Mul(p.flare).Mul(k(-0.5)).Div(p.steep.Mul(p.width)),
		})
	}
}

func loadParallel() onParallel {
	if isUpright.On() {
		return parallelRows.First()
	}
	return parallelRows.Load()
}

// pseudocylindricalAt stores the coverage, and returns the longitude and v.
func pseudocylindricalAt() vec2 {
	l, x := loadParallel(), insideEdge(0).Sub(insideEdge(1)).Mul(k(0.5))
	depth := l.reach.Sub(x).Mul(l.reach.Add(x)).MulAdd(k(0.5), l.beyond)
	// Only pixels near the outline need the gradient, which is at most this.
	steepest := x.Abs().Add(l.spread).Add(k(frame.Inset))
	coverageRows.Store(vector.PickIfAny(depth.Below(steepest), l.ends, func() f32 {
		perGradient := reciprocal(vec2{x, l.spread}.length().Max(k(frame.Inset)))
		side := saturate(depth.MulAdd(perGradient, k(0.5)))
		return mix(side.Mul(l.ends), side.Min(l.ends), l.spread.Mul(perGradient))
	}))
	return vec2{clamp(x.Mul(l.perWidth), k(-0.5), k(0.5)), l.v}
}

func pseudocylindricalFootprint() {
	l := loadParallel()
	footprintRows.Store(footprint{l.perWidth.Min(k(1)), l.height, uvRows.Load()[0].Mul(l.slantPerLon), k(0)})
}
