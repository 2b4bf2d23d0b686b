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
	mixed   []image.Point // fewer, half of each, since a guess must mend the one and not spoil the other
}

const sampleSize = 4096

func gather(r *Result, body *geography) *evidence {
	e := &evidence{
		picture: r.Got, body: body,
		wrong: spread(pixels(r.Got.Rect), func(at image.Point) bool {
			return levelsAt(r.Got, at).distance(r.wanted(at)) > usualError
		}),
		covered: spread(pixels(r.Got.Rect), func(at image.Point) bool { return !body.isOutside(at) }),
	}
	e.mixed = slices.Concat(thinned(e.wrong, 512), thinned(e.covered, 512))
	return e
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

// misfit adds up the errors beyond an allowance. It gives up once they reach enough.
func (e *evidence) misfit(paint painter, sample []image.Point, allowance, enough float64) (sum float64) {
	for _, at := range sample {
		if sum += max(levelsAt(e.picture, at).distance(paint(at))-allowance, 0); sum >= enough {
			break
		}
	}
	return sum
}

// fit is a guess, with the filter that suits it best and the error that it leaves.
type fit struct {
	guess
	filter scene.Filter
	misfit float64
}

func (e *evidence) closest(guesses ...guess) fit {
	const clearly = 0.95 // a later guess must do better than rounding could make it
	best := fit{misfit: math.Inf(1)}
	for _, g := range guesses {
		for i, filter := range []scene.Filter{g.scene.Filter, scene.Bilinear, scene.Sharp, scene.Nearest} {
			if i > 0 && filter == g.scene.Filter {
				continue
			}
			toBeat := clearly * best.misfit
			if misfit := e.misfit(g.painter(filter), e.mixed, usualError, toBeat); misfit < toBeat {
				best = fit{g, filter, misfit}
			}
		}
	}
	return best
}
