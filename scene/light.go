package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Light is one of ViewLight, Sun, Lamp and Unlit.
type Light interface{ isLight() }

// ViewLight is fixed to the viewer. It shines from (sin Azimuth cos Elevation, sin Elevation, cos Azimuth cos
// Elevation) in view space.
type ViewLight struct{ Azimuth, Elevation float64 }

// Sun is fixed to the body, straight above the given point.
type Sun struct{ Lat, Lon float64 }

// Lamp is a point light over a relief, Z pixels above X, Y in frame space.
type Lamp struct{ X, Y, Z float64 }

// Unlit shows the map's own colours, with no night, clouds, glint or air.
type Unlit struct{}

func (ViewLight) isLight() {}
func (Sun) isLight()       {}
func (Lamp) isLight()      {}
func (Unlit) isLight()     {}

// Lighting returns the light in force: s.Light, or the shape's default.
func (s *Scene) Lighting() Light {
	switch {
	case s.Shape == Sprite:
		return Unlit{}
	case s.Light != nil:
		return s.Light
	case s.Shape == Relief:
		return s.defaultLamp()
	}
	return ViewLight{Azimuth: -35, Elevation: 25}
}

func (s *Scene) defaultLamp() Lamp {
	size := toVec(s.Bounds().Max)
	return Lamp{X: size[0] / 4, Y: size[1] / 4, Z: size[0] / 3}
}

// circled turns a relief's light counter-clockwise on screen about centre.
func circled(light Light, degrees float64, centre mgl64.Vec2) Light {
	switch light := light.(type) {
	case Lamp:
		p := mgl64.Rotate2D(-radians(degrees)).Mul2x1(mgl64.Vec2{light.X, light.Y}.Sub(centre)).Add(centre)
		return Lamp{X: p[0], Y: p[1], Z: light.Z}
	case ViewLight:
		elevation, azimuth := latLon(mgl64.Rotate3DZ(radians(degrees)).Mul3x1(direction(light.Elevation, light.Azimuth)))
		return ViewLight{Azimuth: azimuth, Elevation: elevation}
	}
	return light
}

// direction is the unit vector at a latitude and longitude.
func direction(lat, lon float64) mgl64.Vec3 {
	sinLat, cosLat := sinCos(lat)
	sinLon, cosLon := sinCos(lon)
	return mgl64.Vec3{cosLat * sinLon, sinLat, cosLat * cosLon}
}

// latLon is the inverse of direction.
func latLon(d mgl64.Vec3) (lat, lon float64) {
	return mgl64.RadToDeg(math.Atan2(d[1], math.Hypot(d[0], d[2]))), mgl64.RadToDeg(math.Atan2(d[0], d[2]))
}
