package frame

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/scene"
)

// needsAnchor reports whether some of the ground is so near that float32's error in uv would pass a 15th of a pixel.
func (f *Frame) needsAnchor(c *geometry.Camera) bool {
	below := max(float64(f.View.Size.Y)-f.View.Centre[1], 0) * c.PerFocal
	nearest := c.PixelSize / (1 + below*math.Tan(geometry.Radians(f.View.Tilt)))
	return nearest*scene.MaxRadius < 1
}

// setAnchor has the frame measure the ground from the point that the camera aims at. The offsets are small, and so
// float32 holds them to a small part of a pixel.
func (f *Frame) setAnchor(c *geometry.Camera) {
	f.Anchor = mgl64.Vec2{f.View.CentreU(), 0.5 - f.View.Lat/180}
	f.AnchorPoint, f.AnchorSpread = c.Stretched(c.Aim), c.PixelSize
	f.AnchorNormal, f.AnchorGain = geometry.Direction(f.View.Lat, 0), 1/c.Stretched(f.AnchorPoint).Len()
	f.ViewToAnchor = f.View.ToUnturnedBody()
}
