package reference

import "github.com/terrella/terrella/scene"

const bumpFade = 0.1

func (sh *shader) normalAt(s *surface, water float64) vec3 {
	if !sh.Uses[scene.LayerSlope] || water == 1 {
		return s.normal
	}
	slope := sh.sampleLayer(scene.LayerSlope, s.uv, s.footprint).scale(1 - water)
	tilt := toVec3(sh.Tilts[nearerPole(s.uv)]).scale((1 - water) * s.footprint.poleFade)
	return s.normal.sub(s.east.scale(sh.bump.x * slope.x)).sub(s.north.scale(sh.bump.y * slope.y)).sub(tilt).normalize()
}
