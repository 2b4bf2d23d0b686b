package vector

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// General registers.
var (
	structRegisters = map[Struct]reg.GPPhysical{Batch: reg.RAX, Texture: reg.RBX, Pyramid: reg.RBX}
	paramRegisters  = [maxParams]reg.GPPhysical{reg.RCX, reg.RDX, reg.R11, reg.R12}
	laneOffset      = reg.RSI // bytes into each row
	laneLimit       = reg.RDI
	texelBase       = reg.R8
	spillBase       = reg.R9 // the stack frame, aligned to a cache line
	texelIndex      = reg.R10
	entry           = reg.R13 // of the list
	entryLimit      = reg.R15
)

// scratchRegisters are kept back to hold the operands that live in memory.
const scratchRegisters = 3

// assembler writes one stage for one instruction set.
type assembler struct {
	*build.Context
	set       instructionSet
	variant   variant
	constants *constantPool
	registers map[*value]int
	homes     map[*value]instruction // the load of a value that is left in its row
	slots     map[*value]int         // where any other value without a register lives
	indices   operand.Mem            // where opSaveIndices left its vector
	shift     uint32                 // from those to bytes
}

func (a *assembler) stage(v variant) {
	p := v.record(a.set.lanes)
	a.variant, a.registers, a.homes, a.slots = v, nil, map[*value]instruction{}, map[*value]int{}
	a.Function(v.fullName() + a.set.suffix)
	a.loadArguments()
	a.LEAQ(operand.NewStackAddr(cacheLine-1), spillBase)
	a.ANDQ(operand.I8(-cacheLine), spillBase)
	a.loadInvariants(p)
	if slices.ContainsFunc(p.body, func(in instruction) bool { return in.op == opQuads }) {
		a.set.beforeQuads(a)
	}
	for i, pass := range p.passes() {
		if pass.goesOver() == nil {
			a.overPixels(fmt.Sprint("pass", i), pass)
		} else {
			a.overEntries(fmt.Sprint("pass", i), pass)
		}
	}
	a.VZEROUPPER()
	a.RET()
	a.AllocLocal(cacheLine + (1+len(a.slots))*a.vectorBytes())
}

func (a *assembler) overPixels(label string, pass pass) {
	list, made := a.address(Batch.Field("List").at), pass.appendsTo()
	if made != nil {
		a.LEAQ(list.Offset(-a.entryBytes(made)), entry)
		a.LEAQ(list.Offset(4*listWords*RowLanes-a.entryBytes(made)), entryLimit)
	}
	a.MOVLQZX(a.address(Batch.Field("Count").at), laneLimit)
	a.SHLQ(operand.U8(2), laneLimit)
	a.XORQ(laneOffset, laneOffset)

	a.Label(label)
	for _, in := range pass[1:] {
		a.instruction(in)
	}
	a.ADDQ(operand.U8(a.vectorBytes()), laneOffset)
	a.CMPQ(laneOffset, laneLimit)
	a.JLT(operand.LabelRef(label))
	if made != nil {
		a.LEAQ(list.Offset(-a.entryBytes(made)), entryLimit)
		a.SUBQ(entryLimit, entry)
		a.MOVL(entry.As32(), a.address(Batch.Field("ListBytes").at))
	}
}

func (a *assembler) overEntries(label string, pass pass) {
	a.LEAQ(a.address(Batch.Field("List").at), entry)
	a.MOVLQZX(a.address(Batch.Field("ListBytes").at), entryLimit)
	a.ADDQ(entry, entryLimit)
	a.JMP(operand.LabelRef(label + "End"))

	a.Label(label)
	a.MOVWQZX(operand.Mem{Base: entry}, laneOffset)
	for _, in := range pass[1:] {
		a.instruction(in)
	}
	a.ADDQ(operand.U32(a.entryBytes(pass.goesOver())), entry)
	a.Label(label + "End")
	a.CMPQ(entry, entryLimit)
	a.JCS(operand.LabelRef(label))
}

func (a *assembler) loadArguments() {
	batch, step := structRegisters[Batch], texelIndex
	field := func(name string) operand.Mem {
		return operand.Mem{Base: step, Symbol: operand.Symbol{Name: "Call_" + name}}
	}
	a.SignatureExpr("func(b, s *byte)")
	a.Load(a.Param("b"), batch)
	a.Load(a.Param("s"), step)
	if a.variant.Textured {
		a.MOVQ(field("Texture"), structRegisters[Texture])
	}
	for i := range a.variant.Params {
		a.MOVQ(field("Args").Offset(8*i), paramRegisters[i])
		a.ADDQ(batch, paramRegisters[i])
	}
}

// loadInvariants works them out in memory, before any register is given away, and then fetches those that get one.
// Even a constant becomes a whole vector on the stack, since most instructions can take an operand from there.
func (a *assembler) loadInvariants(p *program) {
	for _, in := range p.invariants {
		a.instruction(in)
	}
	a.registers = p.allocate(a.set.registers-scratchRegisters, a.variant.writes)
	for _, in := range p.invariants {
		if register, ok := a.registers[in.result]; ok {
			a.VMOVUPS(a.slot(in.result), a.vector(register))
		}
	}
}

