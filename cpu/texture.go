package cpu

import (
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// texture is a texels.Texture as the generated code reads it.
type texture struct {
	pyramid

	texels               []uint32
	scale                [3]float32
	northPole, southPole [3]float32
	placed               bool
	placement            [4]float32
	borders              [3]float32
}

// pyramid is all that a filter's plan depends on. A vector can look a table of 16 up in one step.
type pyramid struct {
	widths, heights, perWidths [texels.MaxLevels]float32
	offsets, strides           [texels.MaxLevels]int32

	lastLevel         float32
	lastQuad          int32 // the last index that four texels can be read from
	wraps             bool
	nearest, bilinear bool // the filter, which is otherwise sharp
}

// channelScales makes up for a colour's channels being squared where they lie in the texel, without a shift.
var channelScales = [...][3]float64{
	texels.ColourTexels: {1, 0x1p-20, 0x1p-40},
	texels.SlopeTexels:  {1, 1},
	texels.MaskTexels:   {1},
	texels.ByteTexels:   {},
}

func (t *texture) load(f *frame.Frame, layer frame.Layer) {
	*t = texture{}
	from := f.Textures[layer]
	if from == nil {
		return
	}
	t.texels, t.lastQuad, t.lastLevel = from.Texels, int32(len(from.Texels)-4), float32(len(from.Levels)-1)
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
		t.widths[i], t.heights[i], t.perWidths[i] = float32(level.Width), float32(level.Height), 1/float32(level.Width)
		t.offsets[i], t.strides[i] = int32(level.Offset), int32(level.Stride())
	}
	for i, scale := range channelScales[from.Encoding] {
		t.scale[i] = float32(scale * from.Scale)
	}
	narrow(t.placement[:], f.Placements[layer][:])
	narrow(t.borders[:], f.Borders[layer][:])
	narrow(t.northPole[:], from.Poles[0][:])
	narrow(t.southPole[:], from.Poles[1][:])
}
