package cpu_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/scene"
)

// Each run also has a frame of another scene in it, and is finished out of order.
func TestStartedFramesHaveTheBytesOfRender(t *testing.T) {
	together, _ := cpu.New(cpu.Options{})
	alone, _ := cpu.New(cpu.Options{})
	cases := suite.Named()
	for i := range 60 {
		cases = append(cases, suite.Random(2, i))
	}
	changes := []func(*scene.Scene) *scene.Scene{
		func(s *scene.Scene) *scene.Scene { return s.Spun(7) },
		func(s *scene.Scene) *scene.Scene { s.Ambient = 1 - s.Ambient; return s },
		func(s *scene.Scene) *scene.Scene { s.Light = scene.ViewLight{Azimuth: 50}; return s },
		func(s *scene.Scene) *scene.Scene { s.Map = scene.Plain(); return s },
		func(s *scene.Scene) *scene.Scene { s.Exposure++; return s },
	}
	for i, c := range cases {
		if testing.Short() && i%8 != 0 {
			continue
		}
		middle := c.Scene.Bounds().Dy() / 2
		part := c.Scene.Bounds().Intersect(image.Rect(0, middle-12, 600, middle+12))
		for _, change := range [...]int{0, 1 + i%(len(changes)-1)} {
			stranger := *cases[(i+1)%len(cases)].Scene
			stranger.Size = c.Scene.Bounds().Size()
			run := []*scene.Scene{c.Scene, changes[change](new(*c.Scene)), &stranger, c.Scene}
			var got []*image.NRGBA
			var finishes []func() error
			for _, s := range run {
				dst := image.NewNRGBA(part)
				finish, err := together.Start(dst, s)
				if err != nil {
					dst, finish = nil, func() error { return nil }
				}
				got, finishes = append(got, dst), append(finishes, finish)
			}
			for _, frame := range []int{1, 0, 3, 2} {
				want := image.NewNRGBA(part)
				if err := finishes[frame](); err != nil || (alone.Render(want, run[frame]) == nil) != (got[frame] != nil) {
					t.Fatalf("%s, change %d: Start and Render disagree on whether frame %d can be drawn: %v", c.Name, change, frame, err)
				}
				if got[frame] != nil && !bytes.Equal(got[frame].Pix, want.Pix) {
					t.Errorf("%s, change %d: frame %d differs", c.Name, change, frame)
				}
			}
		}
	}
}
