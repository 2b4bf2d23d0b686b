package reference

import (
	"math"

	"github.com/terrella/terrella/scene"
)

var grazingMass = math.Sqrt(math.Pi / (2 * scene.ScaleHeight))

func risingMass(cosZenith float64) float64 { return grazingMass / (1 + (grazingMass-1)*cosZenith) }

func airMass(density, cosZenith float64) float64 {
	rising := risingMass(math.Abs(cosZenith))
	if cosZenith >= 0 {
		return density * rising
	}
	dip := min(cosZenith*cosZenith/(2*scene.ScaleHeight), 30)
	return density * (2*grazingMass*math.Exp(dip) - rising)
}

func (sh shader) sunlight(density, cosZenith float64) vec3 {
	if !sh.HasAir {
		return white
	}
	return each(sh.Air.Extinction.Mul(-max(airMass(density, cosZenith)-1.5, 0)), math.Exp)
}

func (sh shader) twilight(cosZenith float64) vec3 {
	if !sh.HasAir {
		return vec3{}
	}
	return vec3{0.075, 0.032, 0.005}.Mul(min(6*sh.Air.Extinction[2], 1) * (1 - smoothstep(0, 0.2, math.Abs(cosZenith-0.08))))
}

func (sh shader) throughAir(s *surface, covered vec4) vec4 {
	if !sh.HasAir || s.outside >= sh.Air.Depth {
		return covered
	}
	density := math.Exp(-s.outside/sh.Air.Falloff) - math.Exp(-scene.AirTop)
	mass := risingMass(s.normal[2]) * mix(2*density, 1, s.coverage)

	var scattered, halfway vec3
	before, after := white, each(sh.Air.Extinction.Mul(-mass/8), math.Exp)
	for _, middle := range [4]float64{1.0 / 16, 3.0 / 16, 6.0 / 16, 12.0 / 16} {
		towardsEye := math.Sqrt(s.normal[2]*s.normal[2] - 2*scene.ScaleHeight*math.Log(middle))
		cosZenith := s.normal.Vec2().Dot(sh.ToLight.Vec2()) + towardsEye*sh.ToLight[2]
		scattered = scattered.Add(times(before.Sub(after), sh.sunlight(density*middle, cosZenith)))
		halfway, before, after = before, after, times(after, after)
	}
	colour := times(covered.Vec3(), halfway).Add(times(sh.Air.Glow, scattered))
	return colour.Vec4(max(covered[3], min(brightest(colour), 1)))
}
