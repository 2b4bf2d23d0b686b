package cpu

import (
	"errors"
	"image"
	"os"
	"regexp"
	"testing"
	"unsafe"

	"github.com/terrella/terrella/cpu/internal/kernels"
	"github.com/terrella/terrella/scene"
)

func TestEnvironmentForcesEachKernel(t *testing.T) {
	for _, kernel := range allKernels {
		t.Setenv(KernelVariable, kernel.String())
		r, err := New(Options{})
		if kernel.stages() == nil {
			if !errors.Is(err, scene.ErrUnavailable) {
				t.Errorf("%v is missing here, and New says %v", kernel, err)
			}
		} else if err != nil || stagesDrawnWith(t, r) != kernel.stages() {
			t.Errorf("%v was not chosen: %v", kernel, err)
		}
	}
}

func stagesDrawnWith(t *testing.T, r *Renderer) *kernels.Stages {
	if err := r.Render(image.NewNRGBA(image.Rect(0, 0, 1, 1)), scene.New(scene.Sphere, scene.Plain())); err != nil {
		t.Fatal(err)
	}
	return r.pipelines[0].stages
}

func TestAllocationsDoNotGrowWithTheFrame(t *testing.T) {
	r, err := New(Options{Threads: 2})
	if err != nil {
		t.Fatal(err)
	}
	s := scene.New(scene.Sphere, scene.Plain())
	s.Height, s.Clouds, s.Atmosphere = s.Map, s.Map, 1
	var counts []float64
	for _, side := range []int{16, rowLanes + 1} {
		s.Size = image.Pt(side, side)
		dst := image.NewNRGBA(s.Bounds())
		counts = append(counts, testing.AllocsPerRun(5, func() { _ = r.Render(dst, s) }))
	}
	if counts[1] > counts[0]+1 { // the runtime may make a goroutine afresh
		t.Errorf("a small frame allocates %g times and a large one %g", counts[0], counts[1])
	}
}

var escaped *batch

func TestRowsAreAlignedToCacheLines(t *testing.T) {
	escaped = newBatch()
	if address := uintptr(unsafe.Pointer(&escaped.Coverage)); address%64 != 0 {
		t.Errorf("the first row is at %#x", address)
	}
}

// A machine with AVX-512 would run such code without complaint.
func TestAVX2CodeNeedsNoAVX512(t *testing.T) {
	text, err := os.ReadFile("internal/kernels/avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`AVX512|\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`).Find(text); found != nil {
		t.Errorf("the AVX2 code uses %s", found)
	}
}
