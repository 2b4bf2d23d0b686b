package compare

import (
	"bytes"
	"encoding/json"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/cpu/reference"
	"github.com/terrella/terrella/scene"
)

// blemished is the reference, with one pixel's red changed in the picture.
type blemished struct {
	scene.Renderer
	at image.Point
	by uint8
}

func (b blemished) Render(dst *image.NRGBA, s *scene.Scene) error {
	err := b.Renderer.Render(dst, s)
	dst.Pix[dst.PixOffset(b.at.X, b.at.Y)] ^= b.by
	return err
}

// poisoned is the reference, with NaN at one pixel of one stage.
type poisoned struct {
	scene.Renderer
	at    image.Point
	stage scene.Stage
}

func (p poisoned) Trace(s *scene.Scene, stage scene.Stage, part image.Rectangle) (*scene.Plane, error) {
	plane, err := p.Renderer.Trace(s, stage, part)
	if stage == p.stage && p.at.In(part) {
		plane.Row(p.at.Y)[p.at.X-part.Min.X][1] = float32(math.NaN())
	}
	return plane, err
}

func globe() *scene.Scene {
	s := scene.New(scene.Sphere, suite.Noise(129, 65, 1))
	s.Size, s.Lat, s.Lon, s.Light = image.Pt(200, 200), 40, 150, scene.Sun{Lon: 30}
	return s
}

func pixelAt(s *scene.Scene, lat, lon float64) image.Point {
	at, _ := s.Project(lat, lon)
	return image.Pt(int(at[0]), int(at[1]))
}

func TestAnErrorIsPutInItsRegion(t *testing.T) {
	s := globe()
	for region, at := range map[Region]image.Point{
		Interior: pixelAt(s, 30, 150), Seam: pixelAt(s, 20, 180), Poles: pixelAt(s, 88, 0),
		Terminator: pixelAt(s, 30, 120), Limb: {X: 11, Y: 100},
	} {
		result := must(Renderers(s, Tolerance{}, blemished{reference.New(0), at, 64}))(t)[0]
		if result.Pass || result.WorstAt != Point(at) || len(result.Regions) != 5 {
			t.Fatalf("a blemish at %v: %s", at, result.Explain())
		}
		for _, e := range result.Regions {
			if (e.Worst > 0) != (e.Region == region) {
				t.Errorf("a blemish on the %s gives %+v", region, e)
			}
		}
	}
}

func TestNaNFailsThoughThePictureIsRight(t *testing.T) {
	s := globe()
	s.Size, s.Radius, s.Centre = image.Pt(60000, 19), 8, &mgl64.Vec2{9, 18} // the last row is in a band of its own
	at := image.Pt(9, 18)
	for _, stage := range mayHideNaN {
		result := must(Renderers(s, Within(255), poisoned{reference.New(0), at, stage}))(t)[0]
		if result.Pass || result.Worst != 0 || result.Divergence.Stage != stage || result.Divergence.At != Point(at) {
			t.Errorf("NaN in %v: %+v", stage, result.Difference)
		}
		if text := must(json.Marshal(result))(t); !bytes.Contains(text, []byte("null")) {
			t.Errorf("NaN in %v is not null in %s", stage, text)
		}
	}
}

func TestANearestSpriteMayNotBeOneLevelOff(t *testing.T) {
	s := scene.New(scene.Sprite, suite.Noise(9, 9, 1))
	for filter, pass := range map[scene.Filter]bool{scene.Nearest: false, scene.PixelArt: false, scene.Bilinear: true} {
		s.Filter = filter
		if result := must(Renderers(s, Tolerance{}, blemished{reference.New(0), image.Pt(4, 4), 1}))(t)[0]; result.Pass != pass {
			t.Errorf("%v: pass is %v", filter, result.Pass)
		}
	}
}

func TestAHugeFrameIsRefusedAtOnce(t *testing.T) {
	s := globe()
	s.Size = image.Pt(scene.MaxSide, scene.MaxSide)
	if _, err := Renderers(s, Tolerance{}); err == nil || !strings.Contains(err.Error(), "use a smaller size") {
		t.Errorf("got %v", err)
	}
}
