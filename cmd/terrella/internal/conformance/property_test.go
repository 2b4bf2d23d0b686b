package conformance

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/terrella/terrella/scene"
)

// The seed is fixed so that CI repeats. -rapid.seed=0 tries new cases.
func init() { _ = flag.Set("rapid.seed", "1") }

var someMaps = []*scene.Map{scene.NewMap(noise(1, 1, true)), scene.NewMap(noise(37, 19, true)), scene.NewMap(noise(300, 151, true))}

// drawScene keeps to few shader variants, since each costs a compile.
func drawScene(t *rapid.T, number *rapid.Generator[float64]) *scene.Scene {
	s := scene.New(scene.Shape(rapid.IntRange(0, 4).Draw(t, "shape")), rapid.SampledFrom(someMaps).Draw(t, "map"))
	s.Size = image.Pt(rapid.IntRange(1, 300).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
	s.Height, s.Night, s.Clouds, s.Water, s.Atmosphere = s.Map, someMaps[1], someMaps[2], someMaps[1], 1
	s.Centre = &mgl64.Vec2{20, 10}
	for _, field := range rapid.SliceOfN(rapid.SampledFrom([]*float64{
		&s.Radius, &s.Length, &s.Lat, &s.Lon, &s.Roll, &s.Bump, &s.Centre[0], &s.Centre[1], &s.Atmosphere,
	}), 0, 4).Draw(t, "fields") {
		*field = number.Draw(t, "value")
	}
	s.Background = rapid.SampledFrom([]color.NRGBA{{}, {1, 2, 3, 255}, {200, 0, 9, 99}}).Draw(t, "background")
	return s
}

func TestAnyPartAtAnyStrideHasTheWholeFramesBytes(t *testing.T) {
	const guard = 0xa5
	onEveryBackend(t, func(b subject) {
		rapid.Check(b.T, func(t *rapid.T) {
			s := drawScene(t, rapid.Float64Range(1, 90))
			corner := func() image.Point {
				return image.Pt(rapid.IntRange(0, s.Size.X-1).Draw(t, "x"), rapid.IntRange(0, s.Size.Y-1).Draw(t, "y"))
			}
			part := image.Rectangle{Min: corner(), Max: corner()}.Canon()
			part.Max = part.Max.Add(image.Pt(1, 1))
			stride, before := 4*part.Dx()+rapid.IntRange(0, 70).Draw(t, "padding"), rapid.IntRange(1, 70).Draw(t, "offset")

			got := bytes.Repeat([]byte{guard}, before+stride*part.Dy()+64)
			want, whole := bytes.Clone(got), b.render(s)
			for y := range part.Dy() {
				copy(want[before+y*stride:], whole.Pix[whole.PixOffset(part.Min.X, part.Min.Y+y):][:4*part.Dx()])
			}
			if err := b.renderer.Render(&image.NRGBA{Pix: got[before:], Stride: stride, Rect: part}, s); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("part %v at stride %d differs from the whole, or the guard bytes changed (error: %v)", part, stride, err)
			}
		})
	})
}

func TestWildValuesGiveAnErrorOrFiniteColours(t *testing.T) {
	wild := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), -1e7, 1e7, 32768, 0.5, 90, 100, 1e300, 1e-300}))
	onEveryBackend(t, func(b subject) {
		rapid.Check(b.T, func(t *rapid.T) {
			s := drawScene(t, wild)
			plane, err := b.renderer.Trace(s, scene.StageAir, s.Bounds())
			if (err == nil) != (s.Validate() == nil) {
				t.Fatalf("Trace says %v and Validate says %v", err, s.Validate())
			}
			for i := 0; err == nil && i < len(plane.Pix); i++ {
				if c := plane.Pix[i]; !(c[0]+c[1]+c[2]+c[3] < 1e6) {
					t.Fatalf("pixel %d is %v", i, c)
				}
			}
		})
	})
}

func TestBadBuffersAreErrors(t *testing.T) {
	onEveryBackend(t, func(b subject) {
		s := globe(scene.Plain(), 3)
		for name, dst := range map[string]*image.NRGBA{
			"nil":             nil,
			"empty":           {},
			"outside":         image.NewNRGBA(s.Bounds().Add(image.Pt(1, 0))),
			"short":           {Pix: make([]byte, 399), Stride: 40, Rect: s.Bounds()},
			"narrow stride":   {Pix: make([]byte, 400), Stride: 39, Rect: s.Bounds()},
			"negative stride": {Pix: make([]byte, 400), Stride: -40, Rect: s.Bounds()},
			"huge stride":     {Pix: make([]byte, 400), Stride: math.MaxInt, Rect: s.Bounds()},
		} {
			if b.renderer.Render(dst, s) == nil {
				b.Errorf("%s: no error", name)
			}
		}
		if _, err := b.renderer.Trace(nil, scene.StageUV, s.Bounds()); err == nil {
			b.Error("a nil scene: no error")
		}
		if _, err := b.renderer.Trace(s, 99, s.Bounds()); err == nil {
			b.Error("an unknown stage: no error")
		}
	})
}

func TestGoroutinesShareARendererAndAMap(t *testing.T) {
	onEveryBackend(t, func(b subject) {
		s := globe(scene.NewMap(noise(200, 100, true)), 30)
		var got [6]*image.NRGBA
		var errs [6]error
		var wg sync.WaitGroup
		for i := range got {
			got[i] = image.NewNRGBA(s.Bounds())
			wg.Go(func() { errs[i] = b.renderer.Render(got[i], s.Spun(float64(60*i))) })
		}
		wg.Wait()
		for i := range got {
			if errs[i] != nil {
				b.Fatal(errs[i])
			}
			b.same("a concurrent frame", got[i], b.render(s.Spun(float64(60*i))), 0)
		}
	})
}
