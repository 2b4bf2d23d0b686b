package reference

import (
	"image"
	"math"

	"github.com/terrella/terrella/scene"
)

// sphereAt needs no discDepth: float64 has digits to spare at the limb.
func (sh shader) sphereAt(pixel image.Point) (s surface) {
	p := vec2{float64(pixel.X) + 0.5 - sh.Centre[0], sh.Centre[1] - float64(pixel.Y) - 0.5}
	fromCentre := math.Sqrt(p.LenSqr())
	inside := sh.Radius - fromCentre
	if inside <= -max(0.5, sh.Air.Depth) {
		return surface{outside: -inside} // where the GPU's hull would have spared it the work
	}

	s.coverage = saturate(0.5 + inside)
	s.outside = max(-inside, 0)
	p = p.Mul((sh.Radius - scene.Inset) / max(fromCentre, sh.Radius-scene.Inset) / sh.Radius)
	s.normal = nudged(p.Vec3(math.Sqrt(1-p.LenSqr())), sh.nudge)

	body := sh.ViewToBody.Mul3x1(s.normal)
	s.cosLat = max(math.Sqrt(body[0]*body[0]+body[2]*body[2]), minCosLat)
	s.uv = vec2{0.5 + atanTurns(body[0], body[2]), 0.5 - 2*atanTurns(body[1], s.cosLat)}
	s.east = sh.ViewToBody.Transpose().Mul3x1(vec3{body[2], 0, -body[0]}.Mul(1 / s.cosLat))
	s.north = s.normal.Cross(s.east)
	s.footprint = sh.sphereFootprint(&s)
	return s
}

// nudged moves a point of the near hemisphere along the surface.
func nudged(normal vec3, nudge vec2) vec3 {
	if nudge == (vec2{}) {
		return normal
	}
	// The x axis, carried to the point by the shortest turn from the centre of the disc.
	along := vec3{1, 0, 0}.Sub(normal.Add(vec3{0, 0, 1}).Mul(normal[0] / (1 + normal[2])))
	return normal.Add(along.Mul(nudge[0])).Add(normal.Cross(along).Mul(nudge[1])).Normalize()
}
