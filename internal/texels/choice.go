package texels

import (
	"image"
	"iter"
	"slices"
)

// Choice is some of the tiles in an excerpt's windows.
type Choice struct {
	*Excerpt
	has [][]bool // as each window's Tiles
}

// slot is where a tile is to go.
type slot struct {
	tileKey
	tile *Tile
}

// chosen makes the windows, when it is first called, and returns the tiles that are to be read.
func (e *Excerpt) chosen() *Choice {
	if e.choice != nil {
		return e.choice
	}
	for level := range e.Windows {
		w, across := &e.Windows[level], e.Levels[level].Tiles().X
		if w.Bounds.Dx() >= across {
			w.Bounds.Min.X, w.Bounds.Max.X = 0, across
		}
		w.Bounds = w.Bounds.Add(image.Pt(modulo(w.Bounds.Min.X, across)-w.Bounds.Min.X, 0))
		w.Tiles = make([]Tile, area(w.Bounds))
	}
	choice := e.ChooseAgain()
	for _, part := range e.wanted {
		for has := range choice.among(part) {
			*has = true
		}
	}
	return choice
}

// ChooseAgain forgets the wanted tiles, but for levels that have only one, and keeps their windows. The excerpt then reads
// those that are added to the choice.
func (e *Excerpt) ChooseAgain() *Choice {
	e.choice = &Choice{e, make([][]bool, len(e.Windows))}
	for level, w := range e.Windows {
		e.choice.has[level] = slices.Repeat([]bool{e.WantsAll(level)}, area(w.Bounds))
	}
	return e.choice
}

// IsMostlyUnread reports whether the cache lacks most of the wanted tiles. No more can be wanted afterwards.
func (e *Excerpt) IsMostlyUnread() bool {
	lead := 0
	for s := range e.chosen().slots() {
		if _, found := cache.peek(s.tileKey); found {
			lead--
		} else {
			lead++
		}
	}
	return lead > 0
}

// Add chooses the tiles of some texels, which are as for Want.
func (c *Choice) Add(level int, texels image.Rectangle) {
	for has := range c.among(c.partWith(level, texels)) {
		*has = true
	}
}

// Lacks reports whether Add would choose any further tile.
func (c *Choice) Lacks(level int, texels image.Rectangle) bool {
	for has := range c.among(c.partWith(level, texels)) {
		if !*has {
			return true
		}
	}
	return false
}

// among goes through those of some tiles that lie in their window.
func (c *Choice) among(part levelPart) iter.Seq[*bool] {
	return func(yield func(*bool) bool) {
		across := c.Levels[part.level].Tiles().X
		for y := part.tiles.Min.Y; y < part.tiles.Max.Y; y++ {
			for x := range min(part.tiles.Dx(), across) {
				if i := c.index(part.level, image.Pt(modulo(part.tiles.Min.X+x, across), y)); i >= 0 && !yield(&c.has[part.level][i]) {
					return
				}
			}
		}
	}
}

func (c *Choice) slots() iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for level, w := range c.Windows {
			for i, has := range c.has[level] {
				if has && !yield(slot{tileKey{c.Of, c.dropped + level, c.tileAt(level, i)}, &w.Tiles[i]}) {
					return
				}
			}
		}
	}
}
