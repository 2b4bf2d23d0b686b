//go:build cgo && !egl

package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"log"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/terrella/terrella/gpu"
	"github.com/terrella/terrella/scene"
)

// GLFW belongs on the main thread. This keeps main.main on it.
func init() { runtime.LockOSThread() }

// Window is a window and its OpenGL context. A program has one at a time, and calls it from the main goroutine.
type Window struct {
	*gpu.Painter
	native *glfw.Window
	input  input

	size     image.Point     // of the framebuffer
	density  float64         // pixels that stand for one of an ordinary display's
	windowed image.Rectangle // where to return to from full screen, in screen coordinates

	refresh   time.Duration // the least time from one frame to the next
	nextFrame time.Time

	canvas canvas
	stamps stamps

	closing sync.Mutex // keeps Wake from calling a GLFW that has ended
}

// Open shows a window. Without a display or OpenGL 3.3, its error matches scene.ErrUnavailable.
func Open(options Options) (_ *Window, err error) {
	w := &Window{}
	if w.native, err = create(options.Title); err != nil {
		return nil, scene.Unavailable("cannot open a window: %w", err)
	}
	w.native.MakeContextCurrent()
	if w.Painter, err = gpu.NewPainter(glfw.GetProcAddress, options.Shaders); err == nil {
		err = w.stamps.start()
	}
	if err != nil {
		w.Close()
		return nil, err
	}

	w.listen(options.Handle)
	w.place(options)
	w.native.Show()
	if options.Fullscreen {
		w.ToggleFullscreen()
	}
	w.measure()
	if options.NoVsync {
		glfw.SwapInterval(0)
	} else {
		glfw.SwapInterval(1)
		w.refresh = shortestRefresh()
	}
	return w, nil
}

// create makes the window, still hidden. go-gl does not return the window system's errors: it logs them, and
// panics on the next call.
func create(title string) (native *glfw.Window, err error) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	defer func() {
		if failure := recover(); failure != nil || native == nil {
			_, cause, _ := strings.Cut(logged.String(), "PlatformError: ")
			cause, _, _ = strings.Cut(cause, "\n")
			err = cmp.Or(err, errors.New(cmp.Or(cause, fmt.Sprint(failure))))
			glfw.Terminate()
		}
	}()

	glfw.InitHint(glfw.CocoaChdirResources, glfw.False) // relative paths must keep their meaning
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	glfw.DefaultWindowHints()
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.AlphaBits: 0, glfw.DepthBits: 0, glfw.StencilBits: 0,
		glfw.Visible: glfw.False, glfw.AutoIconify: glfw.False,
	} {
		glfw.WindowHint(hint, value)
	}
	glfw.WindowHintString(glfw.X11ClassName, "terrella")
	glfw.WindowHintString(glfw.X11InstanceName, "terrella")
	const side = 256 // until place knows the display's density
	return glfw.CreateWindow(side, side, title, nil, nil)
}

// measure asks for the sizes once for each change, since under X11 each question waits for the server.
func (w *Window) measure() {
	w.size, w.input.window = image.Pt(w.native.GetFramebufferSize()), image.Pt(w.native.GetSize())
	w.moveCursor(w.native.GetCursorPos())
	density, _ := w.native.GetContentScale()
	w.density = float64(density)
	if w.native.GetAttrib(glfw.Iconified) == glfw.True {
		w.size = image.Point{} // as Windows reports it
	}
}

// Size is that of the framebuffer. It is zero while the window is minimised.
func (w *Window) Size() image.Point { return w.size }

// Density is how much larger than on an ordinary display text should be drawn.
func (w *Window) Density() float64 { return w.density }

// SetTitle changes the title.
func (w *Window) SetTitle(title string) { w.native.SetTitle(title) }

// Wait hands the pending events to Options.Handle. If there are none, it first sleeps for up to timeout.
func (w *Window) Wait(timeout time.Duration) {
	switch timeout {
	case 0:
		glfw.PollEvents()
	case Forever:
		glfw.WaitEvents()
	default:
		glfw.WaitEventsTimeout(timeout.Seconds())
	}
}

// Wake ends a Wait. It may be called from any goroutine, also after Close.
func (w *Window) Wake() {
	w.closing.Lock()
	defer w.closing.Unlock()
	if w.native != nil {
		glfw.PostEmptyEvent()
	}
}

// Close destroys the window and all that its context holds.
func (w *Window) Close() {
	w.closing.Lock()
	defer w.closing.Unlock()
	w.native.Destroy()
	w.native = nil
	glfw.Terminate()
}
