// Package cpu draws scenes with vector code on all cores. Its stages are written once, in internal/gen, and
// compiled from there to AVX-512, AVX2, NEON and portable Go.
package cpu

//go:generate go run -C internal/gen . ../..

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/klauspost/cpuid/v2"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/scene"
)

// MaxThreads is the most that a renderer takes.
const MaxThreads = 4096

// Options configures a renderer. The zero value is the fastest kernel on all cores.
type Options struct {
	Threads int
	Kernel  Kernel
}

// Renderer is the CPU back end.
type Renderer struct {
	kernel Kernel

	mu        sync.Mutex
	waiting   []*job // that were started
	series    series
	pipelines [maxSeries]*pipeline
	kept      kept
	batches   []*batch // one for each thread, made when it first has work
}

// New returns a renderer. If the processor lacks the kernel, its error matches scene.ErrUnavailable.
func New(options Options) (*Renderer, error) {
	if options.Threads < 0 || options.Threads > MaxThreads {
		return nil, fmt.Errorf("threads is %d, outside 0 (all) to %d", options.Threads, MaxThreads)
	}
	kernel, err := options.Kernel.resolve()
	if err != nil {
		return nil, err
	}
	return &Renderer{kernel: kernel, batches: make([]*batch, cmp.Or(options.Threads, runtime.GOMAXPROCS(0)))}, nil
}

// Render implements scene.Renderer.
func (r *Renderer) Render(dst *image.NRGBA, s *scene.Scene) error {
	if s.ShowsSky() {
		return s.Sky.Draw(dst, *s, r.Render)
	}
	f, err := frame.PrepareRender(dst, s, frame.BuiltIn)
	if err == nil {
		r.draw(&job{f, dst.Rect, picture{dst}})
	}
	return err
}

// Start is Render without the wait: dst has its pixels when finish returns, and must be left alone until then. Call it
// even for a frame that is no longer wanted. The scene may change at once.
//
// Up to eight frames that have been started are drawn together, and what they have in common is worked
// out once. That makes a spin, or a fixed view under a moving sun, much quicker. The pixels are exactly those of Render.
func (r *Renderer) Start(dst *image.NRGBA, s *scene.Scene) (finish func() error, err error) {
	if s.ShowsSky() { // which is laid on the finished pixels
		return func() error { return nil }, r.Render(dst, s)
	}
	f, err := frame.PrepareRender(dst, s, frame.BuiltIn)
	if err != nil {
		return nil, err
	}
	return r.postpone(&job{f, dst.Rect, picture{dst}}), nil
}

// Trace implements scene.Renderer.
func (r *Renderer) Trace(s *scene.Scene, stage scene.Stage, part image.Rectangle) (*scene.Plane, error) {
	f, plane, err := frame.PrepareTrace(s, stage, part, frame.BuiltIn)
	if err == nil {
		r.draw(&job{f, part, trace{plane, &f}})
	}
	return plane, err
}

// Device implements scene.Renderer.
func (r *Renderer) Device() scene.Device {
	return scene.Device{Backend: "cpu", Path: r.kernel.String(), Name: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), Threads: len(r.batches)}
}

// Close implements scene.Renderer.
func (r *Renderer) Close() error { return nil }
