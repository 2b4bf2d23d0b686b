package compare

import (
	"image"
	"image/color"
	"slices"
)

// Band is a range of errors, and its colour in a heat map.
type Band struct {
	UpTo   float64 // levels; the band starts above the last one's
	Colour color.NRGBA
	Pixels int
}

// bands are cool within the standard rule's limit, and hot beyond it.
var bands = []Band{
	{UpTo: 0, Colour: color.NRGBA{R: 48, G: 48, B: 48, A: 255}},
	{UpTo: usualError, Colour: color.NRGBA{R: 36, G: 72, B: 150, A: 255}},
	{UpTo: maxError, Colour: color.NRGBA{R: 40, G: 170, B: 200, A: 255}},
	{UpTo: 4, Colour: color.NRGBA{R: 200, G: 30, B: 50, A: 255}},
	{UpTo: 16, Colour: color.NRGBA{R: 250, G: 120, B: 20, A: 255}},
	{UpTo: 64, Colour: color.NRGBA{R: 255, G: 220, B: 50, A: 255}},
	{UpTo: 255, Colour: color.NRGBA{R: 255, G: 255, B: 255, A: 255}},
}

func bandOf(distance float64) int {
	return slices.IndexFunc(bands, func(b Band) bool { return distance <= b.UpTo })
}

// Histogram counts the covered pixels by their error.
func (r *Result) Histogram() []Band {
	counted := slices.Clone(bands)
	for _, distance := range r.errors() {
		counted[bandOf(distance)].Pixels++
	}
	return counted
}

// HeatMap gives each covered pixel the colour of its band in the Histogram, on black.
func (r *Result) HeatMap() *image.NRGBA {
	heat := image.NewNRGBA(r.Got.Rect)
	for i := 3; i < len(heat.Pix); i += 4 {
		heat.Pix[i] = 255
	}
	for at, distance := range r.errors() {
		heat.SetNRGBA(at.X, at.Y, bands[bandOf(distance)].Colour)
	}
	return heat
}
