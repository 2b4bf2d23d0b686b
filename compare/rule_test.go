package compare

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/scene"
)

// greys is 100 pixels wide, and spans so many levels from 100 up.
func greys(height, span int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 100, height))
	for at := range pixels(picture.Rect) {
		level := uint8(100 + at.X%(span+1))
		picture.SetNRGBA(at.X, at.Y, color.NRGBA{R: level, G: level, B: level, A: 255})
	}
	return picture
}

func TestEachPartOfTheRuleHasItsEdge(t *testing.T) {
	for _, c := range []struct {
		name           string
		height, span   int
		count, by      int // so many pixels are so much greener
		tolerance      Tolerance
		reasonMentions string
	}{
		{"the same", 100, 50, 0, 0, Tolerance{}, ""},
		{"one pixel 2 off", 100, 50, 1, 2, Tolerance{}, ""},
		{"one pixel 3 off", 100, 50, 1, 3, Tolerance{}, "pixel 0,0 is 3 levels off"},
		{"0.1% over 1", 100, 50, 10, -2, Tolerance{}, ""},
		{"0.11% over 1", 100, 50, 11, -2, Tolerance{}, "0.11% of pixels"},
		{"a bias of 0.1", 100, 50, 1000, 1, Tolerance{}, ""},
		{"a bias of -0.11", 100, 50, 1100, -1, Tolerance{}, "mean error is -0.110"},
		{"a bias on 1000 pixels", 10, 50, 1000, 1, Tolerance{}, "mean error"},
		{"a bias on 900 pixels", 9, 50, 900, 1, Tolerance{}, ""},
		{"a bias on a flat colour", 100, 10, 10000, 1, Tolerance{}, ""},
		{"all within a tolerance", 100, 50, 10000, 5, Within(5), ""},
		{"one beyond a tolerance", 100, 50, 1, 1, Within(0), "the limit is 0"},
	} {
		got, want := greys(c.height, c.span), greys(c.height, c.span)
		for i := range c.count {
			got.Pix[4*i+1] += uint8(c.by)
		}
		d := must(Pictures(got, want, c.tolerance))(t)
		if d.Pass != (c.reasonMentions == "") || !strings.Contains(d.Reason, c.reasonMentions) {
			t.Errorf("%s: pass is %v because %q, want %q", c.name, d.Pass, d.Reason, c.reasonMentions)
		}
	}
}

func TestAlphaCountsAndColourUnderItIsWeighed(t *testing.T) {
	for _, c := range []struct {
		got, want color.NRGBA
		worst     float64
		covered   int
	}{
		{color.NRGBA{A: 200}, color.NRGBA{A: 210}, 10, 1},
		{color.NRGBA{R: 255}, color.NRGBA{G: 255}, 0, 0},
		{color.NRGBA{R: 255, A: 51}, color.NRGBA{R: 245, A: 51}, 2, 1},
		{color.NRGBA{}, color.NRGBA{A: 3}, 3, 1},
	} {
		got, want := image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewNRGBA(image.Rect(5, 5, 6, 6))
		got.SetNRGBA(0, 0, c.got)
		want.SetNRGBA(5, 5, c.want)
		if d := must(Pictures(got, want, Tolerance{}))(t); d.Worst != c.worst || d.Covered != c.covered {
			t.Errorf("%v against %v: worst %g on %d pixels, want %g on %d", c.got, c.want, d.Worst, d.Covered, c.worst, c.covered)
		}
	}
}

func TestEightBitRoundsAndKeepsFaintColours(t *testing.T) {
	deep := image.NewNRGBA64(image.Rect(3, 4, 4, 5))
	deep.SetNRGBA64(3, 4, color.NRGBA64{R: 0x00ff, G: 0xff00, B: 0x8080, A: 0x0101})
	if got, want := EightBit(deep).NRGBAAt(0, 0), (color.NRGBA{R: 1, G: 254, B: 128, A: 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyAnErrorOfPositionWithinTheLimitIsExcused(t *testing.T) {
	s := scene.New(scene.Sphere, suite.Noise(64, 32, 1)) // the middle column of pixels lies on an edge between texels
	s.Size, s.Filter, s.Light = image.Pt(41, 41), scene.Nearest, scene.Unlit{}
	turned := func(radians float64) *image.NRGBA { return pictureOf(t, s.Spun(radians*57.29578)) }

	if d := must(ToReference(turned(0.9*PositionError), s, Tolerance{}))(t); !d.Pass || d.Excused < 30 {
		t.Errorf("within the limit: %+v", d)
	}
	if d := must(ToReference(turned(0.9*PositionError), s, Within(2)))(t); d.Pass {
		t.Errorf("a plain tolerance excuses pixels: %+v", d)
	}
	beyond := turned(0.1 * PositionError)
	s.Lon += 1.2 * PositionError * 57.29578
	if d := must(ToReference(beyond, s, Tolerance{}))(t); d.Pass {
		t.Errorf("beyond the limit: %+v", d)
	}
}

func TestHeatMapAndHistogramShareTheirBands(t *testing.T) {
	r := Result{Got: greys(2, 9), Want: greys(2, 9)}
	for x, by := range []uint8{1, 2, 3, 3, 100} {
		r.Got.Pix[4*x] += by
	}
	heat := r.HeatMap()
	for i, band := range r.Histogram() {
		painted := 0
		for at := range pixels(heat.Rect) {
			if heat.NRGBAAt(at.X, at.Y) == band.Colour {
				painted++
			}
		}
		if want := []int{195, 1, 1, 2, 0, 0, 1}[i]; band.Pixels != want || painted != want {
			t.Errorf("up to %g levels: %d counted and %d painted, want %d", band.UpTo, band.Pixels, painted, want)
		}
	}
}
