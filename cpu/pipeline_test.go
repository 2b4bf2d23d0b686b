package cpu

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/scene"
)

// reused keeps the windows and the summits from one load to the next.
var reused kept

func loaded(t *testing.T, s *scene.Scene, traced bool) (names []string) {
	f, err := frame.Prepare(s)
	if err != nil {
		t.Fatal(err)
	}
	f.Traced = traced
	var p pipeline
	p.load(&f, &reused) // which panics if a row is read and never written
	for _, s := range p.steps {
		names = append(names, stageInfos[s.stage].name)
	}
	return names
}

// Each scene of the suite loses its features in every combination, under every filter and for every stage.
func TestEveryVariantWritesWhatItReads(t *testing.T) {
	if testing.Short() {
		t.Skip("this is the same on every processor")
	}
	tried := map[frame.Variant]bool{}
	for _, c := range suite.Named() {
		f, _ := frame.Prepare(c.Scene)
		if tried[f.Variant] {
			continue
		}
		tried[f.Variant] = true
		for kept := range 1 << 5 {
			if slices.Contains(f.Windowed[:], true) && kept != 1<<5-1 { // its tiles are slow to copy so often
				continue
			}
			s := *c.Scene
			for i, layer := range []**scene.Map{&s.Height, &s.Water, &s.Clouds, &s.Night} {
				if kept>>i&1 == 0 {
					*layer = nil
				}
			}
			s.Atmosphere *= float64(kept >> 4)
			for s.Filter = range scene.Nearest + 1 {
				for _, s.Show = range scene.Stages() {
					if len(loaded(t, &s, false)) < len(loaded(t, &s, true)) {
						t.Errorf("%s: the numbers of %v take more steps than its picture", c.Name, s.Show)
					}
				}
			}
		}
	}
}

func TestEveryFeatureHasItsRowsOnEveryShape(t *testing.T) {
	for _, c := range suite.Named() {
		s := *c.Scene
		for s.Shape = range scene.Sprite + 1 {
			if s.Validate() == nil && len(loaded(t, &s, false)) == 0 {
				t.Errorf("%s as a %v takes no steps", c.Name, s.Shape)
			}
		}
	}
}

func TestARowThatNoStageWritesIsAnError(t *testing.T) {
	var p pipeline
	p.discAt()
	p.sphereFrame()
	if err := p.keepOnlyFor(1 << eastRows); err == nil || !strings.Contains(err.Error(), "sphereFrame reads the rows of cosLat") {
		t.Errorf("without sphereUV: %v", err)
	}

	p = pipeline{}
	byDefault(&p, waterRows)
	p.discAt()
	p.waterAt(coverageRows)
	if err := p.keepOnlyFor(1 << landRows); err == nil || !strings.Contains(err.Error(), "rows of water") {
		t.Errorf("with a default that a stage overwrites: %v", err)
	}
}

func TestOnlyWhatIsNeededRuns(t *testing.T) {
	square := func(side int) *scene.Map { return scene.NewMap(image.NewGray(image.Rect(0, 0, side, side))) }
	s := scene.New(scene.Sphere, square(4))
	s.Filter = scene.Bilinear
	if slices.Contains(loaded(t, s, false), "sphereFrame") {
		t.Error("a smooth, bilinear globe works out tangents")
	}

	plans := func() int {
		return len(slices.DeleteFunc(loaded(t, s, false), func(name string) bool { return name != "planBilinearWraps" }))
	}
	if s.Height = square(4); plans() != 1 || !slices.Contains(loaded(t, s, false), "sphereFrame") {
		t.Errorf("with heights of the map's size: %v", loaded(t, s, false))
	}
	if s.Height = square(2); plans() != 2 {
		t.Errorf("with heights of another size: %v", loaded(t, s, false))
	}
}

// The water's windows must follow the day's, though the day has had its own for longer.
func TestEarthsDayAndWaterShareAPlanFromNearBy(t *testing.T) {
	s := scene.Earth(scene.Sphere)
	s.Size, s.Clouds, s.Height, s.Night = image.Pt(300, 200), nil, nil, nil
	for i, radius := range []float64{540, 1000, 2000} {
		s.Radius, s.Lon = radius, 10*float64(i)
		plans := slices.DeleteFunc(loaded(t, s, false), func(name string) bool { return !strings.HasPrefix(name, "plan") })
		if want := max(2-i, 1); len(plans) != want {
			t.Errorf("at a radius of %g, there are %v, want %d", radius, plans, want)
		}
	}
}

func TestASpinRepeatsOnlyWhatReadsItsMaps(t *testing.T) {
	r, _ := New(Options{})
	s := scene.Earth(scene.Sphere)
	s.Size = image.Pt(64, 64)
	var finish func() error
	for frame := range maxSeries + 1 {
		finish, _ = r.Start(image.NewNRGBA(s.Bounds()), s.Spun(float64(frame)))
	}
	if err := finish(); err != nil || len(r.waiting) != 1 {
		t.Fatalf("%d frames were left waiting: %v", len(r.waiting), err)
	}
	var repeated string
	for _, i := range r.series.repeated {
		repeated += loaded(t, s, false)[i] + " "
	}
	if found := regexp.MustCompile(`disc|sphere|measure|[sS]un|glint|airAt`).FindString(repeated); found != "" || !strings.Contains(repeated, "readColour") {
		t.Errorf("every frame takes %s", repeated)
	}
}
