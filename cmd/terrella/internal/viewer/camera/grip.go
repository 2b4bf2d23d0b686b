package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/scene"
)

// grip is a point held on a sphere or a cylinder.
type grip struct {
	holds    bool
	lat, lon float64
	pastPole bool // over a quarter turn of longitude from the meridian that faces the viewer
}

func (c *Camera) gripAt(at mgl64.Vec2) grip {
	lat, lon, ok := c.Locate(at)
	return grip{holds: ok && c.isRound(), lat: lat, lon: lon, pastPole: math.Abs(math.Remainder(lon-c.pose.lon, 360)) > 90}
}

// pin turns the body, without rolling it, to bring the gripped point under at. It reports false, and changes
// nothing, if at is off the body.
func (c *Camera) pin(g grip, at mgl64.Vec2) bool {
	disc := c.upright(at.Sub(c.middle())).Mul(1 / (c.base.Radius * c.scale()))
	if c.home.Shape == scene.Cylinder {
		disc[1] = 0
	}
	if !g.holds || disc.LenSqr() > 1 {
		return false
	}
	normal := mgl64.Vec3{disc[0], -disc[1], math.Sqrt(1 - disc.LenSqr())}
	if c.home.Shape == scene.Sphere {
		c.pose.lat = g.tiltFor(normal)
		normal = mgl64.Rotate3DX(-mgl64.DegToRad(c.pose.lat)).Mul3x1(normal)
	}
	c.pose.lon = g.lon - mgl64.RadToDeg(math.Atan2(normal[0], normal[2]))
	return true
}

// tiltFor returns the latitude to face, for the gripped point to have this normal in view space.
//
// Turning in longitude puts the point at (x, sin φ, ±√(cos²φ − x²)), and the tilt about the x axis then leaves x
// alone. So the tilt is the angle between that point and the normal, seen along x. Near a pole no tilt may do,
// since north stays up. The nearest is taken, and pin still brings the right meridian under the cursor.
func (g grip) tiltFor(normal mgl64.Vec3) float64 {
	sinLat, cosLat := math.Sincos(mgl64.DegToRad(g.lat))
	z := math.Sqrt(max(cosLat*cosLat-normal[0]*normal[0], 0))
	if g.pastPole {
		z = -z
	}
	return mgl64.Clamp(mgl64.RadToDeg(math.Atan2(sinLat, z)-math.Atan2(normal[1], normal[2])), -90, 90)
}

// zoomAbout scales the picture and keeps what is under at in its place.
func (c *Camera) zoomAbout(at mgl64.Vec2, factor float64) {
	g, fromMiddle, before := c.gripAt(at), at.Sub(c.middle()), c.scale()
	pan := c.pose.pan
	c.zoom *= factor
	c.confine()
	grown := c.scale() / before
	c.pose.pan = pan.Sub(fromMiddle.Mul((grown - 1) / c.fit()))
	if c.home.Shape == scene.FlatMap {
		c.pose.lon += fromMiddle[0] * (grown - 1) / c.pixelsPerDegree()
	}
	c.confine()

	unpinned := c.pose
	c.pin(g, at)
	c.layOut()
	// Zooming out beside a pole can ask the impossible, and trying would swing the globe about.
	if landed, _ := c.view.Scene.Project(g.lat, g.lon); c.home.Shape == scene.Sphere && landed.Sub(at).Len() > 1 {
		c.pose = unpinned
		c.layOut()
	}
	if c.drag.tool != 0 {
		c.drag.grip = c.gripAt(c.drag.at)
	}
}
