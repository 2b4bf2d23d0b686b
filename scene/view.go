package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Locate returns the latitude and longitude at a point of the frame, if a sphere, cylinder or flat map lies there.
func (s *Scene) Locate(at mgl64.Vec2) (lat, lon float64, ok bool) {
	p := s.Placement()
	fromCentre := mgl64.Vec2{at[0] - p.Centre[0], p.Centre[1] - at[1]}
	switch s.Shape {
	case Sphere:
		disc := fromCentre.Mul(1 / p.Radius)
		lat, lon = latLon(s.bodyToView().Transpose().Mul3x1(disc.Vec3(math.Sqrt(max(1-disc.LenSqr(), 0)))))
		return lat, lon, disc.LenSqr() <= 1
	case Cylinder:
		upright := mgl64.Rotate2D(-radians(s.Roll)).Mul2x1(fromCentre)
		lat, lon = 180*upright[1]/p.Length, mgl64.RadToDeg(math.Asin(mgl64.Clamp(upright[0]/p.Radius, -1, 1)))
		ok = math.Abs(upright[0]) <= p.Radius
	case FlatMap:
		lat, lon = 180*fromCentre[1]/float64(p.Size.Y), 360*fromCentre[0]/float64(p.Size.X)
		ok = math.Abs(lon) <= 180
	}
	return lat, math.Remainder(lon+s.Lon, 360), ok && math.Abs(lat) <= 90
}

// Project is the inverse of Locate. It also says whether the point faces the viewer.
func (s *Scene) Project(lat, lon float64) (at mgl64.Vec2, visible bool) {
	p := s.Placement()
	var fromCentre mgl64.Vec2
	switch s.Shape {
	case Sphere:
		normal := s.bodyToView().Mul3x1(direction(lat, lon))
		fromCentre, visible = normal.Vec2().Mul(p.Radius), normal[2] >= 0
	case Cylinder:
		sin, cos := sinCos(lon - s.Lon)
		fromCentre, visible = mgl64.Rotate2D(radians(s.Roll)).Mul2x1(mgl64.Vec2{sin * p.Radius, lat / 180 * p.Length}), cos >= 0
	case FlatMap:
		fromCentre = mgl64.Vec2{math.Remainder(lon-s.Lon, 360) / 360 * float64(p.Size.X), lat / 180 * float64(p.Size.Y)}
		visible = true
	}
	return mgl64.Vec2{p.Centre[0] + fromCentre[0], p.Centre[1] - fromCentre[1]}, visible
}

// bodyToView turns body space into view space.
func (s *Scene) bodyToView() mgl64.Mat3 {
	lat, roll := s.Lat, s.Roll
	switch s.Shape {
	case Cylinder:
		lat = 0
	case FlatMap:
		lat, roll = 0, 0
	}
	m := mgl64.Rotate3DZ(radians(roll)).Mul3(mgl64.Rotate3DX(radians(lat))).Mul3(mgl64.Rotate3DY(-radians(s.Lon)))
	for i := range m {
		m[i] = snapToZero(m[i])
	}
	return m
}

// radians drops whole turns first, so that a huge angle loses no precision.
func radians(degrees float64) float64 { return mgl64.DegToRad(math.Remainder(degrees, 360)) }

// sinCos is exact at quarter turns.
func sinCos(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(radians(degrees))
	return snapToZero(sin), snapToZero(cos)
}

// snapToZero removes what the rounding of π leaves of cos 90°. A pixel exactly on a pole then has the same
// longitude in float32 as in float64.
func snapToZero(x float64) float64 {
	if math.Abs(x) < 1e-15 {
		return 0
	}
	return x
}
