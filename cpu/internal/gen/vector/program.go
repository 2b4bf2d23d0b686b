// Package vector is the small vocabulary that the CPU's stages are written in, and its translation into AVX-512,
// AVX2 and portable Go.
//
// A stage is an ordinary Go function that works on one pixel. Running it records a program, which a target then
// applies to 16, 8 or 1 pixels at a time. Every operation is exactly rounded, so AVX-512 and AVX2 give the same bits.
package vector

import "math"

// Stage is one function of the generated code. Its first parameter is always "b *batch", whose field count says how
// many pixels there are; a target rounds that up to its own width.
type Stage struct {
	Name   string
	Params []Param // after the batch
	Body   func()
}

// Param is a pointer that a stage is given.
type Param struct{ Name, Type string }

// Batch is every stage's first parameter.
var Batch = Param{"b", "batch"}

// RowLanes is the most pixels in a batch. A multiple of 16, and small enough that a batch's rows stay in L1.
const RowLanes = 256

type op int

const (
	opConstant op = iota
	opUniform
	opLoad
	opStore
	opLookUp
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

	opIfAny // skips to its opEndIf
	opEndIf
	opRepeat
	opWhileAny // goes back to its opRepeat
)

type value struct {
	id    int
	isInt bool
}

// place is a field of a parameter, or with no field, what the parameter points to.
type place struct {
	param   Param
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

type program struct {
	lanes      int
	invariants []instruction // constants and uniforms
	body       []instruction
	values     int
	labels     uint32
}

// current is the program being recorded. Like avo's own builder it is global, so that stages read as plain maths.
var current *program

func record(stage Stage, lanes int) *program {
	current = &program{lanes: lanes}
	stage.Body()
	current.prune()
	return current
}

func newValue(isInt bool) *value {
	current.values++
	return &value{id: current.values, isInt: isInt}
}

func emit(in instruction) *value {
	current.body = append(current.body, in)
	return in.result
}

func floatOp(o op, args ...*value) F {
	return F{emit(instruction{op: o, result: newValue(false), args: args})}
}

func intOp(o op, number int, args ...*value) I {
	return I{emit(instruction{op: o, result: newValue(true), args: args, number: uint32(number)})}
}

func invariant(o op, isInt bool, number uint32, at place) *value {
	for _, in := range current.invariants {
		if in.op == o && in.result.isInt == isInt && in.number == number && in.place == at {
			return in.result
		}
	}
	result := newValue(isInt)
	current.invariants = append(current.invariants, instruction{op: o, result: result, number: number, place: at})
	return result
}

// K is a float constant.
func K(x float64) F { return F{invariant(opConstant, false, math.Float32bits(float32(x)), place{})} }

// N is an integer constant.
func N(x int32) I { return I{invariant(opConstant, true, uint32(x), place{})} }
