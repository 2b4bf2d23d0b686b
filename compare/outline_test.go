package compare

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/scene"
)

// shadedAt is a scene's picture, but with each pixel that overhangs the outline shaded at another depth. It takes
// that colour from a copy of the scene, moved so that the pixel's centre lies at the depth.
func shadedAt(t *testing.T, s *scene.Scene, depth float64) *image.NRGBA {
	picture, view := pictureOf(t, s), geometry.View(s.Placement())
	depthAt := func(point mgl64.Vec2) float64 { return geometry.Of(s.Shape).LimbDepth(view, point) }
	camera := view.Camera()
	middle := view.InFrame(camera.Aim.Vec2().Mul(-1 / camera.PixelSizeAt(mgl64.Vec3{})))
	for at := range pixels(picture.Rect) {
		centre := geometry.PixelCentre(at)
		inwards := middle.Sub(centre)
		if s.Shape != scene.Sphere {
			inwards[1] = 0
		}
		if alpha := picture.NRGBAAt(at.X, at.Y).A; alpha > 0 && depthAt(centre) < 0 {
			point := centre
			for range 20 {
				point = point.Add(inwards.Normalize().Mul(depth - depthAt(point)))
			}
			moved := *s
			moved.Centre = new(view.Centre.Add(centre.Sub(point)))
			c := toBytes(exactly(new(must(frame.Prepare(&moved))(t)), at))
			c.A = alpha
			picture.SetNRGBA(at.X, at.Y, c)
		}
	}
	return picture
}

func TestOnlyAScreenshotMayShadeTheOutlineAtAnotherDepth(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(s *scene.Scene){
		"a sphere":           func(*scene.Scene) {},
		"a cylinder":         func(s *scene.Scene) { s.Shape = scene.Cylinder },
		"a tilted sphere":    func(s *scene.Scene) { s.Tilt = 20 },
		"a flattened sphere": func(s *scene.Scene) { s.Flattening = 0.1 },
		"a near sphere":      func(s *scene.Scene) { s.Distance, s.Tilt = 1.3, 10 },
	} {
		s := scene.New(scene.Sphere, suite.Noise(301, 149, 1))
		s.Size, s.Radius, s.Length, s.Filter = image.Pt(80, 60), 25.3, 40, scene.Bilinear
		change(s)
		want := pictureOf(t, s)
		for depth, pass := range map[float64]bool{0.1: true, 0.49: true, 0.7: false} {
			picture := shadedAt(t, s, depth)
			for _, tolerance := range []Tolerance{{}, Within(2)} {
				if result := must(judgeScreenshot(picture, want, s, tolerance))(t); result.Pass != pass || pass && result.Excused < 20 {
					t.Errorf("%v at %g pixels, with %v: %+v", name, depth, tolerance, result.Difference)
				}
			}
			if must(ToReference(picture, s, Tolerance{}))(t).Pass {
				t.Errorf("%v at %g pixels passes as a back end's", name, depth)
			}
		}
	}
}

func TestAPanelIsSearchedFromItsEdgeInward(t *testing.T) {
	s := scene.New(scene.Sprite, suite.Noise(10, 10, 1))
	s.Size, s.Centre, s.Filter = image.Pt(20, 20), &mgl64.Vec2{9.75, 10}, scene.Bilinear
	f := must(traced(s, scene.StageUV))(t)
	if inward(f, image.Pt(14, 10)) != nil || inward(f, image.Pt(3, 10)) != nil {
		t.Error("a pixel a quarter inside, or one not covered, is searched")
	}
	overhanging := image.Pt(4, 10)
	for share, want := range map[float64]float64{0: 0, 1: maxDepth / 10} {
		if u := inward(f, overhanging)(share)[0]; math.Abs(u-want) > 1e-9 {
			t.Errorf("u is %g at %g of the way, want %g", u, share, want)
		}
	}
}
