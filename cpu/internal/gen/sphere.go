package main

func discDepth(wholeX, wholeY i32) f32 {
	reach := uniformInt("discReach")
	x, y := wholeX.Min(reach).Max(n(0).Sub(reach)), wholeY.Min(reach).Max(n(0).Sub(reach))
	offset := x.Float().MulAdd(uniformAt("discOffset", 0), y.Float().Mul(uniformAt("discOffset", 1)))
	return uniformInt("discWhole").Sub(x.Mul(x)).Sub(y.Mul(y)).Float().Add(uniform("discRest").SubProduct(k(2), offset))
}

// bodyAxis is an axis of body space, in view space.
func bodyAxis(axis int) vec3 { return uniform3("viewToBody", 3*axis) }

// sphere finds coverage and the normal.
func sphere() {
	pixelX, pixelY := pixel()
	wholeX, wholeY := pixelX.Sub(uniformInt("discX")), uniformInt("discY").Sub(pixelY)
	x, y := wholeX.Float().Add(uniformAt("discOffset", 0)), wholeY.Float().Add(uniformAt("discOffset", 1))
	depth, radius := discDepth(wholeX, wholeY), uniform("radius")

	// Only the outline needs the distance from the centre. Further in, these values are what it would give.
	coverage, outside, shrink := newVar(k(1)), newVar(k(0)), newVar(k(1))
	ifAny(depth.Below(radius.Add(radius)), func() {
		fromCentre := x.MulAdd(x, square(y)).Sqrt()
		inside, limit := depth.Div(radius.Add(fromCentre)), radius.Sub(k(inset))
		coverage.Set(saturate(inside.Add(k(0.5))))
		outside.Set(negate(inside).Max(k(0)))
		shrink.Set(limit.Div(fromCentre.Max(limit)))
	})
	store("coverage", coverage.F)
	store("outside", outside.F)
	z := depth.Max(radius.MulAdd(k(2*inset), k(-inset*inset))).Sqrt()
	store3("smooth", vec3{x.Mul(shrink.F), y.Mul(shrink.F), z}.scale(uniform("perRadius")))
}

// sphereUV is apart from sphere because two short chains of dependent instructions overlap better than a long one.
func sphereUV() {
	normal := load3("smooth")
	body := each(func(i int) f32 { return bodyAxis(i).dot(normal) })
	cosLat := body[0].MulAdd(body[0], square(body[2])).Sqrt().Max(k(minCosLat))
	store("cosLat", cosLat)
	store("uv", k(0.5).Add(atanTurns(body[0], body[2])), k(0.5).SubProduct(k(2), elevationTurns(body[1], cosLat)))
}

// sphereFrame adds the tangents and the footprint, which a plain bilinear globe does without.
func sphereFrame() {
	normal, cosLat := load3("smooth"), load("cosLat")
	perCosLat := reciprocal(cosLat)
	sinLon, cosLon := bodyAxis(0).dot(normal).Mul(perCosLat), bodyAxis(2).dot(normal).Mul(perCosLat)
	east := each(func(i int) f32 { return bodyAxis(0)[i].Mul(cosLon).SubProduct(bodyAxis(2)[i], sinLon) })
	north := normal.cross(east)
	store3("east", east)
	store3("north", north)
	sphereFootprint(normal[2], east[2], north[2], cosLat, perCosLat)
}
