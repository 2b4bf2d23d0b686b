package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Frame is a scene as numbers: all that a back end reads.
type Frame struct {
	Variant
	Placement

	Hull       Hull
	Disc       Disc       // sphere
	Edges      [4]Ruler   // other shapes: pixels inside the left, right, top and bottom edge
	Panel      mgl64.Vec2 // other shapes: pixels between those edges
	ViewToBody mgl64.Mat3
	CentreU    float64 // cylinder and flat map: u down the middle
	Doublings  int     // sprite: how often PixelArt has doubled the map's size

	ToLight mgl64.Vec3 // Distant: a unit vector in view space. Point: the lamp in frame space.
	Ambient float64
	Bump    mgl64.Vec2    // scales LayerSlope to rise over run, east and north
	Tilts   [2]mgl64.Vec3 // a sharp sphere's: the ground's rise across the north and the south pole, in view space
	Air     Air

	Textures [LayerCount]*Texture // nil where a layer is not in use

	// ShowGain and ShowBias bring a stage of plain numbers into 0 to 1.
	ShowGain, ShowBias float64
	// Backdrop is the background, premultiplied: in linear light, or as stored behind plain numbers.
	Backdrop mgl64.Vec4
	// Empty is a pixel that nothing is drawn on.
	Empty color.NRGBA
}

// Variant holds the choices that select code, where the rest of a Frame only feeds it.
type Variant struct {
	Shape    Shape
	Filter   Filter // never PixelArt, which is Nearest on an enlarged map
	Lighting Lighting
	Uses     [LayerCount]bool
	HasAir   bool
	Show     Stage
	Traced   bool // give Show's numbers, not a picture of them
}

// Lighting is the kind of light.
type Lighting int

// The kinds of light.
const (
	NoLight Lighting = iota
	DistantLight
	PointLight
)

// Wraps reports whether u goes round the shape.
func (v Variant) Wraps() bool { return v.Shape != Relief && v.Shape != Sprite }

// ShowsNumbers reports whether the shown stage is plain numbers, which get no sRGB curve.
func (v Variant) ShowsNumbers() bool {
	return v.Show == StageCoverage || v.Show == StageUV || v.Show == StageFootprint || v.Show == StageNormal
}

// Prepare checks a scene and works out its numbers. The first use of a map builds its textures; after that Prepare
// allocates nothing.
func Prepare(s *Scene) (Frame, error) {
	if err := s.Validate(); err != nil {
		return Frame{}, err
	}
	f := Frame{
		Variant:    Variant{Shape: s.Shape, Filter: min(s.Filter, Nearest), Show: s.Show},
		Placement:  s.Placement(),
		ViewToBody: s.bodyToView().Transpose(),
		CentreU:    0.5 + math.Remainder(s.Lon, 360)/360,
		Ambient:    s.Ambient,
	}
	f.prepareLight(s)
	f.prepareOutline(s)
	f.prepareLayers(s)
	f.prepareDisplay(s.Background)
	return f, nil
}

func (f *Frame) prepareLight(s *Scene) {
	if s.Shape == Relief && s.Light == nil { // as Lighting would say, but without allocating
		lamp := s.defaultLamp()
		f.Lighting, f.ToLight = PointLight, mgl64.Vec3{lamp.X, lamp.Y, lamp.Z}
		return
	}
	switch light := s.Lighting().(type) {
	case ViewLight:
		f.Lighting, f.ToLight = DistantLight, direction(light.Elevation, light.Azimuth)
	case Sun:
		f.Lighting, f.ToLight = DistantLight, s.bodyToView().Mul3x1(direction(light.Lat, light.Lon))
	case Lamp:
		f.Lighting, f.ToLight = PointLight, mgl64.Vec3{light.X, light.Y, light.Z}
	}
	if f.HasAir = s.Shape == Sphere && f.Lighting != NoLight && s.Atmosphere > 0; f.HasAir {
		f.Air = newAir(s.Atmosphere, f.Radius, f.ToLight)
	}
}

func (f *Frame) prepareOutline(s *Scene) {
	roll := s.Roll
	switch s.Shape {
	case Sphere:
		f.Disc = newDisc(f.Centre, f.Radius, f.Radius+f.Air.Depth)
		f.Hull = discHull(f.Centre, float64(f.Disc.Reach))
		return
	case Cylinder:
		f.Panel = mgl64.Vec2{2 * f.Radius, f.Length}
	case Sprite:
		f.Panel = toVec(s.Map.Size())
	default:
		f.Panel, roll = toVec(f.Size), 0
	}
	f.Edges = panelEdges(f.Centre, f.Panel, roll)
	f.Hull = panelHull(f.Centre, f.Panel, roll)
}

func (f *Frame) prepareDisplay(background color.NRGBA) {
	switch f.Show {
	case StageCoverage:
		f.ShowBias = 1
	case StageUV:
		f.ShowGain = 1
	case StageFootprint:
		f.ShowGain = 1.0 / 8
	case StageNormal:
		f.ShowGain, f.ShowBias = 0.5, 0.5
	}
	if background.A == 0 {
		return
	}
	f.Empty = background
	alpha := float64(background.A) / 255
	f.Backdrop[3] = alpha
	for i, level := range [3]uint8{background.R, background.G, background.B} {
		value := float64(level) / 255
		if !f.ShowsNumbers() {
			value = srgbToLinear(value)
		}
		f.Backdrop[i] = value * alpha
	}
}

// Bounds returns the whole frame.
func (f *Frame) Bounds() image.Rectangle { return image.Rectangle{Max: f.Size} }
