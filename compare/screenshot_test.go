package compare

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/scene"
)

func TestCausesOnNoiseAndOnOtherShapes(t *testing.T) {
	t.Parallel()
	navy := color.NRGBA{B: 128, A: 255}
	for _, c := range []struct {
		shape    scene.Shape
		drawnAs  func(*scene.Scene)
		cause    Cause
		mentions string
	}{
		{scene.Sphere, func(s *scene.Scene) { s.Lon -= 41.25 }, LongitudeOffset, "41.25° west"},
		{scene.Sphere, func(s *scene.Scene) { s.Lon += 90; s.Filter = scene.Sharp }, LongitudeOffset, "90° east"},
		{scene.Cylinder, func(s *scene.Scene) { s.Lon += 12 }, LongitudeOffset, "12° east"},
		{scene.FlatMap, func(s *scene.Scene) { s.Lon += 180 }, LongitudeOffset, "180° east"},
		{scene.Sphere, func(s *scene.Scene) { s.Centre = &mgl64.Vec2{50, 40.5} }, HalfPixelShift, "half a pixel too far down:"},
		{scene.Sprite, func(s *scene.Scene) { s.Centre = &mgl64.Vec2{49.5, 39.5} }, HalfPixelShift, "too far left and up:"},
		{scene.Relief, func(s *scene.Scene) { s.Map = flipped(s.Map, 1); s.Height = s.Map }, MapUpsideDown, ""},
		{scene.Sphere, func(s *scene.Scene) { s.Map = flipped(s.Map, 0, 1) }, MapUpsideDown, "mirrored too"},
		{scene.Sphere, func(s *scene.Scene) { s.Filter = scene.Sharp }, Filtering, "--tolerance"},
		{scene.FlatMap, func(s *scene.Scene) { s.Filter = scene.Nearest }, Filtering, "--tolerance"},
		{scene.Sphere, func(s *scene.Scene) { s.Background = navy }, Background, "--background '#000080'"},
		{scene.Sphere, func(s *scene.Scene) { s.Map = suite.Noise(301, 149, 2) }, Unknown, "None of"},
		{scene.Sphere, func(s *scene.Scene) { s.Lat += 10 }, Unknown, "None of"},
		{scene.Sphere, func(s *scene.Scene) { s.Radius = 33 }, Unknown, "None of"},
		{scene.Sphere, func(s *scene.Scene) { s.Radius = 38 }, Unknown, "None of"},
		{scene.Sphere, func(s *scene.Scene) { s.Light = scene.ViewLight{Azimuth: 35, Elevation: 25} }, Unknown, "None of"},
	} {
		s := scene.New(c.shape, suite.Noise(301, 149, 1))
		s.Size, s.Roll, s.Filter = image.Pt(100, 80), 20, scene.Bilinear
		drawn := *s
		c.drawnAs(&drawn)
		result := must(Screenshot(pictureOf(t, &drawn), s, Tolerance{}))(t)
		if result.Cause != c.cause || !strings.Contains(result.Advice, c.mentions) {
			t.Errorf("%v: want %s and %q, got: %s", c.shape, c.cause, c.mentions, result.Explain())
		}
	}
}

func TestSlidingAddsToUV(t *testing.T) {
	offset := mgl64.Vec2{0.01, -0.02}
	for shape := scene.Sphere; shape <= scene.Sprite; shape++ {
		s := scene.New(shape, suite.Noise(64, 64, 1))
		s.Size, s.Lat, s.Lon, s.Roll, s.Filter = image.Pt(100, 80), 30, 70, 20, scene.Bilinear
		f, at := must(traced(s, scene.StageUV))(t), image.Pt(60, 50)
		if moved := slid(*f, at, offset).Sub(exactly(f, at)).Vec2(); moved.Sub(offset).Len() > 1e-9 {
			t.Errorf("%v: uv moved by %v, want %v", shape, moved, offset)
		}
	}
}

func TestAFilterThatOnlyBiasesIsFiltering(t *testing.T) {
	t.Parallel()
	ripples := image.NewGray(image.Rect(0, 0, 64, 32))
	for at := range pixels(ripples.Rect) {
		ripples.SetGray(at.X, at.Y, color.Gray{Y: uint8(120 + 20*((at.X+at.Y)%2))})
	}
	s := scene.New(scene.Sphere, scene.NewMap(ripples))
	s.Size, s.Filter = image.Pt(100, 100), scene.Bilinear
	picture, paint := image.NewNRGBA(s.Bounds()), guess{scene: *s}.filteringStored(undecoded(s.Map), s.Filter)
	for at := range pixels(picture.Rect) {
		if c := paint(at); c[3] > 0 {
			picture.SetNRGBA(at.X, at.Y, toBytes(mgl64.Vec4(c).Vec3().Mul(1/c[3]).Vec4(c[3]/255)))
		}
	}
	if result := must(Screenshot(picture, s, Tolerance{}))(t); result.Worst > usualError || result.Cause != Filtering {
		t.Errorf("worst %g: %s", result.Worst, result.Explain())
	}
}

func TestPremultipliedAlphaOnATranslucentMap(t *testing.T) {
	s := scene.New(scene.Sphere, suite.Translucent(31, 17, 1))
	s.Size = image.Pt(64, 64)
	premultipliedBytes := image.NewRGBA(s.Bounds())
	drawn := pictureOf(t, s)
	for at := range pixels(drawn.Rect) {
		premultipliedBytes.Set(at.X, at.Y, drawn.At(at.X, at.Y))
	}
	if result := must(Screenshot((*image.NRGBA)(premultipliedBytes), s, Tolerance{}))(t); result.Cause != PremultipliedAlpha {
		t.Errorf("got: %s", result.Explain())
	}
}

func TestAnyFailedSceneGetsACause(t *testing.T) {
	t.Parallel()
	for i := range 12 {
		s := suite.Random(2, i).Scene
		wrong := suite.Noise(s.Size.X, s.Size.Y, 3).Picture()
		if result := must(Screenshot(wrong, s, Tolerance{}))(t); result.Pass || result.Cause != Unknown {
			t.Errorf("noise for %s: %s", suite.RandomName(i), result.Explain())
		}
	}
}
