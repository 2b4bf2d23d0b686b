package reference

import (
	"math"

	"github.com/terrella/terrella/scene"
)

const (
	maxSquareSide       = 3.3
	maxColumns, maxRows = 32, 8
	fadeStart           = 0.96
)

func (sh *shader) facing(z float64) float64 { return max(z, 1/math.Sqrt(sh.Radius+1)) }

func (sh *shader) sphereFootprint(s *surface) footprint {
	z := sh.facing(s.normal.z)
	stretch := z*z + s.north.z*s.north.z
	perRow := 1 / math.Sqrt(stretch)
	return footprint{
		size:     vec2{min(perRow/(2*s.cosLat)/(math.Pi*sh.Radius), 1), min(stretch*perRow/z/(math.Pi*sh.Radius), 1)},
		slant:    -s.east.z * s.north.z / (2 * stretch * max(s.cosLat, 1/sh.Radius)),
		poleFade: saturate(2 - s.cosLat*max(sh.Radius, 32)),
	}
}

func levelOfDetail(t *scene.Texture, f footprint) float64 {
	columns, rows := f.size.x*float64(t.Levels[0].Width), f.size.y*float64(t.Levels[0].Height)
	excess := max(math.Sqrt(columns*rows)/maxSquareSide, columns/maxColumns, rows/maxRows)

	fraction, exponent := math.Frexp(max(2*excess, 1))
	return min(float64(exponent-1)+saturate((fraction-fadeStart)/(1-fadeStart)), float64(len(t.Levels)-1))
}

func (sh *shader) footprintInTexels(f footprint) vec4 {
	t := sh.Textures[scene.LayerColour]
	width, height := float64(t.Levels[0].Width), float64(t.Levels[0].Height)
	return vec4{f.size.x * width, f.size.y * height, levelOfDetail(t, f), f.slant * width / height}
}