const cacheLine = 64

func (a *assembler) vector(number int) reg.VecPhysical {
	return reg.Vector.Lookup(reg.Index(number), a.set.width).(reg.VecPhysical)
}

func (a *assembler) scratch(k int) reg.VecPhysical { return a.vector(a.set.registers - 1 - k) }

func (a *assembler) vectorBytes() int { return 4 * a.set.lanes }

func (a *assembler) entryBytes(list *Group) int { return list.entryVectors * a.vectorBytes() }

func (a *assembler) slot(v *value) operand.Mem {
	if _, ok := a.slots[v]; !ok {
		a.slots[v] = 1 + len(a.slots)
	}
	return operand.Mem{Base: spillBase, Disp: a.slots[v] * a.vectorBytes()}
}

func (a *assembler) address(at place) operand.Mem {
	if at.rows != nil {
		return operand.Mem{Base: structRegisters[Batch], Disp: 4 * RowLanes * at.element, Symbol: operand.Symbol{Name: "Rows_" + at.rows.field()}}
	}
	return operand.Mem{Base: structRegisters[at.owner], Disp: 4 * max(at.element, 0), Symbol: operand.Symbol{Name: at.owner.typeName + "_" + at.field}}
}

func (a *assembler) row(at place) operand.Mem {
	if at.rows.isList() {
		return operand.Mem{Base: entry, Disp: at.element * a.vectorBytes()}
	}
	address := operand.Mem{Base: structRegisters[Batch], Symbol: operand.Symbol{Name: "Rows_" + at.rows.field()}} // which start the batch
	if i := slices.Index(a.variant.Params, at.rows); i >= 0 {
		address = operand.Mem{Base: paramRegisters[i]}
	}
	return address.Offset(4*RowLanes*at.element).Idx(laneOffset, 1)
}

// where is a value's register, or else its address.
func (a *assembler) where(v *value) operand.Op {
	if register, ok := a.registers[v]; ok {
		return a.vector(register)
	}
	if load, ok := a.homes[v]; ok {
		return a.row(load.place)
	}
	return a.slot(v)
}

// read returns a register that holds v: its own, or scratch register k.
func (a *assembler) read(v *value, k int) reg.VecPhysical {
	if register, ok := a.where(v).(reg.VecPhysical); ok {
		return register
	}
	a.move(a.where(v), a.scratch(k))
	return a.scratch(k)
}

func (a *assembler) move(from operand.Op, to reg.VecPhysical) {
	if from != operand.Op(to) {
		a.VMOVUPS(from, to)
	}
}

func (a *assembler) instruction(in instruction) {
	result := a.scratch(0)
	register, inRegister := a.registers[in.result]
	switch {
	case inRegister:
		result = a.vector(register)
	case in.staysInItsRow(a.variant.writes):
		a.homes[in.result] = in
		return
	case in.op == opCopy:
		a.VMOVUPS(a.read(in.args[0], 0), a.slot(in.result))
		return
	}
	a.compute(in, result)
	if in.result != nil && !inRegister {
		a.VMOVUPS(result, a.slot(in.result))
	}
}

// commuting are the operations whose first two operands may change places. Only the second can be in memory.
var commuting = []op{opAdd, opMul, opMulAdd, opSubProduct, opAddInt, opMulInt, opMinInt, opMaxInt, opMinUint, opAnd, opOr, opXor}

