package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
	"github.com/terrella/terrella/internal/frame"
)

var grazingMass = math.Sqrt(math.Pi / (2 * frame.ScaleHeight))

func risingMass(cosZenith f32) f32 {
	return k(grazingMass).Div(cosZenith.MulAdd(k(grazingMass-1), k(1)))
}

// airMass is for a density of 1.
func airMass(cosZenith f32) f32 {
	mass := newVar(risingMass(cosZenith.Abs()))
	ifAny(cosZenith.Below(k(0)), func() {
		dip := square(cosZenith).Mul(k(1 / (2 * frame.ScaleHeight))).Min(k(30))
		mass.Set(cosZenith.Below(k(0)).Pick(expOf(1, dip).Mul(k(2*grazingMass)).Sub(mass.F), mass.F))
	})
	return mass.F
}

// transmittance is e to the power of −share × the optical depth of so much air.
func transmittance(share float64, mass f32) vec3 {
	return uniform3(&u.AirExtinction).scale(k(-share * math.Log2E)).scale(mass).each(exp2)
}

// sunlight takes the air that lies towards the sun.
func sunlight(mass f32) vec3 {
	const uncounted = 1.5
	return vector.PickIfAny(mass.Above(k(uncounted)), grey(k(1)), func() vec3 { return transmittance(1, mass.Sub(k(uncounted)).Max(k(0))) })
}

func skyAbove(cosZenith f32) vec3 {
	return uniform3(&u.Skylight).scale(smoothstep(-0.16, 0.24, cosZenith).Mul(k(1).Sub(cosZenith)))
}

func seenMass(cosView f32) f32 { return risingMass(cosView).SubProduct(k(0.5), cosView) }

func airGlow(cosPhase f32) vec3 {
	const asymmetry = 0.7
	spread := cosPhase.MulAdd(k(2*asymmetry), k(1+asymmetry*asymmetry))
	haze := k(1 - asymmetry*asymmetry).Div(spread.Mul(spread.Sqrt()))
	return uniform3(&u.AirHaze).scaleAdd(haze, uniform3(&u.AirMolecules).scale(square(cosPhase).MulAdd(k(0.75), k(0.75))))
}

// scaleHeightsUp is how high a ray that misses the ground passes over it.
func scaleHeightsUp() f32 {
	return outsideRows.Load().Mul(pixelSize().Mul(k(1 / frame.ScaleHeight)).Min(k(1 / frame.MinFalloff)))
}

// veil is the share of the ground's light that comes through the air, and the air's own.
type veil struct{ passed, added vec3 }

var veilRows = vector.NewRows[veil]("veil")

// airAt is the part of throughAir that does not depend on the ground.
func airAt() {
	normal, l := normalRows.Load(), uniform3(&u.ToLight)
	cosView, cosPhase := normal.dot(toEye()).Max(k(0)), toEye().dot(l)
	density := vector.PickIfAny(outsideRows.Load().Above(k(0)), k(1), func() f32 { return expOf(-1, scaleHeightsUp()) })
	density = density.Sub(k(math.Exp(-frame.AirTop))).Max(k(0))
	mass := seenMass(cosView).Mul(mix(density.Add(density), k(1), coverageRows.Load()))

	thinnest, rise := k(0), cosPhase // the sun's height, per radius towards the eye
	if ownRays.On() {
		thinnest = uniform(&u.EyeDensity)
		ahead, inFront := newVar(mass), newVar(k(1))
		ifAny(thinnest.Above(k(0)), func() {
			cosEye := uniform3(&u.EyeUp).dot(toEye())
			above := thinnest.Mul(seenMass(cosEye.Abs()))
			ahead.Set(cosEye.Above(k(0)).Pick(mass.Sub(above).Max(k(0)), above))
			inFront.Set(k(1).Sub(thinnest.Div(density.Max(thinnest))))
		})
		mass, rise = ahead.F, inFront.Mul(cosPhase)
	}
	sideways := normal.dot(l).SubProduct(cosView, rise)

	nextPass()

	middles := [4]float64{1.0 / 16, 3.0 / 16, 6.0 / 16, 12.0 / 16}
	var cosZenith, massToSun [len(middles)]f32
	for i, middle := range middles {
		cosZenith[i] = cosView.MulAdd(cosView, k(-2*frame.ScaleHeight*math.Log(middle))).Sqrt().MulAdd(rise, sideways)
	}
	after := transmittance(1.0/8, mass)
	nextPass()
	for i, middle := range middles {
		massToSun[i] = airMass(cosZenith[i]).Mul(mix(thinnest, density, k(middle)))
	}
	nextPass()

	var halfway vec3
	scattered, before := grey(k(0)), grey(k(1))
	for _, mass := range massToSun {
		sun := sunlight(mass)
		scattered = each(func(i int) f32 { return before[i].Sub(after[i]).MulAdd(sun[i], scattered[i]) })
		halfway, before, after = before, after, after.each(square)
	}
	veilRows.Store(veil{halfway, airGlow(cosPhase).times(sunSeenRows.Load()).times(scattered)})
}

// throughAir takes the place of cover.
func throughAir() {
	covered, alpha := covered()
	air := veilRows.Load()
	colour := each(func(i int) f32 { return covered[i].MulAdd(air.passed[i], air.added[i]) })
	storeColour(colour, alpha.Max(colour.brightest().Min(k(1))))
}
