package compare

import (
	"fmt"
	"math"

	"github.com/terrella/terrella/scene"
)

// bestTurn turns the guess's maps about the axis until they match best. It tries two steps for every column on a
// few pixels, since a detailed map matches nowhere else, and then closes in with more pixels.
func (e *evidence) bestTurn(g guess) guess {
	const (
		maxSteps = 8192
		finest   = 1e-3 // degrees
	)
	best, least, filter, sample := 0.0, math.Inf(1), scene.Bilinear, thinned(e.mixed, 64)
	try := func(angle, toBeat float64) bool {
		misfit := e.misfit(g.turned(angle).painter(filter), sample, 0, toBeat)
		if misfit < toBeat {
			best, least = angle, misfit
		}
		return misfit < toBeat
	}
	step := 360 / float64(min(max(2*g.scene.Map.Size().X, 360), maxSteps))
	for angle := 0.0; angle < 360; angle += step {
		try(angle, least)
	}

	filter, sample = e.closest(g.turned(best)).filter, thinned(e.mixed, 256)
	for try(best, math.Inf(1)); step > finest; step /= 2 {
		from := best
		try(from-step, least)
		try(from+step, least)
	}
	slack := 1.05*least + 0.02*float64(len(sample))         // a few pixels may round the other way
	for _, perDegree := range []float64{1, 10, 100, 1000} { // the roundest angle that does about as well
		if try(math.Round(math.Remainder(best, 360)*perDegree)/perDegree, slack) {
			break
		}
	}
	best = math.Remainder(best, 360)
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
