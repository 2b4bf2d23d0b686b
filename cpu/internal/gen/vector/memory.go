package vector

// Field is a field of the Go struct that a parameter points to. The assembler finds it by name, through go_asm.h.
type Field struct{ at place }

// Field names one of the struct's fields.
func (p Param) Field(name string) Field { return Field{place{param: p, field: name, element: -1}} }

// Rows is a parameter that points straight at an array of rows.
func (p Param) Rows() Field { return p.Field("") }

// At is an element of a field that is an array.
func (f Field) At(element int) Field {
	f.at.element = element
	return f
}

// Uniform reads a float32 that all pixels share.
func (f Field) Uniform() F { return F{invariant(opUniform, false, 0, f.at)} }

// UniformInt reads an int32 that all pixels share.
func (f Field) UniformInt() I { return I{invariant(opUniform, true, 0, f.at)} }

// Load reads each pixel's float from a row.
func (f Field) Load() F {
	return F{emit(instruction{op: opLoad, result: newValue(false), place: f.at})}
}

// LoadInt reads each pixel's integer from a row.
func (f Field) LoadInt() I {
	return I{emit(instruction{op: opLoad, result: newValue(true), place: f.at})}
}

// Store writes each pixel's float to a row.
func (f Field) Store(x F) { emit(instruction{op: opStore, args: []*value{x.v}, place: f.at}) }

// StoreInt writes each pixel's integer to a row.
func (f Field) StoreInt(x I) { f.Store(F(x)) }

// LookUp indexes a [16]float32 by the low four bits of index.
func (f Field) LookUp(index I) F {
	return F{emit(instruction{op: opLookUp, result: newValue(false), args: []*value{index.v}, place: f.at})}
}

// LookUpInt indexes a [16]int32 likewise.
func (f Field) LookUpInt(index I) I {
	return I{emit(instruction{op: opLookUp, result: newValue(true), args: []*value{index.v}, place: f.at})}
}

// Quad is four consecutive texels for each pixel.
type Quad struct {
	from  place
	index I
	quads [4]*value // quads[k] holds the texels of pixels k, k+4, k+8 and k+12
}

// Fetch reads four texels of a []uint32, from index on. Any index outside 0 to last reads at last, so that no
// input can make a stage read out of bounds.
//
// One 128-bit load for each pixel and a transposition is faster than four gathers, or even two.
func (f Field) Fetch(index, last I) Quad {
	q := Quad{from: f.at, index: intOp(opMinUint, 0, index.v, last.v)}
	if current.lanes > 1 {
		emit(instruction{op: opSaveIndices, args: []*value{q.index.v}, place: f.at})
		for k := range q.quads {
			q.quads[k] = intOp(opQuads, k).v
		}
	}
	return q
}

// Prefetch starts the texels at index on their way into the cache. It does so for every other pixel, since
// neighbours share cache lines. Any index is safe.
func (f Field) Prefetch(index I) {
	if current.lanes > 1 {
		emit(instruction{op: opSaveIndices, args: []*value{index.v}, place: f.at})
		emit(instruction{op: opPrefetchTexels})
	}
}

// PrefetchPixels does the same for a []byte that has four bytes for each pixel of the batch, or is empty.
func (f Field) PrefetchPixels() {
	if current.lanes > 1 {
		emit(instruction{op: opPrefetchPixels, place: f.at})
	}
}

// Pair returns texels 0 and 1 for half 0, and texels 2 and 3 for half 1.
func (q Quad) Pair(half int) (left, right I) {
	if current.lanes == 1 {
		texel := func(k int) I {
			return I{emit(instruction{op: opTexel, result: newValue(true), args: []*value{q.index.v}, number: uint32(k), place: q.from})}
		}
		return texel(2 * half), texel(2*half + 1)
	}
	interleave := [2]op{opLow32, opHigh32}[half]
	a, b := intOp(interleave, 0, q.quads[0], q.quads[1]), intOp(interleave, 0, q.quads[2], q.quads[3])
	return intOp(opLow64, 0, a.v, b.v), intOp(opHigh64, 0, a.v, b.v)
}
