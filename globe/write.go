package globe

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"sync"

	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/gpu"
	"github.com/terrella/terrella/marks"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/shaders"
)

// An Output says where a picture goes, and what draws it. Set Path or To.
type Output struct {
	Path   string         // a file, a pattern such as f%04d.png, or "-" for To or standard output
	To     io.Writer      // gets the picture where there is no Path
	Format picture.Format // zero: by Path's extension, or PNG for To
	Page   bool           // write a web page, as a Path that ends in .html does

	First, End int // write only frames First to End-1, which keep their numbers; an End of 0 is the last

	Backend Backend
	Threads int          // of the CPU; 0 is all
	Device  *int         // an index into gpu.Devices, which implies GPU; nil is the best
	Shaders *shaders.Set // your own GLSL, which implies GPU

	Inputs   []string    // files that no output may replace, beside the description's own
	Progress io.Writer   // a terminal for the progress bar, or nil
	Warn     func(error) // is told what does not stop the job, such as the labels that had no room; it may be nil

	started opener // the gpu back end, while the driver loads
}

// Write draws the description. Each file appears whole or not at all. What can be refused without reading a map is refused first.
//
// The defaults of Frames, FPS and Background follow from the format: a GIF or a video is one turn of the globe in 120 frames.
func (d *Description) Write(ctx context.Context, out Output) error {
	if err := d.Check(); err != nil {
		return err
	}
	if out.isPage() {
		return d.writePage(ctx, &out)
	}
	palette, err := d.palette()
	var job picture.Job
	if err == nil { // the length of the run may depend on the maps
		job, err = d.job(&out, palette, min(max(out.End, 1), maxFrames), 1)
	}
	if err != nil {
		return d.explain(err)
	}
	defer out.startDriver()()
	settled := *d
	settled.isStill = job.Frames == 1 && job.Format != picture.RGBA && !numbering.MatchString(job.Path)
	film, err := settled.Open(ctx)
	if err != nil {
		return err
	}
	defer film.closeAll()
	for _, note := range film.Notes {
		out.warn(note)
	}
	return d.explain(film.write(ctx, &out, palette))
}

// Write is the description's Write, for maps that are drawn many times and read once.
func (f *Film) Write(ctx context.Context, out Output) error {
	if out.isPage() {
		return f.description.explain(f.writePage(ctx, &out))
	}
	palette, err := f.description.palette()
	if err == nil {
		err = f.write(ctx, &out, palette)
	}
	return f.description.explain(err)
}

func (o *Output) warn(remark error) {
	if o.Warn != nil {
		o.Warn(remark)
	}
}

func (f *Film) write(ctx context.Context, out *Output, palette picture.Palette) error {
	job, run, err := f.plan(out, palette)
	if err != nil {
		return err
	}
	renderer, err := out.openRenderer(workload{
		Scene: run.SceneOf(job.First), Frames: job.End - job.First,
		IsSpin: f.keepsItsView(run, job.First), IsPart: f.description.isPart(out), Warn: out.warn,
	})
	if err != nil {
		return err
	}
	defer renderer.Close()
	for _, remark := range f.EmptyChannels(out.Shaders) {
		out.warn(remark)
	}
	reading, begun, stop := &scene.Reading{Context: ctx}, func(int) {}, func() {}
	if out.Shaders == nil || !out.Shaders.IsShadertoy() {
		reading, begun, stop = readAhead(ctx, job, run.SceneOf)
	}
	defer stop()
	_, onCPU := renderer.(*cpu.Renderer)
	drawsAtOnce := func(frame int) bool { return onCPU && !f.keepsItsView(run, frame) } // waiting would only take memory
	draw := picture.Start(func(frame int, dst *image.NRGBA) (finish func() error, err error) {
		s := run.SceneOf(frame)
		s.Reading = reading
		begun(frame)
		if err := f.playOnce(s, frame, job.Frames); err != nil {
			return nil, err
		}
		if device, ok := renderer.(*gpu.Renderer); ok {
			device.SetPlayback(gpu.Playback{Seconds: float64(frame) / job.FPS, Step: 1 / job.FPS, Frame: frame})
		}
		if f.description.cutsHalo(s) {
			return nil, renderWithoutHalo(renderer, dst, s)
		}
		if drawsAtOnce(frame) {
			return nil, renderer.Render(dst, s)
		}
		return start(renderer, dst, s)
	})
	dropped := func() []string { return nil }
	if f.painter != nil {
		draw, dropped = withMarks(draw, f.painter.Play(run), out.Threads, drawsAtOnce)
	}
	if err := picture.WriteAhead(ctx, job, draw); err != nil {
		return inKeys(err)
	}
	out.warnOfLosses(dropped(), job.Leftovers())
	return nil
}

