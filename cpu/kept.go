package cpu

import "github.com/terrella/terrella/internal/frame"

// kept is what a renderer makes of the maps, and keeps from frame to frame.
type kept struct {
	stores  [frame.LayerCount]store // of the windowed layers
	summits summits
}

// hasRoomFor reports whether a frame's tiles can be taken in without moving any that are held.
func (k *kept) hasRoomFor(f *frame.Frame) bool {
	for layer, e := range f.Excerpts {
		if e != nil && !e.Resides() && !k.stores[layer].hasRoomFor(e) {
			return false
		}
	}
	return true
}
