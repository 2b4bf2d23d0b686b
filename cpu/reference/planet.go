package reference

import (
	"math"

	"github.com/terrella/terrella/scene"
)

const (
	cloudHeight  = 0.003
	thinCloud    = 0.25
	cloudShade   = 0.7
	cloudWrap    = 0.04
	cloudDensity = 0.45
	seaRoughness = 0.13
	duskEnd      = -0.12
)

var moonlight = vec3{0.3, 0.4, 0.62}

func (sh *shader) cloudCover(uv vec2, f footprint) float64 {
	opacity := sh.sampleLayer(scene.LayerClouds, uv, f).x
	return opacity * mix(thinCloud, 1, opacity)
}

func (sh *shader) cloudShadow(s *surface, cosZenith float64) float64 {
	if !sh.Uses[scene.LayerClouds] || cosZenith <= -bumpFade {
		return 1
	}
	towardsSun := vec2{s.east.dot(sh.toLight), s.north.dot(sh.toLight)}.scale(cloudHeight / max(cosZenith, 0.3))
	towardsSun = towardsSun.scale(saturate(10 * s.cosLat))
	uv := vec2{s.uv.x + towardsSun.x/(2*math.Pi*max(s.cosLat, 0.1)), saturate(s.uv.y - towardsSun.y/math.Pi)}
	return 1 - cloudShade*sh.cloudCover(uv, s.footprint)
}

func (sh *shader) cloudColour(cosZenith float64, sky vec3) vec3 {
	direct := sky.add(sh.sunlight(cloudDensity, cosZenith).scale(max(cosZenith+cloudWrap, 0) / (1 + cloudWrap)))
	return mix3(direct, mix3(moonlight, white, sh.Ambient), sh.Ambient)
}

func (sh *shader) nightLights(s *surface, cosZenith float64) vec3 {
	if !sh.Uses[scene.LayerNight] || cosZenith >= 0 {
		return vec3{}
	}
	return sh.sampleLayer(scene.LayerNight, s.uv, s.footprint).scale(1 - smoothstep(duskEnd, 0, cosZenith))
}

func (sh *shader) glint(s *surface, cosZenith float64) float64 {
	toEye := vec3{0, 0, 1}
	if sh.Shape == scene.FlatMap {
		toEye = s.normal
	}
	cosView := s.normal.dot(toEye)
	cosHalfSquared := max(0.5+0.5*toEye.dot(sh.toLight), 0.01)
	cosFacetSquared := min((cosView+cosZenith)*(cosView+cosZenith)/(4*cosHalfSquared), 1)

	const slopeSquared = seaRoughness * seaRoughness
	spread := 1 + (slopeSquared-1)*cosFacetSquared
	grazing := 1 - math.Sqrt(cosHalfSquared)
	fresnel := 0.02 + 0.98*grazing*grazing*grazing*grazing*grazing
	lit := max(cosZenith, 0)
	unhidden := lit / ((lit + seaRoughness) * (cosView + seaRoughness))
	return 0.25 * slopeSquared / (spread * spread) * fresnel * unhidden
}