// keepsItsView reports whether a frame differs from one beside it by no more than a spin or its light, and has no sky.
func (f *Film) keepsItsView(run marks.Run, frame int) bool {
	if frames, _ := f.pace(false); frames > 1 { // each would hold its own maps
		return false
	}
	s := run.SceneOf(frame)
	view := s.Placement()
	return !s.ShowsSky() && slices.ContainsFunc([]int{frame - 1, frame + 1}, func(beside int) bool {
		if beside < 0 || beside >= run.Frames {
			return false
		}
		other := run.SceneOf(beside).Placement()
		other.Lon = view.Lon
		return other == view
	})
}

// withMarks lays a frame's out while its body is drawn, if that is done at once, unless there is to be one thread.
func withMarks(body picture.Start, played *marks.Animation, threads int, drawsAtOnce func(frame int) bool) (both picture.Start, dropped func() []string) {
	played.Threads = threads
	both = func(frame int, dst *image.NRGBA) (finish func() error, err error) {
		var layingOut sync.WaitGroup
		defer layingOut.Wait()
		if threads != 1 && drawsAtOnce(frame) {
			layingOut.Go(func() { played.Prepare(frame) })
		}
		return body(frame, dst)
	}
	return both.Then(func(frame int, dst *image.NRGBA) { played.Draw(dst, frame) }), played.Dropped
}

// plan settles the job, and its frames.
func (f *Film) plan(out *Output, palette picture.Palette) (job picture.Job, run marks.Run, err error) {
	d, still := &f.description, f.Still()
	frames, fps := f.pace(false)
	if job, err = d.job(out, palette, frames, fps); err == nil && job.Plays() && f.series != nil {
		frames, fps = f.pace(true)
		job, err = d.job(out, palette, frames, cmp.Or(fps, job.Format.DefaultFPS()))
	}
	if err != nil {
		return job, run, err
	}
	if d.Background == "" && job.Opaque {
		still.Background = color.NRGBA{A: 255}
	}
	still.Background = nearest(palette.Colours, still.Background)
	if run, err = f.animate(still, job.Frames, job.FPS); err != nil {
		return job, run, err
	}
	if d.FPS != nil && !job.Plays() && !d.isTimed() && out.Shaders == nil { // it also sets the clock of the user's GLSL
		return job, run, refuse("--fps means nothing for stills or raw pixels, which store no rate; write a GIF, an APNG or a video, or drop it")
	}
	job.Whole = run.SceneOf(0).Bounds()
	job.Area, err = d.area(job.Whole)
	return job, run, cmp.Or(err, inKeys(job.Check()), d.checkCuesEndBy(cmp.Or(d.length(), elapsedAt(job.Frames, job.FPS))))
}

func (o *Output) warnOfLosses(labels, stills []string) {
	if labels != nil {
		o.warn(new(Description).explain(refuse("there is no room for %d of the labels: %s; a lower --mark-size or a closer view shows more",
			len(labels), firstFew("%.60q", labels))))
	}
	if len(stills) > 0 {
		names := fmt.Sprintf("%q", stills[0])
		if len(stills) > 1 {
			names = fmt.Sprintf("%d files, %s to %q", len(stills), names, stills[len(stills)-1])
		}
		o.warn(fmt.Errorf("left over from a longer run: %s; delete or move what is left before you join the frames", names))
	}
}
