// Package kernels has the stages, compiled for each instruction set. This file declares what they work on, and
// cpu/internal/gen writes all the others. The assembly finds fields by their names.
package kernels

import (
	"unsafe"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
)

// Row holds one number for each pixel of a batch. An integer is kept as its bits.
type Row [RowLanes]float32

// UniformWords has room for frame.Uniforms, none of whose numbers is smaller than a word.
const UniformWords = unsafe.Sizeof(frame.Uniforms{}) / 4

// Batch is a run of pixels on its way through the stages, which find its rows at its start. It is large enough to be
// allocated on a page of its own, which aligns the rows.
type Batch struct {
	Rows
	Lanes [RowLanes]int32    // 0, 1, 2…
	List  [listWords]float32 // has room for the widest footprints, so most of it is never touched

	Destination []byte     // where the pixels will go
	X, Y, Count int32      // the first pixel, and how many there are
	ListBytes   int32      // how much of the list is in use
	Empty       int32      // the bytes of a pixel that nothing is drawn on
	Raised      bool       // by a stage: see vector.RaiseIfAny
	Octaves     [8]float32 // 1.055 × (2⁻⁸ to 2⁻¹) ^ (1 / 2.4), for the sRGB curve
	Uniforms    [UniformWords]float32
}

// Call is what a stage is given beside the batch.
type Call struct {
	Texture *Texture
	Args    [MaxArgs]uintptr // where in the batch the rows that it is given lie
}

// Texture is a texels.Texture as the stages read it.
type Texture struct {
	Pyramid

	Texels               []uint32
	Bytes                []byte  // the same memory, if its texels are narrow
	Turn                 float32 // where a u of 0 falls on the first level, in texels
	Scale                [3]float32
	NorthPole, SouthPole [3]float32
	Placement            [4]float32
	Borders              [4]float32
	Opacity              float32 // of an overlay
}

// Pyramid is the numbers that a filter's plan depends on.
type Pyramid struct {
	Widths, Heights, PerWidths [texels.MaxStreamedLevels]float32
	Offsets, Strides           [texels.MaxStreamedLevels]int32

	// Of a windowed layer: see level in cpu/internal/gen.
	PivotXs, PivotYs, FirstTurns [texels.MaxStreamedLevels]float32
	Wests, Easts, Norths, Souths [texels.MaxStreamedLevels]float32
	Haste, FadeFrom              float32

	LastLevel float32
	LastQuad  int32 // the last index that four texels can be read from
}
