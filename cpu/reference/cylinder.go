package reference

import (
	"image"
	"math"

	"github.com/terrella/terrella/scene"
)

func (sh *shader) cylinderAt(pixel image.Point) surface {
	inside := sh.insideEdges(pixel)
	s := sh.panelAt(inside)

	angle := math.Asin(clamp(inside.x, scene.Inset, 2*sh.Radius-scene.Inset)/sh.Radius-1) + sh.nudge.x
	x, z := math.Sincos(angle)
	s.uv.x = fract(sh.CentreU + angle/(2*math.Pi))
	s.footprint.size.x = 1 / (2 * math.Pi * sh.Radius * sh.facing(z))

	s.north = sh.bodyY
	right := vec3{s.north.y, -s.north.x, 0}
	s.normal = right.scale(x).add(vec3{0, 0, z})
	s.east = right.scale(z).sub(vec3{0, 0, x})
	return s
}
