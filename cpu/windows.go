package cpu

import (
	"image"
	"slices"

	"github.com/terrella/terrella/internal/texels"
)

// window is where some tiles of one level lie side by side.
type window struct {
	tiles                image.Rectangle // as in a texels.Window
	offset, stride, rows int
}

// texelsIn is how many the windows of a layer take, with their margins. The coarse levels come first.
func texelsIn(windows []window) (count int) {
	for _, w := range windows {
		count = max(count, w.offset+w.stride*w.rows)
	}
	return count + texels.Margin
}

func residentWindows(e *texels.Excerpt) []window {
	windows := make([]window, len(e.Levels))
	for i, l := range e.Levels {
		if windows[i] = (window{offset: l.Offset, stride: l.Stride()}); i >= e.OverviewLevel() {
			windows[i].rows = l.Height
		}
	}
	return windows
}

// layOut returns windows for an excerpt. They are the last ones, if those have room for it.
func layOut(e *texels.Excerpt, last []window) []window {
	if last == nil {
		last = make([]window, len(e.Levels))
	} else if haveRoomFor(e, last) {
		return last
	}
	windows, count := make([]window, len(last)), texels.Margin
	for level, l := range slices.Backward(e.Levels) { // the coarse ones change least
		tiles := roomFor(wantedNear(e, level, last[level].tiles), last[level].tiles, l.Tiles(), e.Wraps)
		size := texels.Level{Width: min(tiles.Dx()*texels.TileSide, l.Width), Height: min(tiles.Dy()*texels.TileSide, l.Height)}
		windows[level] = window{tiles, count, size.Stride(), size.Height}
		count += size.Stride() * size.Height
	}
	return windows
}

func haveRoomFor(e *texels.Excerpt, windows []window) bool {
	for level, w := range windows {
		wanted := wantedNear(e, level, w.tiles)
		if w.tiles.Dx() == e.Levels[level].Tiles().X { // every column is there
			wanted.Min.X, wanted.Max.X = 0, min(wanted.Dx(), w.tiles.Dx())
		}
		if !wanted.In(w.tiles) {
			return false
		}
	}
	return true
}

// wantedNear is the tiles that an excerpt has of a level, moved by a turn if that brings them nearer to some others.
func wantedNear(e *texels.Excerpt, level int, others image.Rectangle) image.Rectangle {
	wanted, across := e.Windows[level].Bounds, e.Levels[level].Tiles().X
	if e.Wraps && wanted.Min.X < others.Min.X-across/2 {
		return wanted.Add(image.Pt(across, 0))
	}
	return wanted
}

// roomFor returns a window for some tiles, in a level that has so many. It is the last one, if that holds them with little to spare.
func roomFor(wanted, last image.Rectangle, level image.Point, wraps bool) image.Rectangle {
	const small = 32 // tiles; layers of one such size then lie alike, and share their plan
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	whole, room := image.Rectangle{Max: level}, wanted.Inset(-1)
	if wanted.Dx() > 4*wanted.Dy() { // as round a pole, where a further row would double it
		room.Min.Y, room.Max.Y = wanted.Min.Y, wanted.Max.Y
	}
	switch {
	case area(whole) <= small:
		return whole
	case wanted.Empty():
		return wanted
	case wanted.In(last) && area(last) <= area(room):
		return last
	case last.Empty(): // there may be no next frame
		room = wanted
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
