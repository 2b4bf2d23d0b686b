package overlay

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

// recorder is a canvas that keeps only where stamps fell.
type recorder struct {
	stencil *image.Alpha
	inked   image.Rectangle
	letters int
	strays  int // stamps from outside the stencil
}

func (r *recorder) SetStencil(stencil *image.Alpha) { r.stencil = stencil }

func (r *recorder) Stamp(place, part image.Rectangle, c color.NRGBA) {
	if r.inked = r.inked.Union(place); c == bright {
		r.letters++
	}
	if !part.In(r.stencil.Rect) {
		r.strays++
	}
}

func drawn(window image.Point, density float64, p Panel) (*recorder, image.Rectangle) {
	r := new(recorder)
	o := New(r)
	o.Begin(window, density)
	return r, o.Draw(p)
}

func TestLongTextWrapsWithinTheWindow(t *testing.T) {
	text := "cannot read " + strings.Repeat("/a-long-name", 12) + " of this kind"
	window := image.Pt(240, 400)
	r, box := drawn(window, 1, Panel{Text: []byte(text), Corner: BottomLeft, MaxWidth: 56})
	if want := len(strings.ReplaceAll(text, " ", "")); r.letters != want || r.inked != box || !box.In(image.Rectangle{Max: window}) {
		t.Errorf("%d letters of %d, inked over %v, in a box at %v", r.letters, want, r.inked, box)
	}
}

func TestTextGrowsWithDensity(t *testing.T) {
	p := Panel{Text: []byte("51.477° N\nand a second line"), MaxWidth: 20}
	_, single := drawn(image.Pt(2000, 2000), 1, p)
	_, double := drawn(image.Pt(2000, 2000), 2, p)
	if ratio := float64(double.Dx()*double.Dy()) / float64(single.Dx()*single.Dy()); ratio < 3.6 || ratio > 4.4 {
		t.Errorf("%v against %v", double, single)
	}
}

func TestEveryCharacterFitsTheStencil(t *testing.T) {
	text := []byte("\xff")
	for r := range rune(0x10000) {
		text = append(text, string(r)...)
	}
	if r, _ := drawn(image.Pt(800, 600), 1, Panel{Text: text, MaxWidth: 20}); r.strays != 0 || r.letters < 1000 {
		t.Errorf("%d of %d stamps lie outside the stencil", r.strays, r.letters)
	}
}
