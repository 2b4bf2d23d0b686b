package compare

import (
	"image"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/terrella/terrella/scene"
)

// evidence is a sample of a failed picture, by which guesses are judged in the same time whatever its size.
type evidence struct {
	picture *image.NRGBA
	body    *geography
	wrong   []image.Point // more than a level off
	covered []image.Point // right or wrong
}

const sampleSize = 4096

var filters = []scene.Filter{scene.Bilinear, scene.Sharp, scene.Nearest}

func gather(r *Result, body *geography) *evidence {
	return &evidence{
		picture: r.Got, body: body,
		wrong: spread(pixels(r.Got.Rect), func(at image.Point) bool {
			return levelsAt(r.Got, at).distance(levelsAt(r.Want, at)) > usualError
		}),
		covered: spread(pixels(r.Got.Rect), func(at image.Point) bool { return body.regionOf(at) != Outside }),
	}
}

// spread draws a sample from the pixels that suit, each as likely as the next, and the same one every time.
func spread(all iter.Seq[image.Point], suits func(image.Point) bool) (sample []image.Point) {
	dice, seen := rand.New(rand.NewPCG(1, 1)), 0
	for at := range all {
		if !suits(at) {
			continue
		}
		if seen++; seen <= sampleSize {
			sample = append(sample, at)
		} else if i := dice.IntN(seen); i < sampleSize {
			sample[i] = at
		}
	}
	return sample
}

func thinned(sample []image.Point, count int) []image.Point {
	few := make([]image.Point, min(count, len(sample)))
	for i := range few {
		few[i] = sample[i*len(sample)/len(few)]
	}
	return few
}

// misfit adds up the errors beyond an allowance.
func (e *evidence) misfit(paint painter, sample []image.Point, allowance float64) (sum float64) {
	for _, at := range sample {
		sum += max(levelsAt(e.picture, at).distance(paint(at))-allowance, 0)
	}
	return sum
}

// closest returns the guess that leaves the least error under the filter that suits it best.
func (e *evidence) closest(guesses []guess) (best guess, least float64) {
	const clearly = 0.95 // a later guess must do better than rounding could make it
	least = math.Inf(1)
	sample := slices.Concat(e.wrong, e.covered)
	for _, g := range guesses {
		for _, filter := range append([]scene.Filter{g.scene.Filter}, filters...) {
			if misfit := e.misfit(g.painter(filter), sample, usualError); misfit < clearly*least {
				best, least = g, misfit
			}
		}
	}
	return best, least
}
