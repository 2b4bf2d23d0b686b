package reference

import "github.com/terrella/terrella/scene"

func (sh *shader) albedoAt(s *surface) vec4 {
	albedo := sh.sampleLayer(scene.LayerColour, s.uv, s.footprint).with(1)
	if sh.Uses[scene.LayerAlpha] {
		albedo.w = sh.sampleLayer(scene.LayerAlpha, s.uv, s.footprint).x
	}
	return albedo
}

func (sh *shader) waterAt(s *surface) float64 {
	if !sh.Uses[scene.LayerWater] {
		return 0
	}
	return min(1.01*sh.sampleLayer(scene.LayerWater, s.uv, s.footprint).x, 1)
}
