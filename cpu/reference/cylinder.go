package reference

import (
	"image"
	"math"

	"github.com/terrella/terrella/scene"
)

func (sh shader) cylinderAt(pixel image.Point) surface {
	inside := sh.insideEdges(pixel)
	s := sh.panelAt(inside)

	angle := math.Asin(clamp(inside[0], scene.Inset, 2*sh.Radius-scene.Inset)/sh.Radius-1) + sh.nudge[0]
	x, z := math.Sincos(angle)
	s.uv[0] = fract(sh.CentreU + angle/(2*math.Pi))
	s.footprint.size[0] = 1 / (2 * math.Pi * sh.Radius * sh.facing(z))

	s.north = sh.ViewToBody.Row(1)
	right := vec3{s.north[1], -s.north[0], 0}
	s.normal = right.Mul(x).Add(vec3{0, 0, z})
	s.east = right.Mul(z).Sub(vec3{0, 0, x})
	return s
}
