package cpu

import (
	"slices"

	"github.com/terrella/terrella/internal/frame"
)

// kept is what a renderer makes of the maps, and keeps from frame to frame.
type kept struct {
	stores  [frame.LayerCount]store // of the windowed layers
	summits summits
}

// windowsFor lays out each windowed layer. Water that needs the colour's tiles takes its windows, so that one plan serves both.
func (k *kept) windowsFor(f *frame.Frame) (windows [frame.LayerCount][]window) {
	colour := f.Excerpts[frame.LayerColour]
	for layer, e := range f.Excerpts {
		switch {
		case e == nil:
		case e.Resides():
			windows[layer] = residentWindows(e)
		case frame.Layer(layer) == frame.LayerWater && colour != nil && !colour.Resides() && e.LiesAs(colour):
			windows[layer] = windows[frame.LayerColour]
		default:
			windows[layer] = k.stores[layer].windowsFor(e)
		}
	}
	return windows
}

// tidyFor frees the stores that a new series does without: at once if their layers have gone, and otherwise after a while. No
// frame that is loaded may still read them.
func (k *kept) tidyFor(f *frame.Frame) {
	const longestIdle = 16
	for layer := range k.stores {
		s := &k.stores[layer]
		if s.idle++; !f.Windowed[layer] || s.idle > longestIdle {
			s.free()
		}
	}
}

// hasRoomFor reports whether a frame's tiles can be taken in without moving any that are held.
func (k *kept) hasRoomFor(f *frame.Frame) bool {
	for layer, windows := range k.windowsFor(f) {
		if e, s := f.Excerpts[layer], &k.stores[layer]; e != nil && !e.Resides() && (!s.hasLevelsOf(e) || !slices.Equal(windows, s.windows)) {
			return false
		}
	}
	return true
}
