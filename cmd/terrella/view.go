package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/terrella/terrella/cmd/terrella/internal/backend"
	"github.com/terrella/terrella/cmd/terrella/internal/sceneflags"
	"github.com/terrella/terrella/cmd/terrella/internal/viewer"
)

type viewCommand struct {
	Scene sceneflags.Flags `embed:""`
	Marks sceneflags.Marks `embed:"" group:"Marks"`

	Fullscreen bool    `group:"Window" help:"Start in full screen."`
	Kiosk      bool    `group:"Window" help:"For the public: full screen, no overlay, a limited zoom, and back to the start after a minute's rest."`
	Rate       float64 `group:"Window" placeholder:"DEG_PER_S" help:"Start spinning at this rate."`
	NoVsync    bool    `group:"Window" help:"Draw as fast as possible, not in step with the display."`

	Backend backend.Kind `group:"Back end" predictor:"backend" placeholder:"NAME" help:"What draws first: auto (the default), gpu, cpu or reference."`
	Threads *int         `group:"Back end" placeholder:"N" help:"CPU threads (default all)."`
	Device  *int         `hidden:""` // only to say why not

	GLSL backend.GLSL `embed:""`
}

func (*viewCommand) Help() string {
	return `Drag to turn, scroll to zoom, middle-drag to tilt, right-drag to move the light, and press h for the keys.
Your own GLSL is reloaded whenever you save it.

Examples:

	terrella view
	terrella view --at Rome --altitude 800 --tilt 50
	terrella view --time now --altitude 15000 --rate 3 --kiosk
	terrella view wall.jpg --shape relief`
}

func (c *viewCommand) Run(stdout *results) (err error) {
	options := viewer.Options{
		Flags: &c.Scene, Marks: &c.Marks, Backend: c.Backend, Backends: backend.Flags{Threads: c.Threads, GLSL: c.GLSL},
		Fullscreen: c.Fullscreen, Kiosk: c.Kiosk, NoVsync: c.NoVsync, Rate: c.Rate, Stdout: stdout, Stderr: os.Stderr, Exit: exit,
	}
	if err := cmp.Or(c.check(), c.Marks.Check(&c.Scene), options.Backends.Check(c.Backend)); err != nil {
		return err
	}
	if options.Scene, err = c.Scene.Scene(); err != nil {
		return err
	}
	c.GLSL.WarnOfEmptyChannels(os.Stderr, options.Scene)
	if options.Painter, err = openMarks(&c.Marks, &c.Scene, options.Scene); err != nil {
		return err
	}
	return interruptible(func(ctx context.Context) error { return viewer.Run(ctx, options) })
}

func (c *viewCommand) check() error {
	const maxRate = 36000 // a hundred turns a second
	switch {
	case !(math.Abs(c.Rate) <= maxRate):
		return fmt.Errorf("--rate is %g, outside ±%d degrees a second", c.Rate, maxRate)
	case c.Device != nil:
		return errors.New("--device is not for a window, which draws on the device of its display; drop it")
	}
	return nil
}
