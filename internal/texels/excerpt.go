package texels

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Window is the part of a level that a frame reads.
type Window struct {
	Bounds image.Rectangle // in tiles; where the level wraps, they may go on past its last column
	Tiles  []Tile          // row by row; zero where the frame reads nothing
}

// Excerpt is the tiles of a texture that one frame reads. Want lists them, and Reading.Fill gets them.
type Excerpt struct {
	Texture // whose Levels start with the finest that the frame may use, and whose Texels are nil
	Of      *Texture
	Windows []Window // one for each level
	Wraps   bool
	Pivot   mgl64.Vec2 // the uv that the frame measures from

	Watch func(tile Tile, x, y int) // if not nil, Texel tells it of each one, by its place in its tile

	dropped int // the levels that are finer still
	wanted  []levelPart
	choice  *Choice // of those, once no more are wanted
}

// levelPart is some tiles of a level.
type levelPart struct {
	level int
	tiles image.Rectangle
}

// Excerpt starts one that leaves out the levels before the finest.
func (t *Texture) Excerpt(finest int, wraps bool, pivot mgl64.Vec2) *Excerpt {
	e := &Excerpt{Texture: *t, Of: t, Windows: make([]Window, len(t.Levels)-finest), Wraps: wraps, Pivot: pivot, dropped: finest}
	e.Levels, e.Texels = t.Levels[finest:], nil
	return e
}

// PivotIn returns the texel of a level that holds the pivot, and how far into it that lies.
func (e *Excerpt) PivotIn(level int) (texel image.Point, rest mgl64.Vec2) {
	x, y := e.Pivot[0]*float64(e.Levels[level].Width), e.Pivot[1]*float64(e.Levels[level].Height)
	return image.Pt(int(x), int(y)), mgl64.Vec2{x - math.Trunc(x), y - math.Trunc(y)}
}

// Tiles is how many the level has across and down.
func (l Level) Tiles() image.Point {
	return image.Pt((l.Width-1)>>TileBits+1, (l.Height-1)>>TileBits+1)
}

// TileBounds returns the texels of one tile.
func (l Level) TileBounds(tile image.Point) image.Rectangle {
	return image.Rect(0, 0, TileSide, TileSide).Add(tile.Mul(TileSide)).Intersect(image.Rect(0, 0, l.Width, l.Height))
}

// Want adds some texels of a level. Those beyond its edges stand for the ones that they wrap or clamp to.
func (e *Excerpt) Want(level int, texels image.Rectangle) {
	part := e.partWith(level, texels)
	e.wanted = append(e.wanted, part)
	e.Windows[level].Bounds = e.Windows[level].Bounds.Union(part.tiles)
}

func (e *Excerpt) partWith(level int, texels image.Rectangle) levelPart {
	l := e.Levels[level]
	column := func(x int) int {
		if !e.Wraps {
			return min(max(x, 0), l.Width-1) >> TileBits
		}
		within := modulo(x, l.Width)
		return (x-within)/l.Width*l.Tiles().X + within>>TileBits
	}
	row := func(y int) int { return min(max(y, 0), l.Height-1) >> TileBits }
	return levelPart{level, image.Rect(column(texels.Min.X), row(texels.Min.Y), column(texels.Max.X-1)+1, row(texels.Max.Y-1)+1)}
}

// WantsAll reports whether a level is one tile, and that is wanted.
func (e *Excerpt) WantsAll(level int) bool {
	return e.Levels[level].Tiles() == image.Pt(1, 1) && !e.Windows[level].Bounds.Empty()
}

// OverviewLevel is the first level that is small enough to read whole.
func (t *Texture) OverviewLevel() int {
	return slices.IndexFunc(t.Levels, func(l Level) bool { return max(l.Width, l.Height) <= overviewSide })
}

// WantOverview adds all of that level, and of those after it.
func (e *Excerpt) WantOverview() {
	for level := e.OverviewLevel(); level < len(e.Levels); level++ {
		e.Want(level, image.Rect(0, 0, e.Levels[level].Width, e.Levels[level].Height))
	}
}

// LiesAs reports whether two excerpts have the same parts of levels of the same sizes.
func (e *Excerpt) LiesAs(other *Excerpt) bool {
	return e.Wraps == other.Wraps && e.Levels[0].Width == other.Levels[0].Width && e.Levels[0].Height == other.Levels[0].Height &&
		slices.EqualFunc(e.Windows, other.Windows, func(a, b Window) bool { return a.Bounds == b.Bounds })
}

// Span is how many texels lie in the rectangles around the wanted tiles.
func (e *Excerpt) Span() (texels int) {
	for level, w := range e.Windows {
		texels += min(w.Bounds.Dx(), e.Levels[level].Tiles().X) * w.Bounds.Dy() * TileSide * TileSide
	}
	return texels
}

// index is a tile's place in its window, or −1.
func (e *Excerpt) index(level int, tile image.Point) int {
	bounds := e.Windows[level].Bounds
	if tile.X < bounds.Min.X {
		tile.X += e.Levels[level].Tiles().X
	}
	if !tile.In(bounds) {
		return -1
	}
	return (tile.Y-bounds.Min.Y)*bounds.Dx() + tile.X - bounds.Min.X
}

// tileAt is the inverse of index.
func (e *Excerpt) tileAt(level, index int) image.Point {
	bounds := e.Windows[level].Bounds
	return image.Pt((bounds.Min.X+index%bounds.Dx())%e.Levels[level].Tiles().X, bounds.Min.Y+index/bounds.Dx())
}

// Texel returns one of a level, if the excerpt has it.
func (e *Excerpt) Texel(level, x, y int) (texel uint32, ok bool) {
	i := e.index(level, image.Pt(x>>TileBits, y>>TileBits))
	if i < 0 || e.Windows[level].Tiles[i].ID == 0 {
		return 0, false
	}
	tile := e.Windows[level].Tiles[i]
	if e.Watch != nil {
		e.Watch(tile, x%TileSide, y%TileSide)
	}
	return tile.at(x%TileSide, y%TileSide), true
}

// All goes through a level's tiles, each with the texels that it holds.
func (e *Excerpt) All(level int) iter.Seq2[image.Rectangle, Tile] {
	return func(yield func(image.Rectangle, Tile) bool) {
		for i, tile := range e.Windows[level].Tiles {
			if tile.ID != 0 && !yield(e.Levels[level].TileBounds(e.tileAt(level, i)), tile) {
				return
			}
		}
	}
}

// PoleRow returns the top row of the first level, for 0, or its bottom row, for 1. All of it must have been wanted.
func (e *Excerpt) PoleRow(pole int) []uint32 {
	row := make([]uint32, e.Levels[0].Width)
	for x := range row {
		row[x], _ = e.Texel(0, x, pole*(e.Levels[0].Height-1))
	}
	return row
}

// tileKey names a tile.
type tileKey struct {
	of    *Texture
	level int
	at    image.Point
}

func (k tileKey) bounds() image.Rectangle { return k.of.Levels[k.level].TileBounds(k.at) }

// in is the tile among the texels of a pyramid, the first of which has that ID.
func (k tileKey) in(texels []uint32, firstID TileID) Tile {
	level, corner := k.of.Levels[k.level], k.bounds().Min
	first := level.Offset + corner.Y*level.Stride() + corner.X
	return Tile{Texels: texels[first:], Stride: level.Stride(), ID: firstID + TileID(first)}
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
func modulo(x, by int) int       { return (x%by + by) % by }
