package cpu

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/scene"
)

// Lone spikes on a plain are what a grid of summits could most easily miss.
func TestTheGridOfSummitsChangesNoShadow(t *testing.T) {
	random, shaded := rand.New(rand.NewPCG(3, 4)), 0
	for i := range 60 {
		heights := image.NewGray(image.Rect(0, 0, 40+random.IntN(900), 20+random.IntN(450)))
		for range 1 + len(heights.Pix)/300 {
			heights.Pix[random.IntN(len(heights.Pix))] = uint8(random.IntN(256))
		}
		s := scene.New(scene.Sphere, scene.Plain())
		s.Size, s.Radius, s.Lat, s.Lon = image.Pt(rowLanes, 32), 60+300*random.Float64(), []float64{0, 60, -88}[i%3], 170+20*random.Float64()
		s.Height, s.Shadows, s.Bump = scene.NewMap(heights), true, 0.06*random.Float64()
		s.Light = scene.ViewLight{Azimuth: 40 + 50*random.Float64(), Elevation: 160*random.Float64() - 80}
		f, err := frame.Prepare(s)
		if err != nil || !hasSummits(&f) {
			t.Fatal("the scene has no grid: ", err)
		}
		p, b := pipeline{stages: Kernels()[0].stages()}, newBatch()
		p.load(&f, new(kept))
		b.load(&p)
		grid, noHelp := p.summits.Texels, make([]uint32, len(p.summits.Texels))
		for cell := range noHelp {
			noHelp[cell] = 1 << 30
		}
		for b.Y, b.Count = 0, rowLanes; b.Y < 32; b.Y++ {
			p.summits.Texels = noHelp
			p.run(b)
			want := b.Unhidden[0]
			p.summits.Texels = grid
			p.run(b)
			for x, got := range b.Unhidden[0] {
				if got != want[x] {
					t.Fatalf("scene %d: pixel %d,%d sees %g of the sun, want %g", i, x, b.Y, got, want[x])
				}
				if got > 0 && got < 1 && b.Summit[0][x] < float32(f.Summit) {
					shaded++
				}
			}
		}
	}
	if shaded < 100 {
		t.Errorf("only %d pixels under a lowered summit were in a shadow's edge", shaded)
	}
}
