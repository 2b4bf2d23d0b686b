package cpu

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/terrella/terrella/cpu/internal/kernels"
)

const rowLanes = kernels.RowLanes

type uniformWords [kernels.UniformWords]uint32

type batch struct {
	kernels.Batch
	flagged rowSet // by the stages that last wrote them
}

func newBatch() *batch {
	b := new(batch)
	for i := range b.Lanes {
		b.Lanes[i] = int32(i)
	}
	for i := range b.Octaves {
		b.Octaves[i] = float32(1.055 * math.Exp2(float64(i-8)/2.4))
	}
	return b
}

// words are the batch's uniforms.
func (b *batch) words() *uniformWords { return (*uniformWords)(unsafe.Pointer(&b.Uniforms)) }

// load readies the batch for a pipeline's frame.
func (b *batch) load(p *pipeline) {
	f := &p.frame
	*b.words() = p.uniforms
	b.Empty = int32(binary.LittleEndian.Uint32([]byte{f.Empty.R, f.Empty.G, f.Empty.B, f.Empty.A}))
	for id := range rowsID(len(layout)) {
		if p.filled.has(id) {
			b.fill(id, p.defaults[id])
		}
	}
}

func (b *batch) fill(id rowsID, values [4]float32) {
	rows := unsafe.Slice((*kernels.Row)(unsafe.Add(unsafe.Pointer(b), layout[id].offset)), layout[id].count)
	for i := range rows {
		for lane := range rows[i] {
			rows[i][lane] = values[i]
		}
	}
}
