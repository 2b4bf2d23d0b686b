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

const uncountedMass = 1.5

// sunlight takes the air that lies towards the sun.
func sunlight(mass f32) vec3 {
	return vector.PickIfAny(mass.Above(k(uncountedMass)), grey(k(1)), func() vec3 { return transmittance(1, mass.Sub(k(uncountedMass)).Max(k(0))) })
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

var (
	veilRows  = vector.NewRows[veil]("veil")
	addedRows = vector.Part(veilRows, func(v *veil) *vec3 { return &v.added })
)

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
	cosSun := normal.dot(l)
	nextPass()

	// The slices are first taken to lie in white light, or in none. Those that do neither then give back what their sun lacks.
	eighth := transmittance(1.0/8, mass)
	halfway := eighth.each(square).each(square)
	glow := airGlow(cosPhase).times(sunSeenRows.Load()).scale(cosSun.Above(k(deepNight)).Pick(k(1), k(0)))
	veilRows.Store(veil{halfway, each(func(i int) f32 { return k(1).SubProduct(halfway[i], halfway[i]).Mul(glow[i]) })})

	ray := airRay{cosView, cosSun, rise, thinnest, density, eighth, glow}
	ray.dim(0, 3)
	ray.dim(3, 4) // the lowest, whose sun reddens long before the others'
}

// deepNight is the sun's height below which the planet shades every slice.
const deepNight = -0.4

var sliceMiddles = [...]float64{1.0 / 16, 3.0 / 16, 6.0 / 16, 12.0 / 16}

// airRay is a pixel's way through the air.
type airRay struct {
	cosView, cosSun, rise f32
	thinnest, density     f32
	eighth                vec3 // the transmittance of its first slice
	glow                  vec3
}

// dim takes off the light that does not reach some of the slices.
func (r airRay) dim(from, to int) {
	const margin = 0.01
	lift := func(slice int) float64 { return -2 * frame.ScaleHeight * math.Log(sliceMiddles[slice]) }
	densest := mix(r.thinnest, k(1), k(sliceMiddles[to-1]))
	whiteFrom := densest.MulAdd(k(grazingMass/uncountedMass), k(-1)).MulAdd(k(1/(grazingMass-1)), k(math.Sqrt(lift(from))+margin))
	nextPass()
	ifAny(r.cosSun.Sub(whiteFrom).Mul(r.cosSun.Sub(k(deepNight))).Below(k(0)), func() {
		var massToSun [len(sliceMiddles)]f32
		for i := from; i < to; i++ {
			cosZenith := r.cosView.MulAdd(r.cosView, k(lift(i))).Sqrt().Sub(r.cosView).MulAdd(r.rise, r.cosSun)
			massToSun[i] = airMass(cosZenith).Mul(mix(r.thinnest, r.density, k(sliceMiddles[i])))
		}
		nextPass()
		lacking, before, after := grey(k(0)), grey(k(1)), r.eighth
		for i := range to {
			if i >= from {
				sun := sunlight(massToSun[i])
				lacking = each(func(c int) f32 { return before[c].Sub(after[c]).MulAdd(k(1).Sub(sun[c]), lacking[c]) })
			}
			before, after = after, after.each(square)
		}
		addedRows.Store(each(func(c int) f32 { return addedRows.Load()[c].SubProduct(r.glow[c], lacking[c]).Max(k(0)) }))
	})
}

// throughAir takes the place of cover.
func throughAir() {
	covered, alpha := covered()
	air := veilRows.Load()
	colour := each(func(i int) f32 { return covered[i].MulAdd(air.passed[i], air.added[i]) })
	storeColour(colour, alpha.Max(colour.brightest().Min(k(1))))
}
