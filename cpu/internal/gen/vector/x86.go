package vector

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// General registers. Parameters take the first four.
var (
	paramRegisters = []reg.GPPhysical{reg.RAX, reg.RBX, reg.RCX, reg.RDX}
	laneOffset     = reg.RSI // bytes into each row
	laneLimit      = reg.RDI
	texelBase      = reg.R8
	spillBase      = reg.R9 // the stack frame, aligned to a cache line
	texelIndex     = reg.R10
)

// scratchRegisters are kept back to hold the operands that live in memory.
const scratchRegisters = 3

// assembler writes one stage for one instruction set.
type assembler struct {
	*build.Context
	set       instructionSet
	params    []Param
	constants *constantPool
	registers map[*value]int
	homes     map[*value]instruction // where an invariant comes from
	slots     map[*value]int         // where any other value without a register lives
}

func (a *assembler) stage(stage Stage) {
	p := record(stage, a.set.lanes)
	a.params = append([]Param{Batch}, stage.Params...)
	a.registers = p.allocate(a.set.registers - scratchRegisters)
	a.homes, a.slots = map[*value]instruction{}, map[*value]int{}

	a.Function(stage.Name + a.set.suffix)
	a.SignatureExpr("func(" + signature(a.params, func(Param) string { return "*byte" }) + ")")
	for i, param := range a.params {
		a.Load(a.Param(param.Name), paramRegisters[i])
	}
	a.LEAQ(operand.NewStackAddr(cacheLine-1), spillBase)
	a.ANDQ(operand.I8(-cacheLine), spillBase)
	for _, in := range p.invariants {
		a.homes[in.result] = in
		if register, ok := a.registers[in.result]; ok {
			a.broadcast(in, a.vector(register))
		}
	}
	if slices.ContainsFunc(p.body, func(in instruction) bool { return in.op == opQuads }) {
		a.set.beforeQuads(a)
	}
	a.MOVLQZX(a.address(Batch.Field("count").at, 0), laneLimit)
	a.SHLQ(operand.U8(2), laneLimit)
	a.XORQ(laneOffset, laneOffset)

	a.Label("pixels")
	for _, in := range p.body {
		a.instruction(in)
	}
	a.ADDQ(operand.U8(4*a.set.lanes), laneOffset)
	a.CMPQ(laneOffset, laneLimit)
	a.JLT(operand.LabelRef("pixels"))
	a.VZEROUPPER()
	a.RET()
	a.AllocLocal(cacheLine + (1+len(a.slots))*4*a.set.lanes)
}

const cacheLine = 64

func (a *assembler) vector(number int) reg.VecPhysical {
	return reg.Vector.Lookup(reg.Index(number), a.set.width).(reg.VecPhysical)
}

func (a *assembler) scratch(k int) reg.VecPhysical { return a.vector(a.set.registers - 1 - k) }

// indices is where opSaveIndices leaves its vector.
func (a *assembler) indices() operand.Mem { return operand.Mem{Base: spillBase} }

func (a *assembler) slot(v *value) operand.Mem {
	if _, ok := a.slots[v]; !ok {
		a.slots[v] = 1 + len(a.slots)
	}
	return operand.Mem{Base: spillBase, Disp: a.slots[v] * 4 * a.set.lanes}
}

func (a *assembler) address(at place, elementSize int) operand.Mem {
	address := operand.Mem{Base: paramRegisters[slices.Index(a.params, at.param)], Disp: max(at.element, 0) * elementSize}
	if at.field != "" {
		address.Symbol = operand.Symbol{Name: at.param.Type + "_" + at.field}
	}
	return address
}

func (a *assembler) row(at place) operand.Mem { return a.address(at, 4*RowLanes).Idx(laneOffset, 1) }

func (a *assembler) broadcast(in instruction, to reg.VecPhysical) {
	if in.op == opConstant {
		a.VBROADCASTSS(a.constants.address(in.number), to)
	} else {
		a.VBROADCASTSS(a.address(in.place, 4), to)
	}
}

// read returns a register that holds v: its own, or scratch register k.
func (a *assembler) read(v *value, k int) reg.VecPhysical {
	if register, ok := a.registers[v]; ok {
		return a.vector(register)
	}
	if home, ok := a.homes[v]; ok {
		a.broadcast(home, a.scratch(k))
	} else {
		a.VMOVUPS(a.slot(v), a.scratch(k))
	}
	return a.scratch(k)
}

func (a *assembler) move(from, to reg.VecPhysical) {
	if from != to {
		a.VMOVAPS(from, to)
	}
}

func (a *assembler) instruction(in instruction) {
	result := a.scratch(0)
	register, inRegister := a.registers[in.result]
	if inRegister {
		result = a.vector(register)
	}
	a.compute(in, result)
	if in.result != nil && !inRegister {
		a.VMOVUPS(result, a.slot(in.result))
	}
}

