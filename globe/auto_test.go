package globe

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/scene"
)

// fake takes its time on synctest's clock.
type fake struct {
	scene.Renderer
	device            scene.Device
	perPixel, startUp time.Duration
	failure           error
	blank, closed     bool
}

func (f *fake) Device() scene.Device { return f.device }

func (f *fake) Close() error {
	f.closed = true
	return nil
}

func (f *fake) Render(dst *image.NRGBA, s *scene.Scene) error {
	time.Sleep(f.startUp + f.perPixel*time.Duration(dst.Rect.Dx()*dst.Rect.Dy()))
	f.startUp = 0
	if f.failure != nil || f.blank {
		return f.failure
	}
	r, err := cpu.New(cpu.Options{Threads: 1})
	if err != nil {
		return err
	}
	return r.Render(dst, s)
}

// reader takes a second over rows that it has not just drawn, as if it read their tiles.
type reader struct {
	fake
	held image.Rectangle
}

func (r *reader) Render(dst *image.NRGBA, s *scene.Scene) error {
	if r.held != dst.Rect {
		r.held, r.startUp = dst.Rect, time.Second
	}
	return r.fake.Render(dst, s)
}

func TestAutoDoesNotCountTheReadingOfTiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		onCPU := &reader{fake: fake{perPixel: 1, blank: true}}
		choose(workload{Scene: ball(16000, 9000), Frames: 1}, onCPU, func() (scene.Renderer, error) {
			t.Fatal("OpenGL was loaded for a seventh of a second of drawing")
			return nil, scene.ErrUnavailable
		})
	})
}

func ball(width, height int) *scene.Scene {
	s := scene.New(scene.Sphere, scene.Plain())
	s.Size = image.Pt(width, height)
	return s
}

func TestAutoTakesOnlyAHardwareGPUThatProvesFaster(t *testing.T) {
	for _, c := range []struct {
		name                 string
		frames               int // of 10 ms on the CPU
		cpuStall, perPixel   time.Duration
		software, blank      bool
		noOpenGL, noRoom     error
		wantOpened, wantsGPU bool
	}{
		{name: "one frame", frames: 1},
		{name: "one frame on a busy machine", frames: 1, cpuStall: time.Second},
		{name: "just under a second", frames: 99},
		{name: "just over", frames: 101, wantOpened: true, wantsGPU: true},
		{name: "the longest job", frames: 10_000_000, wantOpened: true, wantsGPU: true},
		{name: "a GPU that the cores outrun", frames: 9000, perPixel: 11, wantOpened: true},
		{name: "a software driver", frames: 9000, software: true, wantOpened: true},
		{name: "no room for the maps", frames: 9000, noRoom: scene.ErrUnavailable, wantOpened: true},
		{name: "a GPU that draws nothing", frames: 9000, blank: true, wantOpened: true},
		{name: "no OpenGL", frames: 9000, noOpenGL: scene.ErrUnavailable, wantOpened: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			onCPU := &fake{device: scene.Device{Backend: "cpu"}, perPixel: 10, startUp: c.cpuStall}
			onGPU := &fake{device: scene.Device{Backend: "gpu", Software: c.software}, perPixel: cmp.Or(c.perPixel, 9), startUp: time.Second, failure: c.noRoom, blank: c.blank}
			opened := false
			var warning error
			got := choose(workload{Scene: ball(1000, 1000), Frames: c.frames, Warn: func(err error) { warning = err }}, onCPU, func() (scene.Renderer, error) {
				opened = true
				return onGPU, c.noOpenGL
			})
			if tookGPU := got.Device().Backend == "gpu"; tookGPU != c.wantsGPU || opened != c.wantOpened {
				t.Errorf("%s: took the GPU: %v, and opened OpenGL: %v", c.name, tookGPU, opened)
			}
			if onCPU.closed || onGPU.closed != (opened && c.noOpenGL == nil && !c.wantsGPU) {
				t.Errorf("%s: closed the CPU: %v, and the GPU: %v", c.name, onCPU.closed, onGPU.closed)
			}
			if (warning != nil) != (c.blank || c.noRoom != nil) {
				t.Errorf("%s: the warning is %v", c.name, warning)
			}
		})
	}
}

