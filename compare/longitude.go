package compare

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/terrella/terrella/scene"
)

// bestTurn turns the guess's maps about the axis until they match best. It tries a step for every column on a few
// pixels, since a detailed map matches nowhere else, and then closes in with all of them.
func (e *evidence) bestTurn(g guess) guess {
	const (
		fewPixels = 96
		maxSteps  = 8192
		finest    = 1e-4 // degrees
	)
	var best float64
	search := func(sample []image.Point, step float64, eachWay int) {
		from, least := best, math.Inf(1)
		for i := -eachWay; i <= eachWay; i++ {
			angle := from + float64(i)*step
			if misfit := e.misfit(g.turned(angle).painter(g.scene.Filter), sample, 0); misfit < least {
				best, least = angle, misfit
			}
		}
	}
	steps := min(max(2*g.scene.Map.Size().X, 360), maxSteps)
	step := 360 / float64(steps)
	search(thinned(e.wrong, fewPixels), step, steps/2)
	for sample := thinned(slices.Concat(e.wrong, e.covered), 1024); step > finest; step /= 2 {
		search(sample, step/2, 2)
	}

	// Digits that move the map by less than a fiftieth of a pixel are noise.
	placed := g.scene.Placement()
	digits := math.Pow(10, math.Ceil(math.Log10(max(placed.Radius, float64(placed.Size.X)/6)*math.Pi/180*25)))
	best = math.Remainder(math.Round(best*digits)/digits, 360)
	if best == -180 {
		best = 180
	}
	g = g.turned(best)
	g.Longitude = best
	g.Advice = fmt.Sprintf("The picture faces %.6g° %s of where it should. %s", math.Abs(best), eastOrWest(best), g.Advice)
	return g
}

// turned faces further east, with the light where it was on screen.
func (g guess) turned(degrees float64) guess {
	g.scene.Lon += degrees
	if sun, ok := g.scene.Light.(scene.Sun); ok {
		g.scene.Light = scene.Sun{Lat: sun.Lat, Lon: sun.Lon + degrees}
	}
	return g
}

func eastOrWest(degrees float64) string {
	if degrees < 0 {
		return "west"
	}
	return "east"
}