func (a *assembler) compute(in instruction, result reg.VecPhysical) {
	arg := func(k int) reg.VecPhysical { return a.read(in.args[k], k) }
	label := fmt.Sprintf("branch%d", in.number)
	if binary := a.binary(in.op); binary != nil {
		binary(arg(1), arg(0), result)
		return
	}
	switch in.op {
	case opLoad:
		a.VMOVUPS(a.row(in.place), result)
	case opStore:
		a.VMOVUPS(arg(0), a.row(in.place))
	case opCopy:
		a.move(arg(0), result)
	case opMulAdd:
		a.fused(arg(0), arg(1), arg(2), result, a.VFMADD213PS, a.VFMADD231PS)
	case opSubProduct:
		a.fused(arg(0), arg(1), arg(2), result, a.VFNMADD213PS, a.VFNMADD231PS)
	case opSqrt:
		a.VSQRTPS(arg(0), result)
	case opToInt:
		a.VCVTTPS2DQ(arg(0), result)
	case opToFloat:
		a.VCVTDQ2PS(arg(0), result)
	case opShiftLeft:
		a.VPSLLD(operand.U8(in.number), arg(0), result)
	case opShiftRight:
		a.VPSRAD(operand.U8(in.number), arg(0), result)
	case opSaveIndices:
		a.VMOVUPS(arg(0), a.indices())
		a.MOVQ(a.address(in.place, 0), texelBase)
	case opQuads:
		a.quads(int(in.number), result)
	case opPrefetchTexels:
		for lane := 0; lane < a.set.lanes; lane += 2 {
			a.PREFETCHT0(a.texelsOf(lane))
		}
	case opPrefetchPixels:
		a.MOVQ(a.address(in.place, 0), texelBase)
		a.PREFETCHT0(operand.Mem{Base: texelBase, Index: laneOffset, Scale: 1})
	case opFloor:
		a.set.floor(a, arg(0), result)
	case opLookUp:
		a.set.lookUp(a, a.address(in.place, 0), arg(0), result)
	case opIfLess:
		a.set.compare(a, arg(0), arg(1))
		a.set.blend(a, a.read(in.args[2], 1), a.read(in.args[3], 2), result)
	case opIfAny:
		a.set.compare(a, arg(0), arg(1))
		a.set.testAny(a)
		a.JEQ(operand.LabelRef(label))
	case opWhileAny:
		a.set.compare(a, arg(0), arg(1))
		a.set.testAny(a)
		a.JNE(operand.LabelRef(label))
	case opEndIf, opRepeat:
		a.Label(label)
	default:
		panic(fmt.Sprint("no instruction for operation ", in.op))
	}
}

type mnemonic = func(...operand.Op)

func (a *assembler) binary(o op) mnemonic {
	return map[op]mnemonic{
		opAdd: a.VADDPS, opSub: a.VSUBPS, opMul: a.VMULPS, opDiv: a.VDIVPS, opMin: a.VMINPS, opMax: a.VMAXPS,
		opAddInt: a.VPADDD, opSubInt: a.VPSUBD, opMulInt: a.VPMULLD,
		opMinInt: a.VPMINSD, opMaxInt: a.VPMAXSD, opMinUint: a.VPMINUD, opAnd: a.VANDPS, opOr: a.VORPS,
		opLow32: a.VPUNPCKLDQ, opHigh32: a.VPUNPCKHDQ, opLow64: a.VPUNPCKLQDQ, opHigh64: a.VPUNPCKHQDQ,
	}[o]
}

// fused picks the form of ±x·y + z that overwrites the operand that the result may have.
func (a *assembler) fused(x, y, z, result reg.VecPhysical, overFactor, overAddend mnemonic) {
	switch {
	case result == x && result != z:
		overFactor(z, y, result)
	case result == y && result != z:
		overFactor(z, x, result)
	default:
		a.move(z, result)
		overAddend(y, x, result)
	}
}

// texelsOf is the address that one lane of the saved indices names.
func (a *assembler) texelsOf(lane int) operand.Mem {
	a.MOVL(a.indices().Offset(4*lane), texelIndex.As32())
	return operand.Mem{Base: texelBase, Index: texelIndex, Scale: 4}
}

// quads loads four texels for every fourth pixel, from pixel first on.
func (a *assembler) quads(first int, result reg.VecPhysical) {
	for part := range a.set.lanes / 4 {
		if texels := a.texelsOf(4*part + first); part == 0 {
			a.VMOVUPS(texels, result.AsX())
		} else {
			a.set.insert(a, part, texels, result)
		}
	}
}