func TestTheSampleIsSmallAndInsideTheFrame(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {9, 3}, {9, 4}, {9, 7}, {1920, 1080}, {scene.MaxSide, 5}, {scene.MaxSide, scene.MaxSide}} {
		for _, frames := range []int{1, 60, 100, 10_000_000} {
			s, rows := ball(size.X, size.Y), 0
			for _, band := range (workload{Scene: s, Frames: frames}).sample() {
				if rows += band.Dy(); band.Empty() || !band.In(s.Bounds()) {
					t.Errorf("%d frames of %v: a band is %v", frames, size, band)
				}
			}
			if rows > min(size.Y, max(4, frames*size.Y/100), 4<<20/size.X) {
				t.Errorf("%d frames of %v: the sample has %d rows", frames, size, rows)
			}
		}
	}
}

func TestAPartOfAJobIsNeverTimed(t *testing.T) {
	r, err := new(Output).openRenderer(workload{Frames: 9000, IsPart: true}) // with no scene, any sample would panic
	if err != nil || r.Device().Backend != "cpu" {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestAJobOfOne8KFrameIsNeverTimed(t *testing.T) {
	for frames, timed := range map[int]bool{16: false, 17: true} {
		var reads atomic.Int32
		s := ball(1920, 1080)
		s.Map = scene.NewMap(watched{image.NewGray(image.Rect(0, 0, 2, 1)), &reads})
		before := reads.Load()
		if _, err := new(Output).openRenderer(workload{Scene: s, Frames: frames}); err != nil || (reads.Load() > before) != timed {
			t.Errorf("%d frames of 1080p: the map was read %d times: %v", frames, reads.Load()-before, err)
		}
	}
}

type watched struct {
	image.Image
	reads *atomic.Int32
}

func (w watched) At(x, y int) color.Color {
	w.reads.Add(1)
	return w.Image.At(x, y)
}

// gathering is a fake that takes one frame's time for all that have been started.
type gathering struct {
	fake
	waiting bool
}

func (g *gathering) Start(dst *image.NRGBA, s *scene.Scene) (func() error, error) {
	g.waiting = true
	return func() (err error) {
		if g.waiting {
			g.waiting, err = false, g.Render(dst, s)
		}
		return err
	}, nil
}

func TestASpinIsTimedWithItsFramesDrawnTogether(t *testing.T) {
	for isSpin, want := range map[bool]string{false: "gpu", true: "cpu"} {
		synctest.Test(t, func(t *testing.T) {
			onCPU := &gathering{fake: fake{device: scene.Device{Backend: "cpu"}, perPixel: 10}}
			onGPU := &fake{device: scene.Device{Backend: "gpu"}, perPixel: 5}
			got := choose(workload{Scene: ball(500, 500), Frames: 9000, IsSpin: isSpin}, onCPU, func() (scene.Renderer, error) { return onGPU, nil })
			if got.Device().Backend != want {
				t.Errorf("a spin, %v: took the %s", isSpin, got.Device().Backend)
			}
		})
	}
}

// late is a fake that does its work, or fails, only when a frame is finished.
type late struct{ fake }

func (l *late) Start(dst *image.NRGBA, s *scene.Scene) (func() error, error) {
	started := *s
	return func() error { return l.Render(dst, &started) }, nil
}

func TestTheCPURedrawsWhatAResetLoses(t *testing.T) {
	onGPU, warnings := &late{fake{device: scene.Device{Backend: "gpu"}}}, 0
	r := &understudied{Renderer: &fake{}, gpu: onGPU, warn: func(scene.Renderer, error) { warnings++ }}
	if err := r.Render(image.NewNRGBA(image.Rect(0, 0, 99, 99)), ball(9, 9)); err == nil || warnings > 0 {
		t.Fatalf("the caller's own mistake gives %v and %d warnings", err, warnings)
	}

	s := ball(32, 32)
	var got, want [3]*image.NRGBA
	var finishes [3]func() error
	for i := range got {
		s.Radius, got[i], want[i] = float64(5+i), image.NewNRGBA(s.Bounds()), image.NewNRGBA(s.Bounds())
		_ = new(fake).Render(want[i], s)
		finishes[i], _ = start(r, got[i], s)
	}
	for i, finish := range finishes {
		if err := finish(); err != nil || !bytes.Equal(got[i].Pix, want[i].Pix) {
			t.Errorf("frame %d is wrong (%v)", i, err)
		}
		onGPU.failure = scene.ErrUnavailable
	}
	if finish, err := start(r, got[0], s); finish != nil || err != nil || warnings != 1 || r.Device().Backend == "gpu" {
		t.Errorf("after %d warnings the next frame gives %v on %q", warnings, err, r.Device().Backend)
	}
}
