//go:build cgo

package gpu

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"testing"

	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/shaders"
)

func TestOnlyALongJobOnHardwareRaces(t *testing.T) {
	s := noisyGlobe(64, 32)
	want := render(t, open(t, Fragment), s)
	for _, c := range []struct {
		software         bool
		frames, programs int
	}{{true, 1e7, 0}, {false, 1, 0}, {false, 1e7, 2}} {
		r := open(t, Compute)
		r.painter.device.Software, r.painter.path = c.software, Fragment
		if err := r.do(func() error { return r.painter.choosePath(Fastest) }); err != nil {
			t.Fatal(err)
		}
		if err := r.Tune(s, c.frames); err != nil || len(r.painter.programs) != c.programs {
			t.Errorf("%+v: %d shaders were compiled (%v)", c, len(r.painter.programs), err)
		}
		if !bytes.Equal(render(t, r, s), want) {
			t.Errorf("%+v: %v draws another picture", c, r.painter.path)
		}
	}
}

// It runs again in another process, since Mesa reads the variable once.
func TestADriverThatRefuses43StillDraws(t *testing.T) {
	const variable = "MESA_GL_VERSION_OVERRIDE"
	if os.Getenv(variable) == "" {
		t.Setenv(variable, "3.3")
		if log, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, log)
		}
		return
	}
	render(t, open(t, Fragment), noisyGlobe(64, 32))
	if _, err := New(Options{Path: Compute}); !errors.Is(err, ErrNoCompute) {
		t.Errorf("asking for the compute shader gives %v", err)
	}
}

func TestWinner(t *testing.T) {
	for _, c := range []struct {
		name             string
		jobLaps, compute float64 // a lap of Fragment takes 1, and compiling 100
		failure          error
		want             Path
	}{
		{"much faster", 1000, 0.1, nil, Compute},
		{"a little faster", 1000, 0.9, nil, Fragment},
		{"too short to compile twice", 150, 0.1, nil, Fragment},
		{"failing", 1000, 0.1, scene.ErrUnavailable, Fragment},
	} {
		compiling := map[Path]float64{Fragment: 100, Compute: 100}
		got, err := winner(c.jobLaps, func(path Path) (float64, error) {
			defer delete(compiling, path)
			if path == Compute {
				return compiling[path] + c.compute, c.failure
			}
			return compiling[path] + 1, nil
		})
		if got != c.want || err != nil {
			t.Errorf("%s: got %v, %v", c.name, got, err)
		}
	}
}

func TestWhatSettlesThePathWithoutARace(t *testing.T) {
	for _, c := range []struct {
		variable string
		options  Options
		want     Path
	}{
		{"", Options{}, Fastest},
		{"", Options{Shaders: shaders.Builtin()}, Fragment},
		{"compute", Options{Shaders: shaders.Builtin()}, Compute},
		{"fragment", Options{}, Fragment},
		{"fragment", Options{Path: Compute}, Compute},
	} {
		t.Setenv(PathVariable, c.variable)
		if got, err := c.options.path(); got != c.want || err != nil {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
	t.Setenv(PathVariable, "vertex")
	if _, err := New(Options{}); err == nil {
		t.Error("an unknown path: no error")
	}
}
