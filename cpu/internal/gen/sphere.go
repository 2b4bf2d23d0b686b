package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/frame"
)

func discDepth(wholeX, wholeY i32) f32 {
	reach := uniformInt(&u.DiscReach)
	x, y := wholeX.Min(reach).Max(n(0).Sub(reach)), wholeY.Min(reach).Max(n(0).Sub(reach))
	offset := vec2{x.Float(), y.Float()}.dot(uniform2(&u.DiscOffset))
	return uniformInt(&u.DiscWhole).Sub(y.Mul(y)).Sub(x.Mul(x)).Float().Add(uniform(&u.DiscRest).SubProduct(k(2), offset))
}

// fromOrigin is the pixel's place from the one that holds the centre, y up: in whole pixels, and from the very centre.
func fromOrigin() (wholeX, wholeY i32, p vec2) {
	x, y := pixel()
	originX, originY := uniformPoint(&u.DiscOrigin)
	wholeX, wholeY = x.Sub(originX), originY.Sub(y)
	return wholeX, wholeY, vec2{wholeX.Float().Add(uniform(&u.DiscOffset[0])), wholeY.Float().Add(uniform(&u.DiscOffset[1]))}
}

func discAt() {
	wholeX, wholeY, p := fromOrigin()
	depth, radius := discDepth(wholeX, wholeY), uniform(&u.Radius)

	// Only the outline needs the distance from the centre. Further in, these values are what it would give.
	coverage, outside, shrink := newVar(k(1)), newVar(k(0)), newVar(k(1))
	ifAny(depth.Below(radius.Add(radius)), func() {
		fromCentre := p.length()
		inside, limit := depth.Div(radius.Add(fromCentre)).Min(radius.Add(k(1)).Sub(fromCentre)), radius.Sub(k(frame.Inset))
		coverage.Set(saturate(inside.Add(k(0.5))))
		outside.Set(negate(inside).Max(k(0)))
		shrink.Set(limit.Div(fromCentre.Max(limit)))
	})
	coverageRows.Store(coverage.F)
	outsideRows.Store(outside.F)
	z := depth.Max(radius.MulAdd(k(2*frame.Inset), k(-frame.Inset*frame.Inset))).Sqrt()
	normalRows.Store(p.scale(shrink.F).with(z).scale(reciprocal(radius)))
}

// spherePosition works back from the normal, so that the many frames that need no position pay nothing for it.
func spherePosition() {
	position := normalRows.Load()
	if isFlattened.On() {
		position = squashed(squashed(position).normalize())
	}
	positionRows.Store(position)
}

func inBodySpace(v vec3) vec3 {
	return each(func(i int) f32 { return uniformRow(&u.ViewToBody, i).dot(v) })
}

func sphereUV() {
	body := inBodySpace(normalRows.Load())
	cosLatSquared := body[0].MulAdd(body[0], square(body[2]))
	cosLat := cosLatSquared.Sqrt().Max(k(minCosLat))
	// Rounding leaves the length a little off 1, which would shift the latitude. So near 1, this is the square root.
	length := body[1].MulAdd(body[1], cosLatSquared).MulAdd(k(0.5), k(0.5))
	cosLatRows.Store(cosLat)
	nextPass()
	across := bearingTurns(body[0], body[2], cosLat)
	nextPass()
	uvRows.Store(vec2{across, k(0.5).SubProduct(k(2), elevationTurns(body[1], cosLat, length))})
}

// anchoredUV is sphereUV for an anchored frame.
func anchoredUV() {
	body, _ := onBody()
	cosLatRows.Store(vec2{body[0], body[2]}.length().Max(k(minCosLat)))
	place := placeOf(awayRows.Load())
	placeRows.Store(place)
	uvRows.Store(vec2{place[0], place[1].Add(uniform(&u.Anchor[1]))})
}

// onBody is the normal in a space whose y is the pole, and the matrix that leads there.
func onBody() (normal vec3, toBody *mgl64.Mat3) {
	if !isAnchored.On() {
		return inBodySpace(normalRows.Load()), &u.ViewToBody
	}
	if normal = awayFromAnchor(awayRows.Load()); isFlattened.On() {
		normal = normal.normalize()
	}
	return normal, &u.ViewToAnchor
}

// sphereFrame adds the tangents and the footprint, which a plain bilinear globe does without.
func sphereFrame() {
	normal, cosLat := normalRows.Load(), cosLatRows.Load()
	body, toBody := onBody()
	perCosLat := reciprocal(cosLat)
	sinLon, cosLon := body[0].Mul(perCosLat), body[2].Mul(perCosLat)
	east := uniformRow(toBody, 2).scaleAdd(negate(sinLon), uniformRow(toBody, 0).scale(cosLon))
	north := normal.cross(east)
	scale, bend := uniform(&u.Radius), vec2{k(1), k(1)}
	if ownRays.On() {
		scale, bend = scaleRows.Load(), curvature(body[1])
	}
	eastRows.Store(east.scale(bend[0]))
	northRows.Store(north.scale(bend[1]))
	if ownRays.On() {
		nextPass()
	}
	footprintRows.Store(sphereFootprint(normal, east, north, cosLat, perCosLat, scale, bend))
}
