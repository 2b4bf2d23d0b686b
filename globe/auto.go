package globe

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/terrella/terrella/compare"
	"github.com/terrella/terrella/gpu"
	"github.com/terrella/terrella/scene"
)

// workload is how much there is to draw.
type workload struct {
	Scene  *scene.Scene // the first frame
	Frames int
	IsSpin bool // or keeps its view in another way, so that the CPU draws its frames together
	IsPart bool // of a split job, whose parts must all draw alike: no clock may choose anything for it

	Warn func(error) // is told why auto turns from a GPU to the CPU; it may be nil
}

// shortJob is the most drawing for which auto does not even load OpenGL. A driver's start-up cannot be measured
// without being paid for.
const shortJob = time.Second

// fewPixels is a job too small to time: its sample would mostly measure the decoding of tiles, which a GPU needs too.
const fewPixels = 7680 * 4320

// AutoRule says in words what the back end Auto takes.
var AutoRule = fmt.Sprintf("the CPU for a job that needs less than %v of drawing or is no larger than one 8K frame, and otherwise "+
	"whichever draws a sample of it faster; never a software OpenGL driver, or a GPU whose picture differs from the reference's", shortJob)

func (o *Output) auto(job workload) (scene.Renderer, error) {
	onCPU, err := o.openCPU()
	if err != nil || job.IsPart || job.pixels() <= fewPixels {
		return onCPU, err
	}
	// One pixel builds the pyramids, so that no sample pays for them.
	if onCPU.Render(image.NewNRGBA(image.Rect(0, 0, 1, 1)), job.Scene) != nil {
		return onCPU, nil //nolint:nilerr // the first frame will report it
	}
	return choose(job, onCPU, o.openGPU), nil
}

// choose times the job's own scene.
func choose(job workload, onCPU scene.Renderer, open opener) scene.Renderer {
	cpuTime, err := job.estimate(onCPU, shortJob)
	if err != nil || cpuTime <= shortJob {
		return onCPU
	}
	onGPU, err := open()
	if err != nil {
		return onCPU
	}
	wins, err := job.audition(onGPU, cpuTime)
	if wins {
		return &understudied{Renderer: onCPU, gpu: onGPU, warn: job.warn}
	}
	if err != nil {
		job.warn(onGPU, err)
	}
	_ = onGPU.Close()
	return onCPU
}

func (j workload) pixels() float64 {
	size := j.Scene.Bounds().Size()
	return float64(j.Frames) * float64(size.X) * float64(size.Y)
}

// audition reports whether a GPU draws the job rightly, and in less than the CPU's time.
func (j workload) audition(onGPU scene.Renderer, cpuTime time.Duration) (wins bool, err error) {
	if onGPU.Device().Software {
		return false, nil
	}
	if err = j.tune(onGPU); err == nil {
		err = compare.SpotCheck(onGPU.Render, j.Scene)
	}
	if err != nil {
		return false, err
	}
	gpuTime, err := j.estimate(onGPU, cpuTime)
	return err == nil && gpuTime < cpuTime, err
}

// tune picks the kind of shader that suits the job.
func (j workload) tune(r scene.Renderer) error {
	if device, ok := r.(*gpu.Renderer); ok && j.Scene != nil && !j.IsPart {
		return device.Tune(j.Scene, j.Frames)
	}
	return nil
}

func (j workload) warn(onGPU scene.Renderer, cause error) {
	if j.Warn != nil {
		j.Warn(fmt.Errorf("drawing on the CPU, since the GPU (%v) failed: %w", onGPU.Device(), cause))
	}
}

// estimate draws the job's sample into memory, and scales the time up to the whole job. A band that is too slow for the
// time to beat gets a second try at once, since the first may have read tiles or compiled shaders.
func (j workload) estimate(r scene.Renderer, toBeat time.Duration) (time.Duration, error) {
	bands, pictures := j.sample(), make([]*image.NRGBA, j.together())
	for i := range pictures {
		pictures[i] = image.NewNRGBA(bands[0])
	}
	const longest = 1 << 62 // nanoseconds
	samples := float64(j.Frames) * float64(j.Scene.Bounds().Dy()) / float64(bands[0].Dy()*len(pictures))
	mean := 0.0
	for _, band := range bands {
		least := float64(longest)
		for try := 0; try < 2 && least >= float64(toBeat); try++ {
			began := time.Now()
			if err := j.drawSpin(r, pictures, band); err != nil {
				return 0, err
			}
			least = min(least, float64(time.Since(began))*samples)
		}
		mean += least / float64(len(bands))
	}
	return time.Duration(mean), nil
}

// together is how many frames the sample has of each band.
func (j workload) together() int {
	if j.IsSpin {
		return min(j.Frames, 4)
	}
	return 1
}

// drawSpin starts a band of a frame for each picture, and then finishes them.
func (j workload) drawSpin(r scene.Renderer, pictures []*image.NRGBA, band image.Rectangle) (err error) {
	var started []func() error
	for i := 0; i < len(pictures) && err == nil; i++ {
		var finish func() error
		pictures[i].Rect = band
		if finish, err = start(r, pictures[i], j.Scene.Spun(float64(i))); finish != nil {
			started = append(started, finish)
		}
	}
	for _, finish := range started {
		err = cmp.Or(err, finish())
	}
	return err
}

// sample is bands of rows, spread evenly over the frame, that make up a small share of the job.
func (j workload) sample() (bands []image.Rectangle) {
	const share, count, bandPixels = 0.005, 4, 1 << 20 // it may be drawn twice
	whole := j.Scene.Bounds()
	rows := int(share * float64(j.Frames/j.together()) * float64(whole.Dy()))
	if whole.Dy() < count || rows >= whole.Dy() && whole.Dx()*whole.Dy() <= bandPixels {
		return []image.Rectangle{whole}
	}
	rows = max(min(rows/count, whole.Dy()/count, bandPixels/whole.Dx()), 1)
	for i := range count {
		top := ((2*i+1)*whole.Dy()/count - rows) / 2
		bands = append(bands, image.Rect(0, top, whole.Dx(), top+rows))
	}
	return bands
}
