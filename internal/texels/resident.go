package texels

import (
	"slices"
	"sync"
)

// Margin is how many texels lie before and after the levels that the vector code reads. The cubic starts one to the left.
const Margin = 16

// resident holds the overview's levels of a built-in map whole, and is filled in as frames need it. Most pictures need no
// others, and all renderers of vector code can then read these where they lie.
type resident struct {
	room func() *Room

	mu     sync.Mutex
	filled [][]bool // for each level's tiles, row by row
}

// newResident gives the texture's levels their offsets.
func newResident(t *Texture) *resident {
	r, count := &resident{filled: make([][]bool, len(t.Levels))}, Margin
	for i := len(t.Levels) - 1; i >= t.OverviewLevel(); i-- { // so that levels of one size lie alike in every map
		l := &t.Levels[i]
		l.Offset, r.filled[i] = count, make([]bool, l.Tiles().X*l.Tiles().Y)
		count += l.Stride() * l.Height
	}
	r.room = sync.OnceValue(func() *Room {
		room := new(Room)
		room.Grow(t.WordsFor(count + Margin))
		return room
	})
	return r
}

// Resides reports whether all of an excerpt's tiles have a home among the resident levels.
func (e *Excerpt) Resides() bool {
	if !e.IsStreamed() || e.stream.resident == nil {
		return false
	}
	first := e.OverviewLevel()
	for level, w := range e.Windows {
		if level < first && len(w.Tiles) > 0 || slices.ContainsFunc(w.Tiles, func(t Tile) bool { return t.isStandIn }) {
			return false
		}
	}
	return true
}

// InPlace returns texels that have all the tiles of an excerpt that resides, at their levels' offsets. They last as long as its texture.
func (e *Excerpt) InPlace() []uint32 {
	e.stream.resident.takeIn(e)
	return e.stream.resident.room().Words
}

func (r *resident) takeIn(e *Excerpt) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var copies []func()
	for i, l := range e.Levels {
		for bounds, tile := range e.All(i) {
			if filled := &r.filled[e.dropped+i][bounds.Min.Y/TileSide*l.Tiles().X+bounds.Min.X/TileSide]; !*filled {
				rows := Rows{r.room().Words, e.Narrow, l.Offset, l.Stride(), l.Width}
				*filled, copies = true, append(copies, func() { rows.Put(tile, bounds) })
			}
		}
	}
	RunAll(copies)
}
