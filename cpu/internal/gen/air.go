package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

var grazingMass = math.Sqrt(math.Pi / (2 * scaleHeight))

// medium is what lies between the sun and the ground.
type medium interface {
	sunlight(density, cosZenith f32) vec3
	twilight(cosZenith f32) vec3
}

type vacuum struct{}

func (vacuum) sunlight(_, _ f32) vec3 { return vec3{k(1), k(1), k(1)} }
func (vacuum) twilight(f32) vec3      { return vec3{k(0), k(0), k(0)} }

type atmosphere struct{}

func risingMass(cosZenith f32) f32 {
	return k(grazingMass).Div(cosZenith.MulAdd(k(grazingMass-1), k(1)))
}

func airMass(density, cosZenith f32) f32 {
	mass := newVar(risingMass(cosZenith.Abs()))
	ifAny(cosZenith.Below(k(0)), func() {
		dip := square(cosZenith).Mul(k(1 / (2 * scaleHeight))).Min(k(30))
		mass.Set(cosZenith.Below(k(0)).Pick(expOf(1, dip).Mul(k(2*grazingMass)).Sub(mass.F), mass.F))
	})
	return mass.Mul(density)
}

// transmittance is e to the power of −share × the optical depth of so much air.
func transmittance(share float64, mass f32) vec3 {
	mass = mass.Mul(k(-share * math.Log2E))
	return each(func(i int) f32 { return exp2(uniformAt("airExtinction", i).Mul(mass)) })
}

func (atmosphere) sunlight(density, cosZenith f32) vec3 {
	mass := airMass(density, cosZenith).Sub(k(1.5)).Max(k(0))
	sun := [3]vector.Var{newVar(k(1)), newVar(k(1)), newVar(k(1))}
	ifAny(mass.Above(k(0)), func() {
		for i, passed := range transmittance(1, mass) {
			sun[i].Set(passed)
		}
	})
	return each(func(i int) f32 { return sun[i].F })
}

func (atmosphere) twilight(cosZenith f32) vec3 {
	glow := k(1).Sub(smoothstep(0, 0.2, cosZenith.Sub(k(0.08)).Abs()))
	return vec3{k(0.075), k(0.032), k(0.005)}.scale(uniformAt("airExtinction", 2).Mul(k(6)).Min(k(1)).Mul(glow))
}

func throughAir() {
	normal, l := load3("smooth"), toLight()
	density := expOf(-1, load("outside").Div(uniform("airFalloff"))).Sub(k(math.Exp(-airTop))).Max(k(0))
	mass := risingMass(normal[2]).Mul(mix(density.Add(density), k(1), load("coverage")))
	sideways := normal[0].MulAdd(l[0], normal[1].Mul(l[1]))

	var halfway vec3
	scattered, before, after := vec3{k(0), k(0), k(0)}, vec3{k(1), k(1), k(1)}, transmittance(1.0/8, mass)
	for _, middle := range [4]float64{1.0 / 16, 3.0 / 16, 6.0 / 16, 12.0 / 16} {
		towardsEye := normal[2].MulAdd(normal[2], k(-2*scaleHeight*math.Log(middle))).Sqrt()
		sun := atmosphere{}.sunlight(density.Mul(k(middle)), towardsEye.MulAdd(l[2], sideways))
		scattered = each(func(i int) f32 { return before[i].Sub(after[i]).MulAdd(sun[i], scattered[i]) })
		halfway, before = before, after
		after = each(func(i int) f32 { return square(before[i]) })
	}
	colour := each(func(i int) f32 {
		return loadAt("colour", i).MulAdd(halfway[i], uniformAt("airGlow", i).Mul(scattered[i]))
	})
	store3("colour", colour)
	store("alpha", load("alpha").Max(colour.brightest().Min(k(1))))
}
