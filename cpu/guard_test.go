//go:build unix

package cpu

import (
	"flag"
	"image"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// The seed is fixed so that CI repeats. -rapid.seed=0 tries new cases.
func init() { _ = flag.Set("rapid.seed", "1") }

// fenced returns count values that touch a forbidden page, before them or after.
func fenced[T any](t *rapid.T, count int) []T {
	page, size := os.Getpagesize(), count*int(unsafe.Sizeof(*new(T)))
	inner := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, inner+2*page, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		t.Cleanup(func() { _ = unix.Munmap(memory) })
		err = unix.Mprotect(memory[page:page+inner], unix.PROT_READ|unix.PROT_WRITE)
	}
	if err != nil {
		t.Fatal(err)
	}
	start := rapid.SampledFrom([]int{page, page + inner - size}).Draw(t, "start")
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[start])), count)
}

// The assembly touches only its batch and the texels. Both lie against forbidden pages here, and the samplers are
// also fed positions that no shape would give.
func TestStagesStayInBounds(t *testing.T) {
	for _, kernel := range Kernels() {
		t.Run(kernel.String(), rapid.MakeCheck(func(t *rapid.T) {
			defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
			m := scene.NewMap(image.NewNRGBA(image.Rect(0, 0, rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height"))))
			s := scene.New(scene.Shape(rapid.IntRange(0, 4).Draw(t, "shape")), m)
			s.Filter, s.Show = scene.Filter(rapid.IntRange(0, 2).Draw(t, "filter")), rapid.SampledFrom(scene.Stages()).Draw(t, "show")
			s.Size, s.Radius, s.Lat = image.Pt(rowLanes, 1), rapid.Float64Range(0.5, 200).Draw(t, "radius"), rapid.Float64Range(-90, 90).Draw(t, "lat")
			s.Height, s.Night, s.Clouds, s.Water, s.Atmosphere = m, m, m, m, 1
			if rapid.Bool().Draw(t, "narrow") {
				s.Clouds = scene.Earth(scene.Sphere).Clouds
			}
			f, err := frame.Prepare(s)
			if err != nil {
				t.Fatal(err)
			}
			p := pipeline{stages: kernel.stages()}
			p.load(&f, new(kept))
			for i := range p.textures {
				if layer := &p.textures[i]; layer.Texels != nil {
					layer.Texels = fenced[uint32](t, len(layer.Texels))
					layer.Bytes = texels.BytesOf(layer.Texels)
				}
			}

			b := &fenced[batch](t, 1)[0]
			*b = *newBatch()
			b.load(&p)
			b.Count = rapid.Int32Range(0, rowLanes).Draw(t, "count")
			const untouched, widestVector = 12345, 16
			b.fill(rowsID(pixelsRows), [4]float32{untouched})
			p.run(b)
			for lane := max(b.Count+widestVector-1, widestVector); lane < rowLanes; lane++ {
				if b.Pixels[0][lane] != untouched {
					t.Fatalf("a batch of %d wrote pixel %d", b.Count, lane)
				}
			}

			wild := rapid.SampledFrom([]float32{float32(math.NaN()), float32(math.Inf(1)), -1e30, -3, 0.5, 1, 7})
			b.fill(rowsID(uvRows), [4]float32{wild.Draw(t, "u"), wild.Draw(t, "v")})
			b.fill(rowsID(coverageRows), [4]float32{1})
			p.steps = slices.DeleteFunc(p.steps, func(s step) bool { return s.Texture == nil })
			p.run(b)
		}))
	}
}
