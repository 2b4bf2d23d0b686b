package camera

import (
	"cmp"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/scene"
)

// defaultRate is the spin, in degrees a second, of a camera that started still.
const defaultRate = 15

const (
	notch = 1.25 // the zoom of one step of the wheel

	// The times in which the way left to go shrinks by a factor of e.
	glideTime = 180 * time.Millisecond
	zoomTime  = 60 * time.Millisecond
)

// motion is what goes on without the user. A glide and a zoom are kept as the way left to go, so where they end
// does not depend on the frame rate.
type motion struct {
	rate     float64
	spinning bool
	glide    pose
	notches  float64
	zoomAt   mgl64.Vec2
}

// Zoom starts to zoom in by so many notches of the wheel, or out if they are negative.
func (c *Camera) Zoom(notches float64, at mgl64.Vec2) {
	const most = 100 // more than the whole range
	c.motion.notches, c.motion.zoomAt = mgl64.Clamp(c.motion.notches+notches, -most, most), at
}

// ToggleSpin starts or stops the spin.
func (c *Camera) ToggleSpin() { c.motion.spinning = !c.motion.spinning }

// Moving reports whether Advance has anything to do.
func (c *Camera) Moving() bool { return c.spins() || c.motion.glide != pose{} || c.motion.notches != 0 }

func (c *Camera) spins() bool { return c.motion.spinning && c.drag.tool != Turn && c.drag.tool != Roll }

// Advance lets time pass.
func (c *Camera) Advance(elapsed time.Duration) {
	const unseenPixels, unseenNotches = 0.25, 0.005
	share := func(decay time.Duration, nearlyThere bool) float64 {
		if nearlyThere {
			return 1
		}
		return -math.Expm1(-elapsed.Seconds() / decay.Seconds())
	}
	if c.spins() {
		c.spin(cmp.Or(c.motion.rate, defaultRate) * elapsed.Seconds())
	}
	c.travel(share(glideTime, c.pixels(c.motion.glide) < unseenPixels), share(zoomTime, math.Abs(c.motion.notches) < unseenNotches))
}

// Settle goes straight to where a glide or a zoom would end.
func (c *Camera) Settle() { c.travel(1, 1) }

// travel goes these shares of the way left.
func (c *Camera) travel(glide, zoom float64) {
	m := &c.motion
	c.pose, m.glide = c.pose.plus(m.glide.times(glide)), m.glide.times(1-glide)
	c.layOut()
	if m.notches != 0 {
		c.zoomAbout(m.zoomAt, math.Pow(notch, m.notches*zoom))
		m.notches *= 1 - zoom
	}
}

// spin turns as scene.Spun does. Only a relief calls that, since it allocates.
func (c *Camera) spin(degrees float64) {
	switch c.home.Shape {
	case scene.Sprite:
		c.pose.roll += degrees
	case scene.Relief:
		lit := c.home
		lit.Light = c.light
		c.light = lit.Spun(degrees).Light
	default:
		c.pose.lon -= degrees
	}
}
