package reference

import (
	"image"
	"math"

	"github.com/terrella/terrella/scene"
)

// sphereAt needs no discDepth: float64 has digits to spare at the limb.
func (sh *shader) sphereAt(pixel image.Point) (s surface) {
	p := vec2{float64(pixel.X) + 0.5 - sh.centre.x, sh.centre.y - float64(pixel.Y) - 0.5}
	fromCentre := math.Sqrt(p.dot(p))
	inside := sh.Radius - fromCentre
	if inside <= -max(0.5, sh.Air.Depth) {
		return surface{outside: -inside} // where the GPU's hull would have spared it the work
	}

	s.coverage = saturate(0.5 + inside)
	s.outside = max(-inside, 0)
	p = p.scale((sh.Radius - scene.Inset) / max(fromCentre, sh.Radius-scene.Inset) / sh.Radius)
	s.normal = nudged(vec3{p.x, p.y, math.Sqrt(1 - p.dot(p))}, sh.nudge)

	body := vec3{sh.bodyX.dot(s.normal), sh.bodyY.dot(s.normal), sh.bodyZ.dot(s.normal)}
	s.cosLat = max(math.Sqrt(body.x*body.x+body.z*body.z), minCosLat)
	s.uv = vec2{0.5 + atanTurns(body.x, body.z), 0.5 - 2*atanTurns(body.y, s.cosLat)}
	s.east = sh.bodyX.scale(body.z).sub(sh.bodyZ.scale(body.x)).scale(1 / s.cosLat)
	s.north = s.normal.cross(s.east)
	s.footprint = sh.sphereFootprint(&s)
	return s
}

// nudged moves a point of the near hemisphere along the surface.
func nudged(normal vec3, nudge vec2) vec3 {
	if nudge == (vec2{}) {
		return normal
	}
	// The x axis, carried to the point by the shortest turn from the centre of the disc.
	along := vec3{1, 0, 0}.sub(normal.add(vec3{0, 0, 1}).scale(normal.x / (1 + normal.z)))
	return normal.add(along.scale(nudge.x)).add(normal.cross(along).scale(nudge.y)).normalize()
}
