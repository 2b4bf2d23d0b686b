package vector

// Struct is one of the structs of package kernels that a stage can see.
type Struct struct{ variable, typeName string }

// The structs.
var (
	Batch   = Struct{"b", "Batch"}
	Texture = Struct{"t", "Texture"}
	Pyramid = Struct{"t", "Pyramid"} // which starts the texture
)

// UniformWords is the batch's array of packed uniforms. It is of float32, and keeps an integer's bits as they are.
const UniformWords = "Uniforms"

// Field is a field of a Struct. The assembler finds it by name, through go_asm.h.
type Field struct{ at place }

// Field names one of the struct's fields.
func (s Struct) Field(name string) Field { return Field{place{owner: s, field: name, element: -1}} }

// At is an element of a field that is an array.
func (f Field) At(element int) Field {
	f.at.element = element
	return f
}

// Uniform reads a float32 that all pixels share.
func (f Field) Uniform() F { return F{invariant(instruction{op: opUniform, place: f.at}, false)} }

// UniformInt reads an int32 that all pixels share.
func (f Field) UniformInt() I { return I{invariant(instruction{op: opUniform, place: f.at}, true)} }

// LookUpCount is how many numbers a vector looks up among in one step.
const LookUpCount = 8

// LookUp indexes an array of float32, from its start or from the element At. From LookUpCount on, the index gives any number.
func (f Field) LookUp(index I) F {
	return F{emit(instruction{op: opLookUp, result: newValue(false), args: []*value{index.v}, place: f.at})}
}

// LookUpInt does the same for int32.
func (f Field) LookUpInt(index I) I {
	return I{emit(instruction{op: opLookUp, result: newValue(true), args: []*value{index.v}, place: f.at})}
}

// Quad is four consecutive texels for each pixel.
type Quad struct {
	from  place
	index Index
	quads [4]*value // quads[k] holds the texels of pixels k, k+4, k+8 and k+12
}

// Index is a place in a []uint32 that is safe to read from.
type Index struct{ v *value }

// UpTo turns anything outside 0 to last into last, so that no input can make a stage read out of bounds.
func (a I) UpTo(last I) Index { return Index(intOp(opMinUint, 0, a.v, last.v)) }

// Fetch reads four texels of a []uint32, from index on.
//
// One 128-bit load for each pixel and a transposition is faster than four gathers, or even two.
func (f Field) Fetch(index Index) Quad { return f.fetch(index, 2) }

// FetchBytes is Fetch and Pair for a []byte. It reads sixteen bytes, of which it keeps four.
func (f Field) FetchBytes(index Index) (pair func(half int) (left, right I)) {
	q := f.fetch(index, 0)
	if current.lanes == 1 {
		return q.Pair
	}
	word, _ := q.Pair(0)
	return func(half int) (left, right I) {
		if half == 0 {
			return word.And(N(0xff)), word.ShiftRight(8).And(N(0xff))
		}
		return word.ShiftRight(16).And(N(0xff)), word.ShiftRight(24).And(N(0xff))
	}
}

// fetch takes the shift that turns an index into bytes.
func (f Field) fetch(index Index, shift uint32) Quad {
	q := Quad{from: f.at, index: index}
	if current.lanes > 1 {
		emit(instruction{op: opSaveIndices, args: []*value{q.index.v}, number: shift, place: f.at})
		for k := range q.quads {
			q.quads[k] = intOp(opQuads, k).v
		}
	}
	return q
}

// Prefetch starts the texels at index on their way into the cache. It does so for one pixel in every so many, since
// neighbours share cache lines. Any index is safe.
func (f Field) Prefetch(index I, every int) {
	if current.lanes > 1 {
		emit(instruction{op: opSaveIndices, args: []*value{index.v}, number: 2, place: f.at})
		emit(instruction{op: opPrefetchTexels, number: uint32(every)})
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
