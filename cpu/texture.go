package cpu

import "github.com/terrella/terrella/scene"

// texture is a scene.Texture as the generated code reads it. A vector can look a table of 16 up in one step.
type texture struct {
	widths, heights, perWidths [scene.MaxLevels]float32
	offsets, strides           [scene.MaxLevels]int32

	fullSize             scene.Level
	texels               []uint32
	lastQuad             int32 // the last index that four texels can be read from
	lastLevel            float32
	overhang             float32 // texels past its sides that the map may be read
	scale                [3]float32
	northPole, southPole [3]float32
}

// channelScales makes up for a colour's channels being squared where they lie in the texel, without a shift.
var channelScales = [...][3]float64{
	scene.ColourTexels: {1, 0x1p-20, 0x1p-40},
	scene.SlopeTexels:  {1, 1},
	scene.MaskTexels:   {1},
	scene.ByteTexels:   {},
}

func (t *texture) load(from *scene.Texture, wraps bool) {
	*t = texture{}
	if from == nil {
		return
	}
	t.texels, t.lastQuad, t.lastLevel = from.Texels, int32(len(from.Texels)-4), float32(len(from.Levels)-1)
	t.fullSize = from.Levels[0]
	if wraps {
		t.overhang = 1e9
	}
	for i, level := range from.Levels {
		t.widths[i], t.heights[i], t.perWidths[i] = float32(level.Width), float32(level.Height), 1/float32(level.Width)
		t.offsets[i], t.strides[i] = int32(level.Offset), int32(level.Stride())
	}
	for i, scale := range channelScales[from.Encoding] {
		t.scale[i] = float32(scale * from.Scale)
	}
	narrow(t.northPole[:], from.Poles[0][:])
	narrow(t.southPole[:], from.Poles[1][:])
}
