package cpu

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/scene"
)

// Each vector has pixels of the widest, the tallest and the smallest footprints, and so the most taps. If the list had no
// room for one, a white map would come out grey.
func TestTheWeightsOfAnyFootprintsAddUpToOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, kernel := range Kernels() {
		for _, side := range []int{3, 33, 65, 129, 1025} {
			white := image.NewGray(image.Rect(0, 0, side, side))
			for i := range white.Pix {
				white.Pix[i] = 255
			}
			s := scene.New(scene.Sphere, scene.NewMap(white))
			s.Size = image.Pt(rowLanes, 1)
			f, err := frame.Prepare(s)
			if err != nil {
				t.Fatal(err)
			}
			p, b := pipeline{stages: kernel.stages()}, newBatch()
			p.load(&f, new(kept))
			p.steps = nil
			p.sample(frame.LayerColour, lookup{uvRows, footprintRows, coverageRows}, rowsID(colourRows))

			b.Count = rowLanes
			b.fill(rowsID(coverageRows), [4]float32{1})
			for lane := range rowLanes {
				texels := [][2]float32{{63.9, 0.5}, {0.5, 15.9}, {0.1, 0.1}, {float32(side), float32(side) * random.Float32()}}[lane%4]
				for axis := range 2 {
					b.Uv[axis][lane], b.Footprint[axis][lane] = random.Float32(), min(texels[axis]/float32(side), 1)
				}
			}
			p.run(b)
			for lane, got := range b.Colour[0] {
				if !(math.Abs(float64(got)-1) < 1e-4) {
					t.Fatalf("%v, with a map of %d: pixel %d is %v", kernel, side, lane, got)
				}
			}
		}
	}
}
