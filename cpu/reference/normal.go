package reference

import "github.com/terrella/terrella/scene"

const bumpFade = 0.1

func (sh shader) normalAt(s *surface, water float64) vec3 {
	if !sh.Uses[scene.LayerSlope] || water == 1 {
		return s.normal
	}
	slope := sh.sampleLayer(scene.LayerSlope, s.uv, s.footprint).Mul(1 - water)
	return s.normal.Sub(s.east.Mul(sh.Bump[0] * slope[0])).Sub(s.north.Mul(sh.Bump[1] * slope[1])).Normalize()
}
