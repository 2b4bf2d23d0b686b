// Package scene says what to draw: a shape, a view, a light and maps. Prepare turns that into the numbers and
// texels that every Renderer consumes.
//
// Angles are in degrees. Frame space is in pixels, with y down and pixel (i, j) centred on (i+0.5, j+0.5). View
// space has x right, y up and z towards the viewer. In body space, latitude φ and longitude λ lie at
// (cos φ sin λ, sin φ, cos φ cos λ).
package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Scene describes one picture. Start from New or Earth, then change what you like, also between frames. A field
// that means nothing for the shape is ignored.
type Scene struct {
	Shape  Shape
	Size   image.Point // of the frame, in pixels; zero is the shape's default
	Radius float64     // in pixels; 0 is 0.45 of the frame's shorter side
	Length float64     // of a cylinder, in pixels; 0 is twice the radius
	Centre *mgl64.Vec2 // of the body, in frame space; nil is the frame's centre

	Lat, Lon float64 // the point that faces the viewer
	Roll     float64 // counter-clockwise on screen

	Light   Light   // nil is the shape's default
	Ambient float64 // the light on the night side, 0 to 1

	Map     *Map    // surface colour
	Height  *Map    // black is low
	Bump    float64 // how far white stands above black, in radii; on a relief, in picture widths
	Normal  *Map    // in place of Height: 2c − 1 is (east, north, out)
	NormalY NormalY

	Night      *Map    // lights on the dark side
	Clouds     *Map    // opacity
	Water      *Map    // where the sun glints
	Atmosphere float64 // 0 is none, 1 is Earth's

	Filter     Filter
	Background color.NRGBA
	Show       Stage
}

// DefaultBump is the Bump that suits a height map.
const DefaultBump = 0.02

// New returns m on the given shape, with that shape's defaults.
func New(shape Shape, m *Map) *Scene {
	s := &Scene{Shape: shape, Map: m, Ambient: 0.02, Bump: DefaultBump}
	switch shape {
	case FlatMap:
		s.Ambient = 0.08
	case Relief:
		// Brightness changes far faster than terrain does.
		s.Height, s.Bump = m, DefaultBump/10
	case Sprite:
		s.Filter = Nearest
	}
	return s
}

// Bounds returns the whole frame.
func (s *Scene) Bounds() image.Rectangle {
	size := s.Size
	switch {
	case size != image.Point{}:
	case s.Shape == FlatMap:
		size = image.Pt(2048, 1024)
	case s.Shape == Relief:
		size = s.Map.Size()
	case s.Shape == Sprite:
		size = turnedSize(s.Map.Size(), s.Roll)
	default:
		size = image.Pt(1024, 1024)
	}
	return image.Rectangle{Max: size}
}

// turnedSize is the smallest frame that holds a picture turned by roll.
func turnedSize(size image.Point, roll float64) image.Point {
	sin, cos := sinCos(roll)
	sin, cos = math.Abs(sin), math.Abs(cos)
	w, h := float64(size.X), float64(size.Y)
	const rounding = 1e-6 // pixels; keeps an exact fit from growing by one
	return image.Pt(int(math.Ceil(w*cos+h*sin-rounding)), int(math.Ceil(w*sin+h*cos-rounding)))
}

// Placement is a scene's position in the frame, with every default filled in. Units are pixels.
type Placement struct {
	Size           image.Point
	Centre         mgl64.Vec2
	Radius, Length float64
}

// Placement returns where the body falls.
func (s *Scene) Placement() Placement {
	size := s.Bounds().Max
	p := Placement{Size: size, Centre: toVec(size).Mul(0.5), Radius: s.Radius, Length: s.Length}
	if s.Centre != nil && s.Shape != FlatMap && s.Shape != Relief {
		p.Centre = *s.Centre
	}
	if p.Radius == 0 {
		p.Radius = max(0.45*float64(min(size.X, size.Y)), MinRadius)
	}
	if p.Length == 0 {
		p.Length = 2 * p.Radius
	}
	return p
}

// Spun returns the scene after an animation's turn: a body eastward, a sprite or a relief's light
// counter-clockwise about the centre.
func (s *Scene) Spun(degrees float64) *Scene {
	spun := *s
	switch s.Shape {
	case Sprite:
		spun.Roll += degrees
	case Relief:
		spun.Light = circled(s.Lighting(), degrees, s.Placement().Centre)
	default:
		spun.Lon -= degrees
	}
	return &spun
}

func toVec(p image.Point) mgl64.Vec2 { return mgl64.Vec2{float64(p.X), float64(p.Y)} }
