package backend

import (
	"image"
	"testing"

	"github.com/terrella/terrella/scene"
)

type fake struct {
	scene.Renderer
	device scene.Device
	full   bool
}

func (f fake) Device() scene.Device { return f.device }
func (fake) Close() error           { return nil }

func (f fake) Render(*image.NRGBA, *scene.Scene) error {
	if f.full {
		return scene.ErrUnavailable
	}
	return nil
}

func TestAutoTakesOnlyAHardwareGPUThatRepaysItsStartUp(t *testing.T) {
	s := scene.New(scene.Sphere, scene.Plain())
	s.Size = image.Pt(1000, 1000)
	for _, c := range []struct {
		name            string
		frames, threads int
		software, full  bool
		failure         error
		want            string
		wantOpened      bool
	}{
		{name: "one frame", frames: 1, threads: 2, want: "cpu"},
		{name: "a long job", frames: 9000, threads: 2, want: "gpu", wantOpened: true},
		{name: "cores that outrun the read-back", frames: 9000, threads: 128, want: "cpu"},
		{name: "a software driver", frames: 9000, threads: 2, software: true, want: "cpu", wantOpened: true},
		{name: "no room for the maps", frames: 9000, threads: 2, full: true, want: "cpu", wantOpened: true},
		{name: "no OpenGL", frames: 9000, threads: 2, failure: scene.ErrUnavailable, want: "cpu", wantOpened: true},
	} {
		opened := false
		got := choose(Job{s, c.frames}, fake{device: scene.Device{Backend: "cpu", Path: "avx2", Threads: c.threads}},
			func() (scene.Renderer, error) {
				opened = true
				return fake{device: scene.Device{Backend: "gpu", Software: c.software}, full: c.full}, c.failure
			})
		if got.Device().Backend != c.want || opened != c.wantOpened {
			t.Errorf("%s: got %s, and OpenGL opened: %v", c.name, got.Device().Backend, opened)
		}
	}
}
