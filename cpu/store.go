package cpu

import (
	"image"
	"slices"

	"github.com/terrella/terrella/internal/texels"
)

// store holds a windowed layer's tiles side by side, in one window for each level. The filters then step from texel to
// texel as they do in a whole level. A window is larger than a frame needs, so that the next frames copy only what is new.
type store struct {
	of      *texels.Texture
	levels  []texels.Level
	wraps   bool
	windows []window
	texels  []uint32
}

type window struct {
	tiles          image.Rectangle // as in a texels.Window
	offset, stride int
	held           []texels.TileID
}

// hold copies in an excerpt's tiles, unless they lie side by side already. It returns the texels to read, and their windows.
func (s *store) hold(e *texels.Excerpt) ([]uint32, []window) {
	if e.Resides() {
		windows := make([]window, len(e.Levels))
		for i, l := range e.Levels {
			windows[i] = window{offset: l.Offset, stride: l.Stride()}
		}
		return e.InPlace(), windows
	}
	if !s.hasLevelsOf(e) {
		if e.Of != s.of {
			clear(s.texels[:cap(s.texels)]) // a ray may stray onto any of them, and must find no other map's peak there
		}
		s.of, s.levels, s.wraps, s.windows = e.Of, e.Levels, e.Wraps, make([]window, len(e.Levels))
		s.layOut(e)
	}
	if !s.hasRoomFor(e) {
		s.layOut(e)
	}

	var copies []func()
	for level, l := range s.levels {
		w, round := &s.windows[level], 0
		if e.Wraps && w.tiles.Dx() == l.Tiles().X {
			round = l.Width
		}
		for bounds, tile := range e.All(level) {
			at, corner := bounds.Min.Div(texels.TileSide).Sub(w.tiles.Min), bounds.Min.Sub(w.tiles.Min.Mul(texels.TileSide))
			if at.X < 0 {
				at.X, corner.X = at.X+l.Tiles().X, corner.X+l.Width
			}
			if held := &w.held[at.Y*w.tiles.Dx()+at.X]; *held != tile.ID {
				*held = tile.ID
				copies = append(copies, func() { tile.CopyTo(s.texels[w.offset:], w.stride, bounds.Sub(bounds.Min).Add(corner), round) })
			}
		}
	}
	texels.RunAll(copies)
	return s.texels, s.windows
}

func (s *store) hasLevelsOf(e *texels.Excerpt) bool {
	return e.Of == s.of && len(e.Levels) == len(s.levels) && e.Wraps == s.wraps
}

// hasRoomFor reports whether all of an excerpt's tiles fall within the windows as they are.
func (s *store) hasRoomFor(e *texels.Excerpt) bool {
	if !s.hasLevelsOf(e) {
		return false
	}
	for level := range s.windows {
		wanted, have := s.wanted(e, level), s.windows[level].tiles
		if have.Dx() == s.levels[level].Tiles().X { // every column is there
			wanted.Min.X, wanted.Max.X = 0, min(wanted.Dx(), have.Dx())
		}
		if !wanted.In(have) {
			return false
		}
	}
	return true
}

// wanted is the tiles that an excerpt has of a level, moved by a turn if that brings them nearer to its window.
func (s *store) wanted(e *texels.Excerpt, level int) image.Rectangle {
	wanted, across := e.Windows[level].Bounds, s.levels[level].Tiles().X
	if e.Wraps && wanted.Min.X < s.windows[level].tiles.Min.X-across/2 {
		return wanted.Add(image.Pt(across, 0))
	}
	return wanted
}

// layOut makes new windows. Those that have moved are empty.
func (s *store) layOut(e *texels.Excerpt) {
	count := texels.Margin
	for level, l := range slices.Backward(s.levels) { // the coarse ones change least
		w := &s.windows[level]
		tiles := roomFor(s.wanted(e, level), w.tiles, l.Tiles(), e.Wraps)
		size := texels.Level{Width: min(tiles.Dx()*texels.TileSide, l.Width), Height: min(tiles.Dy()*texels.TileSide, l.Height)}
		if tiles != w.tiles || count != w.offset {
			*w = window{tiles, count, size.Stride(), make([]texels.TileID, tiles.Dx()*tiles.Dy())}
		}
		count += w.stride * size.Height
	}
	if count += texels.Margin; count > cap(s.texels) {
		room := max(count+count/4, 2*cap(s.texels)) // new pages cost more than copies, but only once they are written
		texels.Discard(s.texels[:cap(s.texels)])
		s.texels = texels.NewTexels(room)
		for _, w := range s.windows {
			clear(w.held)
		}
	}
	// The rest has been written if the windows were larger, or if Go has used it before and cleared it.
	texels.Discard(s.texels[min(count+count/8, cap(s.texels)):cap(s.texels)])
	s.texels = s.texels[:count]
}

// roomFor returns a window for some tiles, in a level that has so many. It keeps the last window too, if that does not
// make it much larger, since a frame may come in strips.
func roomFor(wanted, last image.Rectangle, level image.Point, wraps bool) image.Rectangle {
	const small = 32 // tiles; layers of one such size then lie alike, and share their plan
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	whole, room := image.Rectangle{Max: level}, wanted.Inset(-1)
	if last.Empty() { // there may be no next frame
		room = wanted
	} else if wanted.Dx() > 4*wanted.Dy() { // as round a pole, where a further row would double it
		room.Min.Y, room.Max.Y = wanted.Min.Y, wanted.Max.Y
	}
	switch both := wanted.Union(last); {
	case area(whole) <= small:
		return whole
	case wanted.Empty():
		return wanted
	case wanted.In(last) && area(last) <= 2*area(room):
		return last
	case area(both) <= 2*area(room) && area(wanted.Intersect(last)) < area(wanted)/2:
		room = room.Union(last)
	}
	if wraps && room.Dx() < level.X {
		whole.Min.X, whole.Max.X = room.Min.X, room.Max.X
		return room.Intersect(whole).Sub(image.Pt(room.Min.X-(room.Min.X+level.X)%level.X, 0))
	}
	if wraps {
		room.Min.X, room.Max.X = 0, level.X
	}
	return room.Intersect(whole)
}
