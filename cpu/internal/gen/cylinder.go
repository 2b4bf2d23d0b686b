package main

import "math"

func cylinder() {
	_, v, left, right := panelAt()
	radius := uniform("radius")
	toSide := func(inside f32) f32 {
		return clamp(inside, k(inset), radius.MulAdd(k(2), k(-inset))).Mul(uniform("perRadius"))
	}
	left, right = toSide(left), toSide(right)
	x, z := left.Sub(right).Mul(k(0.5)), left.Mul(right).Sqrt()
	store("uv", fract(uniform("centreU").Add(elevationTurns(x, z))), v)
	store("footprint", k(1/(2*math.Pi)).Div(radius.Mul(facing(z))))

	north := bodyAxis(1)
	rightX, rightY := north[1], negate(north[0])
	store3("north", north)
	store("smooth", x.Mul(rightX), x.Mul(rightY), z)
	store("east", z.Mul(rightX), z.Mul(rightY), negate(x))
}
