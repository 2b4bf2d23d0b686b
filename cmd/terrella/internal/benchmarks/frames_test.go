//go:build linux

package benchmarks

import (
	"image"
	"testing"

	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/cpu/reference"
	"github.com/terrella/terrella/gpu"
	"github.com/terrella/terrella/scene"
)

// Single frames of 1080p, lit and sharp, with the view changing.
func BenchmarkFrames(b *testing.B) {
	onCPU, err := cpu.New(cpu.Options{})
	if err != nil {
		b.Fatal(err)
	}
	onGL, err := gpu.New(gpu.Options{Path: gpu.Fragment})
	if err != nil {
		b.Fatal(err)
	}
	defer onGL.Close()
	b.Log("OpenGL: ", onGL.Device())

	const quick = 120 // frames, which make one whole turn
	dst := image.NewNRGBA(image.Rect(0, 0, 1920, 1080))
	frames := func(count int, r scene.Renderer, s *scene.Scene) func() {
		s.Size, s.Lat = dst.Rect.Max, 20
		return func() {
			for range count {
				s.Lon -= 360.0 / quick
				if err := r.Render(dst, s); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	small, large := readMap(b, earth2k), readMap(b, enlargedEarth(b, 8192, ".jpg"))
	ms := race(b,
		frames(quick, onCPU, scene.New(scene.Sphere, small)),
		frames(2, reference.New(0), scene.New(scene.Sphere, small)),
		frames(2, onGL, scene.New(scene.Sphere, small)),
		frames(quick, onCPU, scene.Earth(scene.Sphere)),
		frames(quick, onCPU, scene.New(scene.Sphere, large)))
	b.ReportMetric(ms[0]/quick, "ms/frame")
	b.ReportMetric(ms[1]/2/(ms[0]/quick), "x-reference")
	b.ReportMetric(ms[2]/2/(ms[0]/quick), "x-opengl")
	b.ReportMetric(ms[3]/ms[0], "earth/2k")
	b.ReportMetric(ms[4]/ms[0], "8k/2k")
}
