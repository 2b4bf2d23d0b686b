// Package geometry is all that the host knows about the shapes: what each one has, where it falls in the frame, and
// which point of the body a point of the frame shows. The spaces are those of package scene.
package geometry

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

// Geometry is one shape. Views go by value so that no call allocates.
type Geometry interface {
	Traits() Traits

	// Locate returns the latitude and longitude at a point of the frame, if the shape has any there.
	Locate(v View, at mgl64.Vec2) (lat, lon float64, ok bool)

	// Project is the inverse of Locate. It also says whether the point can be seen.
	Project(v View, lat, lon float64) (at mgl64.Vec2, visible bool)

	// LimbDepth is how many pixels a point lies inside the part of the outline where the surface is edge on.
	LimbDepth(v View, at mgl64.Vec2) float64

	// Panel is the size, in pixels, of the rectangle that the shape lies in. A solid has none.
	Panel(v View) mgl64.Vec2

	// Span is the map's width and height on the shape, in the unit that heights are measured in.
	Span(v View) mgl64.Vec2

	// Hull bounds the pixels that the shape touches, with a halo around it.
	Hull(v View, halo Halo) Hull

	// Patches cover all of the map that a part of the frame shows, which tells what to read of a large one. Where
	// footprints vary, a patch is about grain pixels across.
	Patches(v View, part image.Rectangle, grain float64) []Patch
}

// Traits say what a shape has. Code that cares asks for the trait, and not for the shape.
type Traits struct {
	Solid   bool // it turns every way, has a camera, and may have air
	Polar   bool // it is seen from above a place, and its meridians meet at points
	Round   bool // it has a radius, and is edge on at its outline
	Long    bool // it has a length
	Globe   bool // it has poles, and may have night lights, clouds and water
	Wraps   bool // it has longitudes, and so a place for the sun
	Movable bool // it has a centre and a roll; the others fill the frame
	Lamp    bool // it lies flat under a light of its own
	Pixels  bool // it shows a picture's own pixels, unlit

	Projected bool // it is a flat map that has a radius and a latitude: see TraitsOf
}

// Of returns the geometry of a scene.Shape.
func Of[Shape ~int](shape Shape) Geometry {
	if shape < 0 || int(shape) >= len(shapes) {
		return sphere{} // a scene that does not validate still has bounds
	}
	return shapes[shape]
}

var shapes = [...]Geometry{sphere{}, cylinder{}, flatMap{}, relief{}, sprite{}}

// View is what users know as a scene.Placement, where its fields are explained.
type View struct {
	Size, MapSize    image.Point
	Centre           mgl64.Vec2
	Radius, Length   float64
	Lat, Lon, Roll   float64
	Distance, FOV    float64
	Tilt, Flattening float64
	RingRadii        [2]float64
	Projection       Projection
}

// BodyToView turns body space into view space. Before any tilt, the z axis runs from the centre through Lat, Lon.
// A map with straight parallels is always seen from over the equator, with north up.
func (v *View) BodyToView() mgl64.Mat3 {
	lat, roll := CentralLatitude(v.Lat, v.Flattening), v.Roll
	if v.Projection.HasStraightParallels() {
		lat, roll = 0, 0
	}
	m := mgl64.Rotate3DX(-Radians(v.Tilt)).Mul3(mgl64.Rotate3DZ(Radians(roll))).Mul3(mgl64.Rotate3DX(Radians(lat))).Mul3(mgl64.Rotate3DY(-Radians(v.Lon)))
	for i := range m {
		m[i] = snapToZero(m[i])
	}
	return m
}

// ToUnturnedBody turns view space into that of the body as it would be if Lon were 0.
func (v *View) ToUnturnedBody() mgl64.Mat3 {
	unturned := *v
	unturned.Lon = 0
	return unturned.BodyToView().Transpose()
}

// FromCentre is how far a point of the frame lies to the right of the centre and above it, in pixels.
func (v *View) FromCentre(at mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{at[0] - v.Centre[0], v.Centre[1] - at[1]}
}

// InFrame is the inverse of FromCentre.
func (v *View) InFrame(p mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{v.Centre[0] + p[0], v.Centre[1] - p[1]}
}

// ToVec converts a size or a pixel's corner.
func ToVec(p image.Point) mgl64.Vec2 { return mgl64.Vec2{float64(p.X), float64(p.Y)} }

// PixelCentre is the point of the frame that a pixel shows.
func PixelCentre(pixel image.Point) mgl64.Vec2 { return ToVec(pixel).Add(mgl64.Vec2{0.5, 0.5}) }
