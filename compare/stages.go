package compare

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/terrella/terrella/scene"
)

// Divergence is the first stage at which a renderer leaves the reference.
type Divergence struct {
	At Point `json:"at"`
	Reading

	undrawn bool // shaders drew the picture, and left this pixel empty
}

func (d *Divergence) String() string {
	text := fmt.Sprintf("first stage to diverge: %v, at pixel %d,%d", d.Stage, d.At.X, d.At.Y)
	if !d.Diverges && d.undrawn {
		return text + "; its numbers are right but the pixel is empty, so check that the hull in vertex.glsl reaches it"
	}
	if !d.Diverges {
		return text + "; its numbers are right, so look at how they become 8-bit pixels"
	}
	return fmt.Sprintf("%s (%s)\n  got   %v\n  want  %v\n  bound %.2v", text, strings.Join(d.Names, ", "), d.Got, d.Want, d.Bound)
}

// Reading is one stage's numbers at one pixel, beside the reference's.
type Reading struct {
	Stage    scene.Stage `json:"stage"`
	Names    []string    `json:"names"`
	Got      Numbers     `json:"got"`
	Want     Numbers     `json:"want"`
	Error    Numbers     `json:"error"`
	Bound    Numbers     `json:"bound"` // the error that float32 accounts for
	Diverges bool        `json:"diverges"`
}

// Exceeds reports whether number i is out of bounds, or NaN.
func (r Reading) Exceeds(i int) bool { return !(r.Error[i] <= r.Bound[i]) }

// Probe reads every stage at one pixel, first to last.
func Probe(r scene.Renderer, s *scene.Scene, pixel image.Point) (readings []Reading, err error) {
	for _, stage := range scene.Stages() {
		reading, err := read(r, s, stage, pixel)
		if err != nil {
			return nil, err
		}
		readings = append(readings, reading)
	}
	return readings, nil
}

// firstDivergence asks each stage in turn about the suspect pixels. If all are sound, the fault is in the last step.
func firstDivergence(r scene.Renderer, s *scene.Scene, suspects []image.Point) (*Divergence, error) {
	for _, stage := range scene.Stages() {
		for _, pixel := range suspects {
			if reading, err := read(r, s, stage, pixel); err != nil || reading.Diverges {
				return &Divergence{At: Point(pixel), Reading: reading}, err
			}
		}
	}
	pixel := append(suspects, image.Point{})[0]
	reading, err := read(r, s, scene.StageColour, pixel)
	return &Divergence{At: Point(pixel), Reading: reading}, err
}

func read(r scene.Renderer, s *scene.Scene, stage scene.Stage, pixel image.Point) (Reading, error) {
	plane, err := trace(r, s, stage, image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
	if err != nil {
		return Reading{}, err
	}
	f, err := traced(s, stage)
	if err != nil {
		return Reading{}, err
	}
	return judgeStage(f, pixel, plane.Pix[0]), nil
}

func runsBefore(a, b scene.Stage) bool {
	order := scene.Stages()
	return slices.Index(order, a) < slices.Index(order, b)
}

// Numbers are a stage's values, without those that it leaves unused.
type Numbers []float64

// Format prints the numbers with spaces between them, to 7 digits unless told otherwise.
func (n Numbers) Format(state fmt.State, _ rune) {
	digits, given := state.Precision()
	if !given {
		digits = 7
	}
	texts := make([]string, len(n))
	for i, x := range n {
		texts[i] = fmt.Sprintf("%.*g", digits, x+0) // adding 0 turns −0 into 0
	}
	fmt.Fprint(state, strings.Join(texts, " "))
}

// MarshalJSON writes null for NaN and infinity, which JSON lacks.
func (n Numbers) MarshalJSON() ([]byte, error) {
	finite := make([]*float64, len(n))
	for i, x := range n {
		if !math.IsNaN(x) && !math.IsInf(x, 0) {
			finite[i] = &x
		}
	}
	return json.Marshal(finite)
}
