package cpu

import (
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
)

// kept is what a renderer makes of the maps, and keeps from frame to frame.
type kept struct {
	stores  [frame.LayerCount]store // of the windowed layers
	summits summits
}

// hasRoomFor reports whether a frame's tiles can be taken in without moving any that are held.
func (k *kept) hasRoomFor(f *frame.Frame) bool {
	for layer, e := range f.Excerpts {
		if e != nil && !k.stores[layer].hasRoomFor(e) {
			return false
		}
	}
	return true
}

func (s *store) hasRoomFor(e *texels.Excerpt) bool {
	if e.InPlace() != nil {
		return true
	}
	if e.Of != s.of || len(e.Levels) != len(s.levels) || e.Wraps != s.wraps {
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
