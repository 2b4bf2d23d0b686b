package cpu

import (
	"encoding/binary"
	"math"

	"github.com/terrella/terrella/scene"
)

// row holds one number for each pixel of a batch.
type row [rowLanes]float32

type (
	rows1 = [1]row
	rows2 = [2]row
	rows3 = [3]row
)

// batch is a run of pixels on its way through the stages, and the frame's numbers in float32. The generated code
// finds its fields by name. It is large enough to be allocated on a page of its own, which aligns the rows.
type batch struct {
	// The surface.
	coverage, outside, cosLat rows1
	uv                        rows2
	footprint                 [4]row // width, height, slant and pole fade
	smooth, east, north       rows3

	// The pixel so far. Stages from albedo on work on it in place.
	colour rows3
	alpha  rows1
	pixels [rowLanes]int32 // finished, as image.NRGBA's bytes
	lane   [rowLanes]int32 // 0, 1, 2…

	// Where a filter will read, for a texture of the size that was last planned for.
	plan           [9]row
	first, strides [rowLanes]int32 // the index of the first texel, and the step to the row below

	// The layers, and where they are needed.
	normal, night       rows3
	slope, texel        rows2
	water, cloud, shade rows1
	day, dark, land     rows1

	destination []byte // where the pixels will go
	planned     scene.Level
	x, y, count int32 // the first pixel, and how many there are

	// The rest have the meaning of the GLSL's uniforms.
	radius, perRadius, minFacing       float32
	viewToBody                         [9]float32 // row by row
	discX, discY, discWhole, discReach int32
	discOffset                         [2]float32
	discRest                           float32
	edgeCoarse, edgeFine               [4 * 3]int32
	panelSize                          [2]float32
	centreU, spriteScale               float32
	toLight, airExtinction, airGlow    [3]float32
	ambient, airFalloff                float32
	overhead                           float32 // 1 where every point is seen from straight above
	tilts                              [2 * 3]float32
	bump                               [2]float32
	backdrop                           [4]float32
	showGain, showBias                 float32
	empty                              int32
}

func newBatch() *batch {
	b := new(batch)
	for i := range b.lane {
		b.lane[i] = int32(i)
	}
	return b
}

// load readies the batch for a frame.
func (b *batch) load(f *scene.Frame) {
	b.radius, b.perRadius, b.minFacing = float32(f.Radius), float32(1/f.Radius), float32(1/math.Sqrt(f.Radius+1))
	byRows := f.ViewToBody.Transpose()
	narrow(b.viewToBody[:], byRows[:])
	b.discX, b.discY = int32(f.Disc.Origin.X), int32(f.Disc.Origin.Y)
	b.discWhole, b.discRest, b.discReach = f.Disc.Whole, float32(f.Disc.Rest), f.Disc.Reach
	narrow(b.discOffset[:], f.Disc.Offset[:])
	for i, edge := range f.Edges {
		*(*[3]int32)(b.edgeCoarse[3*i:]), *(*[3]int32)(b.edgeFine[3*i:]) = edge.Words()
	}
	narrow(b.panelSize[:], f.Panel[:])
	b.centreU, b.spriteScale = float32(f.CentreU), float32(int(1)<<f.Doublings)

	narrow(b.toLight[:], f.ToLight[:])
	narrow(b.airExtinction[:], f.Air.Extinction[:])
	narrow(b.airGlow[:], f.Air.Glow[:])
	narrow(b.bump[:], f.Bump[:])
	narrow(b.tilts[:3], f.Tilts[0][:])
	narrow(b.tilts[3:], f.Tilts[1][:])
	b.ambient, b.airFalloff, b.overhead = float32(f.Ambient), float32(f.Air.Falloff), 0
	if f.Shape == scene.FlatMap {
		b.overhead = 1
	}
	narrow(b.backdrop[:], f.Backdrop[:])
	b.showGain, b.showBias = float32(f.ShowGain), float32(f.ShowBias)
	b.empty = int32(binary.LittleEndian.Uint32([]byte{f.Empty.R, f.Empty.G, f.Empty.B, f.Empty.A}))

	// Rows that this frame's stages may read and never write.
	b.water, b.cloud, b.shade, b.night = rows1{}, rows1{}, rows1{}, rows3{}
	if f.Shape != scene.Sphere {
		fill(b.footprint[:], 1/b.panelSize[0], 1/b.panelSize[1], 0, 0)
		fill(b.smooth[:], 0, 0, 1)
		fill(b.east[:], 1, 0, 0)
		fill(b.north[:], 0, 1, 0)
	}
}

func narrow(to []float32, from []float64) {
	for i := range to {
		to[i] = float32(from[i])
	}
}

func fill(rows []row, values ...float32) {
	for i, value := range values {
		for lane := range rows[i] {
			rows[i][lane] = value
		}
	}
}
