package texels

import (
	"image"
	"sync/atomic"
)

// A level is cut into tiles of this many texels a side, from its top left corner.
const (
	TileBits = 8
	TileSide = 1 << TileBits
)

// Tile is the texels of one tile, which never change. The zero value is no tile.
type Tile struct {
	Texels []uint32 // nil if it is packed
	Stride int
	ID     TileID

	isStandIn, isPlain bool
	packed             *packed
}

// packed is a byte for each texel, which picks it from a table. That takes a quarter of the memory, and is as quick to copy.
type packed struct {
	indices  []uint8
	table    *[256]uint32
	unpacked atomic.Pointer[[]uint32]
}

// TileID stands for a tile's texels, and is never used again for others.
type TileID int64

var lastID atomic.Int64

// newIDs returns the first of so many.
func newIDs(count int) TileID { return TileID(lastID.Add(int64(count)) - int64(count) + 1) }

func newTile(size image.Point) Tile {
	return Tile{Texels: newTexels(size.X * size.Y), Stride: size.X, ID: newIDs(1)}
}

// Row returns a row's texels, and whatever follows them. The tile must not be packed.
func (t Tile) Row(y int) []uint32 { return t.Texels[y*t.Stride:] }

func (t Tile) at(x, y int) uint32 {
	if t.packed == nil {
		return t.Row(y)[x]
	}
	return t.packed.table[t.packed.indices[y*t.Stride+x]]
}

// Unpacked returns the tile with its Texels, which it keeps from then on.
func (t Tile) Unpacked() Tile {
	if t.packed == nil {
		return t
	}
	if t.packed.unpacked.Load() == nil {
		texels := newTexels(len(t.packed.indices))
		lookUp(texels, t.packed.indices, t.packed.table)
		t.packed.unpacked.Store(&texels)
	}
	return Tile{Texels: *t.packed.unpacked.Load(), Stride: t.Stride, ID: t.ID}
}

// bytes is the memory that it takes, if it has its own.
func (t Tile) bytes() int {
	switch {
	case t.packed == nil:
		return 4 * len(t.Texels)
	case t.packed.unpacked.Load() == nil:
		return len(t.packed.indices)
	}
	return 5 * len(t.packed.indices)
}

func lookUp(texels []uint32, indices []uint8, table *[256]uint32) {
	indices = indices[:len(texels)]
	for ; len(texels) >= 8 && len(indices) >= 8; texels, indices = texels[8:], indices[8:] {
		texels[0], texels[1], texels[2], texels[3] = table[indices[0]], table[indices[1]], table[indices[2]], table[indices[3]]
		texels[4], texels[5], texels[6], texels[7] = table[indices[4]], table[indices[5]], table[indices[6]], table[indices[7]]
	}
	for x, index := range indices {
		texels[x] = table[index]
	}
}
