package main

import (
	"math"

	"github.com/terrella/terrella/internal/frame"
)

func cylinderAt() {
	inside, radius := insideEdges(), uniform(&u.Radius)
	uv, onPanel := panelAt(inside)
	toSide := func(inside f32) f32 {
		return clamp(inside, k(frame.Inset), radius.MulAdd(k(2), k(-frame.Inset))).Mul(reciprocal(radius))
	}
	left, right := toSide(inside[0]), toSide(inside[1])
	x, z := left.Sub(right).Mul(k(0.5)), left.Mul(right).Sqrt()
	uvRows.Store(vec2{elevationTurns(x, z, k(1)), uv[1]})
	width := k(1 / (2 * math.Pi)).Div(radius.Mul(facing(z, radius)))
	footprintRows.Store(footprint{width, reciprocal(uniform(&u.PanelSize[1])), k(0), k(0)})

	north := uniformRow(&u.ViewToBody, 1)
	across := vec2{north[1], negate(north[0])}
	normal := across.scale(x).with(z)
	positionRows.Store(north.scaleAdd(onPanel[1].Mul(reciprocal(radius)), normal))
	normalRows.Store(normal)
	eastRows.Store(across.scale(z).with(negate(x)))
	northRows.Store(north)
}
