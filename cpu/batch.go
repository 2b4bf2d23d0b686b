package cpu

import (
	"encoding/binary"
	"unsafe"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/uniform"
)

// row holds one number for each pixel of a batch. An integer is kept as its bits.
type row [rowLanes]float32

// uniformWords has room for frame.Uniforms, none of whose numbers is smaller than a word.
const uniformWords = unsafe.Sizeof(frame.Uniforms{}) / 4

// batch is a run of pixels on its way through the stages. The generated code finds its fields by name, and its rows
// at its start. It is large enough to be allocated on a page of its own, which aligns the rows.
type batch struct {
	rows
	lanes [rowLanes]int32    // 0, 1, 2…
	list  [listWords]float32 // has room for the widest footprints, so most of it is never touched

	destination []byte // where the pixels will go
	x, y, count int32  // the first pixel, and how many there are
	listBytes   int32  // how much of the list is in use
	empty       int32  // the bytes of a pixel that nothing is drawn on
	uniforms    [uniformWords]float32
}

func newBatch() *batch {
	b := new(batch)
	for i := range b.lanes {
		b.lanes[i] = int32(i)
	}
	return b
}

// load readies the batch for a pipeline's frame.
func (b *batch) load(p *pipeline) {
	f := &p.frame
	uniform.Pack((*[uniformWords]uint32)(unsafe.Pointer(&b.uniforms))[:0], &f.Uniforms)
	b.empty = int32(binary.LittleEndian.Uint32([]byte{f.Empty.R, f.Empty.G, f.Empty.B, f.Empty.A}))
	for id := range rowsID(len(layout)) {
		if p.filled.has(id) {
			b.fill(id, p.defaults[id])
		}
	}
}

func (b *batch) fill(id rowsID, values [4]float32) {
	rows := unsafe.Slice((*row)(unsafe.Add(unsafe.Pointer(b), layout[id].offset)), layout[id].count)
	for i := range rows {
		for lane := range rows[i] {
			rows[i][lane] = values[i]
		}
	}
}
