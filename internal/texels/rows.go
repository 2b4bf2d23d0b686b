package texels

import (
	"bytes"
	"image"
	"runtime"
	"unsafe"
)

// Room is zeros that take no memory until they are written. Its words last only as long as it does, so keep it while they are used.
type Room struct {
	Words []uint32
	unmap runtime.Cleanup
}

// Rows is where tiles of one level are laid side by side, for the vector code.
type Rows struct {
	Words          []uint32
	Narrow         bool
	Offset, Stride int // in texels
	Round          int // the columns in which the rows go round the body, if they do
}

// NarrowStep is the texel that 1 stands for, in narrow rows.
const NarrowStep = maskMax / 0xff

// WordsFor is how many words so many of the texture's texels take in Rows.
func (t *Texture) WordsFor(texels int) int {
	if t.Narrow {
		return (texels + 3) / 4
	}
	return texels
}

// BytesOf gives the texels of narrow rows.
func BytesOf(words []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}

// Put copies a tile to a part of the rows.
func (r Rows) Put(t Tile, part image.Rectangle) {
	switch {
	case r.Narrow && t.isPlain:
		plain := bytes.Repeat([]byte{byte(t.Texels[0])}, TileSide)
		putRows(r, BytesOf(r.Words), part, func(row []byte, _ int) { copy(row, plain) })
	case r.Narrow && t.packed == nil:
		putRows(r, BytesOf(r.Words), part, func(row []byte, y int) {
			for x, texel := range t.Row(y)[:len(row)] {
				row[x] = byte(texel)
			}
		})
	case r.Narrow:
		putRows(r, BytesOf(r.Words), part, func(row []byte, y int) { copy(row, t.packed.indices[y*t.Stride:]) })
	case t.packed == nil:
		putRows(r, r.Words, part, func(row []uint32, y int) { copy(row, t.Row(y)) })
	default:
		putRows(r, r.Words, part, func(row []uint32, y int) { lookUp(row, t.packed.indices[y*t.Stride:], t.packed.table) })
	}
}

func putRows[T byte | uint32](r Rows, texels []T, part image.Rectangle, fill func(row []T, y int)) {
	for y := range part.Dy() {
		row := texels[r.Offset+(part.Min.Y+y)*r.Stride:]
		if fill(row[part.Min.X:part.Max.X], y); part.Min.X == 0 && r.Round > 0 {
			addApron(row[:r.Round])
		}
	}
}
