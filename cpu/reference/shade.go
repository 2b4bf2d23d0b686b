package reference

import (
	"image"

	"github.com/terrella/terrella/scene"
)

func (sh *shader) surfaceAt(pixel image.Point) surface {
	switch sh.Shape {
	case scene.Cylinder:
		return sh.cylinderAt(pixel)
	case scene.FlatMap:
		return sh.mapAt(pixel)
	case scene.Relief:
		return sh.reliefAt(pixel)
	case scene.Sprite:
		return sh.spriteAt(pixel)
	}
	return sh.sphereAt(pixel)
}

func (sh *shader) surfaceStages(pixel image.Point, s *surface) vec4 {
	switch sh.Show {
	case scene.StageCoverage:
		return vec4{s.coverage, 0, 0, 0}
	case scene.StageUV:
		return vec4{s.uv.x, s.uv.y, 0, 0}
	case scene.StageFootprint:
		return sh.footprintInTexels(s.footprint)
	case scene.StageAlbedo:
		return sh.albedoAt(s)
	case scene.StageNormal:
		return sh.normalAt(s, sh.waterAt(s)).with(0)
	}
	water := sh.waterAt(s)
	return sh.lightAt(pixel, s, sh.albedoAt(s), sh.normalAt(s, water), water)
}

func (sh *shader) shade(pixel image.Point) vec4 {
	s := sh.surfaceAt(pixel)
	if t := sh.Textures[scene.LayerBytes]; t != nil && s.coverage > 0 {
		texel := sh.spriteTexel(pixel)
		bits := fetchBits(t, t.Levels[0], texel.X, texel.Y)
		return vec4{float64(bits & 255), float64(bits >> 8 & 255), float64(bits >> 16 & 255), float64(bits >> 24)}.scale(1.0 / 255)
	}

	var value vec4
	if s.coverage > 0 {
		value = sh.surfaceStages(pixel, &s)
	}

	reachesAir := sh.Show == scene.StageAir || sh.Show == scene.StageColour
	if sh.Traced && !reachesAir {
		return value
	}
	if sh.ShowsNumbers() {
		return sh.colourOfNumbers(value, s.coverage)
	}
	value = value.scale(s.coverage)
	if reachesAir {
		value = sh.throughAir(&s, value)
	}
	if sh.Traced && sh.Show == scene.StageAir {
		return value
	}
	return sh.colourOf(value)
}
