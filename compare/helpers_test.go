package compare

import (
	"image"
	"testing"

	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/cpu/reference"
	"github.com/terrella/terrella/scene"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func pictureOf(t testing.TB, s *scene.Scene) *image.NRGBA {
	t.Helper()
	return must(draw(reference.New(0), s, s.Bounds()))(t)
}

func kernels(t testing.TB) (all []scene.Renderer) {
	for _, kernel := range cpu.Kernels() {
		all = append(all, must(cpu.New(cpu.Options{Kernel: kernel}))(t))
	}
	return all
}