func (a *assembler) compute(in instruction, result reg.VecPhysical) {
	if slices.Contains(commuting, in.op) && operand.IsMem(a.where(in.args[0])) {
		in.args = append([]*value{in.args[1], in.args[0]}, in.args[2:]...)
	}
	first := func() reg.VecPhysical { return a.read(in.args[0], 0) }
	anywhere := func(k int) operand.Op { return a.where(in.args[k]) }
	if binary := a.binary(in.op); binary != nil {
		binary(anywhere(1), first(), result)
		return
	}
	switch in.op {
	case opConstant:
		a.VBROADCASTSS(a.constants.address(in.number), result)
	case opUniform:
		a.VBROADCASTSS(a.address(in.place), result)
	case opLoad:
		a.VMOVUPS(a.row(in.place), result)
	case opLane:
		a.VMOVUPS(a.address(Batch.Field("Lanes").at).Idx(laneOffset, 1), result)
	case opStore:
		a.VMOVUPS(first(), a.row(in.place))
	case opCopy:
		a.move(anywhere(0), result)
	case opMulAdd:
		a.fused(first(), anywhere(1), anywhere(2), result, a.VFMADD132PS, a.VFMADD213PS, a.VFMADD231PS)
	case opSubProduct:
		a.fused(first(), anywhere(1), anywhere(2), result, a.VFNMADD132PS, a.VFNMADD213PS, a.VFNMADD231PS)
	case opSqrt:
		a.VSQRTPS(anywhere(0), result)
	case opToInt:
		a.VCVTTPS2DQ(anywhere(0), result)
	case opToFloat:
		a.VCVTDQ2PS(anywhere(0), result)
	case opShiftLeft:
		a.VPSLLD(operand.U8(in.number), first(), result)
	case opShiftRight:
		a.VPSRAD(operand.U8(in.number), first(), result)
	case opSaveIndices:
		var inMemory bool
		a.shift = in.number
		if a.indices, inMemory = anywhere(0).(operand.Mem); !inMemory {
			a.indices = operand.Mem{Base: spillBase}
			a.VMOVUPS(first(), a.indices)
		}
		a.MOVQ(a.address(in.place), texelBase)
	case opQuads:
		a.quads(int(in.number), result)
	case opPrefetchTexels:
		for lane := 0; lane < a.set.lanes; lane += int(in.number) {
			a.PREFETCHT0(a.texelsOf(lane))
		}
	case opPrefetchPixels:
		a.MOVQ(a.address(in.place), texelBase)
		a.PREFETCHT0(operand.Mem{Base: texelBase, Index: laneOffset, Scale: 1})
	case opFloor:
		a.set.floor(a, first(), result)
	case opLookUp:
		a.VPERMPS(a.address(in.place), first(), result)
	case opFindRuns:
		a.MOVL(a.row(in.place), texelIndex.As32())
		a.ANDL(operand.U32(RowLanes-1), texelIndex.As32())
		a.LEAQ(operand.Mem{Base: structRegisters[Batch], Index: texelIndex, Scale: 4}, texelBase)
		a.VPBROADCASTD(a.row(in.place), a.scratch(1))
		a.VPSUBD(a.scratch(1), first(), result)
	case opLoadRun:
		runs := a.address(in.place)
		runs.Base = texelBase
		a.VPERMPS(runs, first(), result)
	case opIfLess:
		a.set.compare(a, first(), anywhere(1))
		a.set.blend(a, anywhere(2), a.read(in.args[3], 2), result)
	case opIfAny, opWhileAny:
		a.set.compare(a, first(), anywhere(1))
		a.set.testAny(a)
		map[op]func(operand.Op){opIfAny: a.JEQ, opWhileAny: a.JNE}[in.op](operand.LabelRef(fmt.Sprint("branch", in.number)))
	case opRaise:
		a.MOVB(operand.U8(1), a.address(in.place))
	case opAppend:
		a.LEAQ(operand.Mem{Base: entry, Disp: a.entryBytes(in.place.rows)}, texelIndex)
		a.CMPQ(texelIndex, entryLimit)
		a.CMOVQLS(texelIndex, entry)
		a.LEAL(operand.Mem{Base: laneOffset, Disp: in.place.element << 16}, texelIndex.As32())
		a.MOVL(texelIndex.As32(), operand.Mem{Base: entry})
	case opExtend:
		a.MOVB(operand.U8(in.place.element), operand.Mem{Base: entry, Disp: 2})
	case opIfExtended:
		a.CMPB(operand.Mem{Base: entry, Disp: 2}, operand.U8(in.place.element))
		a.JCS(operand.LabelRef(fmt.Sprint("branch", in.number)))
	case opEndIf, opRepeat:
		a.Label(fmt.Sprint("branch", in.number))
	default:
		panic(fmt.Sprint("no instruction for operation ", in.op))
	}
}

type mnemonic = func(...operand.Op)

func (a *assembler) binary(o op) mnemonic {
	return map[op]mnemonic{
		opAdd: a.VADDPS, opSub: a.VSUBPS, opMul: a.VMULPS, opDiv: a.VDIVPS, opMin: a.VMINPS, opMax: a.VMAXPS,
		opAddInt: a.VPADDD, opSubInt: a.VPSUBD, opMulInt: a.VPMULLD,
		opMinInt: a.VPMINSD, opMaxInt: a.VPMAXSD, opMinUint: a.VPMINUD, opAnd: a.VANDPS, opOr: a.VORPS, opXor: a.VXORPS,
		opLow32: a.VPUNPCKLDQ, opHigh32: a.VPUNPCKHDQ, opLow64: a.VPUNPCKLQDQ, opHigh64: a.VPUNPCKHQDQ,
	}[o]
}

// fused picks the form of ±x·y + z that overwrites the operand that the result may have. The forms are named for the
// order of their operands, the third of which can be in memory.
func (a *assembler) fused(x reg.VecPhysical, y, z operand.Op, result reg.VecPhysical, form132, form213, form231 mnemonic) {
	switch over := operand.Op(result); {
	case over != z && over == y:
		form213(z, x, result)
	case over != z && result == x && operand.IsRegister(y):
		form213(z, y, result)
	case over != z && result == x && operand.IsRegister(z):
		form132(y, z, result)
	case over != z && result == x:
		a.move(z, a.scratch(2))
		form132(y, a.scratch(2), result)
	default:
		a.move(z, result)
		form231(y, x, result)
	}
}

// texelsOf is the address that one lane of the saved indices names.
func (a *assembler) texelsOf(lane int) operand.Mem {
	a.MOVL(a.indices.Offset(4*lane), texelIndex.As32())
	return operand.Mem{Base: texelBase, Index: texelIndex, Scale: 1 << a.shift}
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
