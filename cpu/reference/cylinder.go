package reference

import (
	"image"
	"math"
)

func (sh *shader) cylinderAt(pixel image.Point) hit {
	inside := sh.insideEdges(pixel)
	h := sh.panelAt(inside)

	angle := math.Asin(clamp(inside.x, sh.inset, 2*sh.Radius-sh.inset)/sh.Radius-1) + sh.nudge.x
	x, z := math.Sincos(angle)
	h.uv.x = fract(sh.CentreU + angle/(2*math.Pi))
	h.footprint.size.x = 1 / (2 * math.Pi * sh.Radius * facing(z, sh.Radius))

	h.north = timesTransposed(&sh.ViewToBody, vec3{0, 1, 0})
	right := vec3{h.north.y, -h.north.x, 0}
	h.normal = right.scale(x).add(vec3{0, 0, z})
	h.east = right.scale(z).sub(vec3{0, 0, x})
	h.position = h.normal.add(h.north.scale(h.position.y / sh.Radius))
	return h
}
