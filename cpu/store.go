package cpu

import (
	"github.com/terrella/terrella/internal/texels"
)

// store holds a windowed layer's tiles side by side, in one window for each level. The filters then step from texel to
// texel as they do in a whole level. A window is larger than a frame needs, so that the next frames copy only what is new.
type store struct {
	of      *texels.Texture
	wraps   bool
	windows []window
	held    [][]texels.TileID // in each window, row by row
	room    *texels.Room
	idle    int // the series since it was last needed
}

func (s *store) hasLevelsOf(e *texels.Excerpt) bool {
	return e.Of == s.of && len(e.Levels) == len(s.windows) && e.Wraps == s.wraps
}

func (s *store) windowsFor(e *texels.Excerpt) []window {
	if !s.hasLevelsOf(e) {
		return layOut(e, nil)
	}
	return layOut(e, s.windows)
}

// hold copies in an excerpt's tiles, unless they lie side by side already. The words that it returns may go on past the windows.
func (s *store) hold(e *texels.Excerpt, windows []window) []uint32 {
	if e.Resides() {
		return e.InPlace()
	}
	s.idle = 0
	s.moveTo(e, windows)
	var copies []func()
	for level, l := range e.Levels {
		w, round := windows[level], 0
		if e.Wraps && w.tiles.Dx() == l.Tiles().X {
			round = l.Width
		}
		for bounds, tile := range e.All(level) {
			at, corner := bounds.Min.Div(texels.TileSide).Sub(w.tiles.Min), bounds.Min.Sub(w.tiles.Min.Mul(texels.TileSide))
			if at.X < 0 {
				at.X, corner.X = at.X+l.Tiles().X, corner.X+l.Width
			}
			if held := &s.held[level][at.Y*w.tiles.Dx()+at.X]; *held != tile.ID {
				*held = tile.ID
				rows := texels.Rows{Words: s.room.Words, Narrow: e.Narrow, Offset: w.offset, Stride: w.stride, Round: round}
				copies = append(copies, func() { rows.Put(tile, bounds.Sub(bounds.Min).Add(corner)) })
			}
		}
	}
	texels.RunAll(copies)
	return s.room.Words
}

func (s *store) free() {
	s.room.DiscardFrom(0)
	*s = store{}
}

// moveTo takes new windows. Those that have moved are empty.
func (s *store) moveTo(e *texels.Excerpt, windows []window) {
	words := e.WordsFor(texelsIn(windows))
	if e.Of != s.of { // a ray may stray onto any texel, and must find no other map's peak there
		s.free()
		s.room = new(texels.Room)
	}
	if s.room.Grow(words); texelsIn(windows) < texelsIn(s.windows) {
		s.room.DiscardFrom(words + words/16)
	}
	if !s.hasLevelsOf(e) {
		s.of, s.wraps, s.windows, s.held = e.Of, e.Wraps, make([]window, len(windows)), make([][]texels.TileID, len(windows))
	}
	for level, w := range windows {
		if w != s.windows[level] {
			s.held[level] = make([]texels.TileID, w.tiles.Dx()*w.tiles.Dy())
		}
	}
	s.windows = windows
}
