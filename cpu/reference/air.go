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

func (sh *shader) sunlight(density, cosZenith float64) vec3 {
	if !sh.HasAir {
		return white
	}
	return sh.airExtinction.scale(-max(airMass(density, cosZenith)-1.5, 0)).each(math.Exp)
}

func (sh *shader) twilight(cosZenith float64) vec3 {
	if !sh.HasAir {
		return vec3{}
	}
	return vec3{0.075, 0.032, 0.005}.scale(min(6*sh.airExtinction.z, 1) * (1 - smoothstep(0, 0.2, math.Abs(cosZenith-0.08))))
}

func (sh *shader) throughAir(s *surface, covered vec4) vec4 {
	if !sh.HasAir || s.outside >= sh.Air.Depth {
		return covered
	}
	density := math.Exp(-s.outside/sh.Air.Falloff) - math.Exp(-scene.AirTop)
	mass := risingMass(s.normal.z) * mix(2*density, 1, s.coverage)

	var scattered, halfway vec3
	before, after := white, sh.airExtinction.scale(-mass/8).each(math.Exp)
	for _, middle := range [4]float64{1.0 / 16, 3.0 / 16, 6.0 / 16, 12.0 / 16} {
		towardsEye := math.Sqrt(s.normal.z*s.normal.z - 2*scene.ScaleHeight*math.Log(middle))
		cosZenith := s.normal.xy().dot(sh.toLight.xy()) + towardsEye*sh.toLight.z
		scattered = scattered.add(before.sub(after).times(sh.sunlight(density*middle, cosZenith)))
		halfway, before, after = before, after, after.times(after)
	}
	colour := covered.xyz().times(halfway).add(sh.airGlow.times(scattered))
	return colour.with(max(covered.w, min(brightest(colour), 1)))
}
