package overlay

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The stencil is a grid of cells, with room for every glyph of the font.
const cellsPerSide = 28

// glyphs is the font at one size, drawn into a stencil as characters come up.
type glyphs struct {
	face               font.Face
	ascent, lineHeight int

	stencil *image.Alpha
	changed bool // since the canvas last had it
	cell    int  // pixels a side
	used    int  // cells
	known   map[rune]glyph
	disc    image.Rectangle // for round corners; its middle pixel is solid
}

type glyph struct {
	part    image.Rectangle // of the stencil
	offset  image.Point     // from the pen to part's corner
	advance int
}

func newGlyphs(size float64) *glyphs {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull}) // never fails
	cell := 2 * int(size)
	g := &glyphs{
		face: face, ascent: int(math.Round(1.1 * size)), lineHeight: int(math.Round(1.45 * size)),
		stencil: image.NewAlpha(image.Rect(0, 0, cell*cellsPerSide, cell*cellsPerSide)), cell: cell, known: map[rune]glyph{},
	}
	g.addDisc(int(size / 2))
	// With these at hand, changing numbers upload nothing.
	for _, r := range "0123456789.,-°NSEW" {
		g.of(r)
	}
	return g
}

func (g *glyphs) nextCell(size image.Point) image.Rectangle {
	corner := image.Pt(g.used%cellsPerSide, g.used/cellsPerSide).Mul(g.cell)
	g.used, g.changed = g.used+1, true
	return image.Rectangle{Max: size}.Add(corner)
}

func (g *glyphs) addDisc(radius int) {
	side := 2*radius + 1
	g.disc = g.nextCell(image.Pt(side, side))
	for y := range side {
		for x := range side {
			inside := float64(radius) + 1 - math.Hypot(float64(x-radius), float64(y-radius))
			g.stencil.Pix[g.stencil.PixOffset(g.disc.Min.X+x, g.disc.Min.Y+y)] = uint8(255 * min(max(inside, 0), 1))
		}
	}
}

// of returns a character's glyph, or a question mark where the font has none.
func (g *glyphs) of(r rune) glyph {
	if known, ok := g.known[r]; ok {
		return known
	}
	bounds, mask, corner, advance, ok := g.face.Glyph(fixed.Point26_6{}, r)
	if !ok {
		return g.of('?')
	}
	added := glyph{part: g.nextCell(bounds.Size()), offset: bounds.Min, advance: advance.Round()}
	draw.Draw(g.stencil, added.part, mask, corner, draw.Src)
	g.known[r] = added
	return added
}
