package cpu

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/kernels"
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// texture is a layer, and the switches that pick its stages.
type texture struct {
	kernels.Texture
	filtering
	placed, plansForOthers, narrow bool
	room                           *texels.Room // which keeps a store's texels alive
}

type filtering struct {
	wraps, windowed   bool
	nearest, bilinear bool // the filter, which is otherwise sharp
}

// plansAs reports whether one plan would serve both.
func (t *texture) plansAs(other *texture) bool {
	return t.filtering == other.filtering && t.Pyramid == other.Pyramid && t.Turn == other.Turn
}

// channelScales makes up for a colour's channels being squared where they lie in the texel, without a shift.
var channelScales = [...][3]float64{
	texels.ColourTexels: {1, 0x1p-20, 0x1p-40},
	texels.SlopeTexels:  {1, 1},
	texels.MaskTexels:   {1},
	texels.ByteTexels:   {},
}

func (t *texture) load(f *frame.Frame, layer frame.Layer, s *store, windows []window) {
	*t = texture{}
	from := f.Textures[layer]
	if from == nil {
		return
	}
	t.Texels, t.LastLevel = from.Texels, float32(len(from.Levels)-1)
	if t.placed = f.Placed[layer]; layer.OnBody() {
		t.nearest, t.bilinear = f.Filter == scene.Nearest, f.Filter == scene.Bilinear
	}
	if len(from.Levels) == 1 && from.Levels[0].Width == 1 && from.Levels[0].Height == 1 { // every filter gives that texel
		t.nearest, t.bilinear = true, false
	}
	t.wraps = f.Wraps[layer]
	levels := from.Levels
	if layer == frame.LayerHeight {
		levels = levels[f.ShadowLevel:]
	}
	for i, level := range levels {
		t.Widths[i], t.Heights[i], t.PerWidths[i] = float32(level.Width), float32(level.Height), 1/float32(level.Width)
		t.Offsets[i], t.Strides[i] = int32(level.Offset), int32(level.Stride())
	}
	if t.LastQuad = int32(len(t.Texels) - 4); f.Windowed[layer] {
		t.readFrom(s, f.Excerpts[layer], windows)
	}
	for i, scale := range channelScales[from.Encoding] {
		if t.narrow {
			scale *= texels.NarrowStep
		}
		t.Scale[i] = float32(scale * from.Scale)
	}
	placement := f.Placements[layer]
	switch {
	case f.Anchored || !layer.OnBody(): // its places are measured from the pivot
	case t.placed:
		placement[0] = math.Remainder(placement[0]-f.CentreU, 1)
	default:
		t.Turn = float32(math.Remainder(f.CentreU, 1) * float64(levels[0].Width)) // the shorter way round has less rounding
	}
	narrow(t.Placement[:], placement[:])
	narrow(t.Borders[:], f.Borders[layer][:])
	narrow(t.NorthPole[:], from.Poles[0][:])
	narrow(t.SouthPole[:], from.Poles[1][:])
}

// readFrom points the texture at the windows of a store.
func (t *texture) readFrom(s *store, e *texels.Excerpt, windows []window) {
	count := texelsIn(windows)
	t.Texels, t.LastQuad = s.hold(e, windows)[:e.WordsFor(count)], int32(count-texels.Margin)
	if t.room, t.narrow = s.room, e.Narrow; t.narrow {
		t.Bytes = texels.BytesOf(t.Texels)
	}
	if t.windowed, t.Haste, t.FadeFrom = true, 1, frame.FadeStart; e.IsStreamed() {
		t.Haste, t.FadeFrom = frame.StreamedHaste, frame.StreamedFadeStart
	}
	for i, level := range e.Levels {
		pivot, rest := e.PivotIn(i)
		w := &windows[i]
		inWindow := pivot.Sub(w.tiles.Min.Mul(texels.TileSide))
		t.PivotXs[i], t.PivotYs[i] = float32(rest[0]), float32(rest[1])
		t.Norths[i], t.Souths[i] = float32(-pivot.Y), float32(level.Height-pivot.Y)
		if t.wraps {
			inWindow.X = int(math.Remainder(float64(inWindow.X), float64(level.Width)))
			t.FirstTurns[i] = float32((float64(inWindow.X) + 0.5) / float64(level.Width))
		} else {
			t.Wests[i], t.Easts[i] = float32(-pivot.X), float32(level.Width-pivot.X)
		}
		t.Offsets[i], t.Strides[i] = int32(w.offset+inWindow.Y*w.stride+inWindow.X), int32(w.stride) // which may wrap, as indices do
	}
}
