// Package vector is the small vocabulary that the CPU's stages are written in, and its translation into AVX-512,
// AVX2, NEON and portable Go.
//
// A stage is an ordinary Go function that works on one pixel. Running it records a program, which a target then
// applies to 16, 8, 4 or 1 pixels at a time. Every operation is exactly rounded, so the three vector targets give the
// same bits, unless a stage looks at those of a NaN.
package vector

import (
	"math"
	"slices"
)

// RowLanes is the most pixels in a batch. A multiple of 16, and small enough that a batch's rows stay in L1.
const RowLanes = 256

type op int

const (
	opConstant op = iota
	opUniform
	opLoad
	opStore
	opLane
	opLookUp
	opFindRuns
	opLoadRun
	opCopy

	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opMulAdd
	opSubProduct
	opSqrt
	opFloor
	opIfLess
	opToInt
	opToFloat
	opBits
	opFromBits

	opAddInt
	opSubInt
	opMulInt
	opMinInt
	opMaxInt
	opMinUint
	opAnd
	opOr
	opXor
	opShiftLeft
	opShiftRight

	opTexel       // portable only
	opSaveIndices // this and the rest load texels into vectors
	opQuads
	opPrefetchTexels
	opPrefetchPixels
	opLow32
	opHigh32
	opLow64
	opHigh64

	opRaise
	opStartPass
	opAppend
	opExtend

	opIfAny // skips to its opEndIf
	opIfExtended
	opEndIf
	opRepeat
	opWhileAny // goes back to its opRepeat
)

// nesting is 1 for an operation that opens a branch or a loop, and −1 for one that closes it.
func (o op) nesting() int {
	return map[op]int{opIfAny: 1, opIfExtended: 1, opRepeat: 1, opEndIf: -1, opWhileAny: -1}[o]
}

type value struct {
	id          int
	isInt       bool
	isVariable  bool
	isInvariant bool // all pixels share it
	isConstant  bool
	bits        uint32 // of a constant
}

// place is one of some rows, or else a field of a struct.
type place struct {
	rows    *Group
	owner   Struct
	field   string
	element int // -1 for a field that is not an array
}

type instruction struct {
	op     op
	result *value
	args   []*value
	number uint32 // a constant's bits, a shift, a texel's offset, or the label of a branch
	place  place
}

// staysInItsRow is true of a load from rows that the stage never changes, which are as good as a copy on the stack.
func (in instruction) staysInItsRow(changed []*Group) bool {
	return in.op == opLoad && !slices.Contains(changed, in.place.rows)
}

type program struct {
	lanes      int
	invariants []instruction // what all pixels share, which is worked out before the first
	body       []instruction
	values     int
	labels     uint32
	branches   []branch // that are open
	overList   *Group   // that the pass being recorded goes over

	settings map[Switch]bool
	asked    []Switch // that were not settled
}

// current is the program being recorded. Like avo's own builder it is global, so that stages read as plain maths.
var current *program

func newValue(isInt bool) *value {
	current.values++
	return &value{id: current.values, isInt: isInt}
}

func emit(in instruction) *value {
	current.body = append(current.body, in)
	return in.result
}

func floatOp(o op, args ...*value) F {
	if shorter := fold(o, args); shorter != nil {
		return F{shorter}
	}
	return F{compute(instruction{op: o, args: args}, false)}
}

func intOp(o op, number int, args ...*value) I {
	return I{compute(instruction{op: o, args: args, number: uint32(number)}, true)}
}

// compute records an operation with no side effect.
func compute(in instruction, isInt bool) *value {
	if len(in.args) > 0 && !slices.ContainsFunc(in.args, func(v *value) bool { return !v.isInvariant }) {
		return invariant(in, isInt)
	}
	in.result = newValue(isInt)
	return emit(in)
}

func invariant(in instruction, isInt bool) *value {
	for _, known := range current.invariants {
		if known.op == in.op && known.result.isInt == isInt && known.number == in.number && known.place == in.place && slices.Equal(known.args, in.args) {
			return known.result
		}
	}
	in.result = newValue(isInt)
	in.result.isInvariant, in.result.isConstant, in.result.bits = true, in.op == opConstant, in.number
	current.invariants = append(current.invariants, in)
	return in.result
}

// K is a float constant.
func K(x float64) F {
	return F{invariant(instruction{op: opConstant, number: math.Float32bits(float32(x))}, false)}
}

// N is an integer constant.
func N(x int32) I { return I{invariant(instruction{op: opConstant, number: uint32(x)}, true)} }
