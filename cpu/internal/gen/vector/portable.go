package vector

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// goExpressions holds each operation as a Go expression of its arguments.
var goExpressions = map[op]string{
	opCopy: "%s", opAdd: "%s + %s", opSub: "%s - %s", opMul: "%s * %s", opDiv: "%s / %s",
	opMin: "lesser(%s, %s)", opMax: "greater(%s, %s)", opIfLess: "ifLess(%s, %s, %s, %s)",
	opMulAdd: "%s*%s + %s", opSubProduct: "%[3]s - %[1]s*%[2]s",
	opSqrt: "float32(math.Sqrt(float64(%s)))", opFloor: "float32(math.Floor(float64(%s)))",
	opToInt: "int32(%s)", opToFloat: "float32(%s)",
	opBits: "int32(math.Float32bits(%s))", opFromBits: "math.Float32frombits(uint32(%s))",
	opAddInt: "%s + %s", opSubInt: "%s - %s", opMulInt: "%s * %s", opMinInt: "min(%s, %s)", opMaxInt: "max(%s, %s)",
	opMinUint: "int32(min(uint32(%s), uint32(%s)))", opAnd: "%s & %s", opOr: "%s | %s", opXor: "%s ^ %s",
}

// goHelpers behave as the vector instructions do. The built-in min and max would spend time on NaN.
const goHelpers = `
func lesser(a, b float32) float32 { return ifLess(a, b, a, b) }

func greater(a, b float32) float32 { return ifLess(b, a, a, b) }

func ifLess(a, b, yes, no float32) float32 {
	if a < b {
		return yes
	}
	return no
}
`

func writePortable(w io.Writer, v variant) {
	p := v.record(1)
	fmt.Fprintf(w, "\nfunc %sPortable(b *Batch, s *Call) {\n", v.fullName())
	if slices.ContainsFunc(slices.Concat(p.invariants, p.body), func(in instruction) bool { return in.place.owner.variable == Texture.variable }) {
		fmt.Fprintln(w, "t := s.Texture")
	}
	for i, rows := range v.Params {
		if slices.Contains(v.reads, rows) || slices.Contains(v.writes, rows) {
			fmt.Fprintf(w, "%s := (*[%d]Row)(unsafe.Add(unsafe.Pointer(b), s.Args[%d]))\n", rows.name, len(rows.isInt), i)
		}
	}
	for _, in := range p.invariants {
		fmt.Fprintf(w, "%v := %s\n", in.result, v.goExpression(in))
	}
	for _, pass := range p.passes() {
		v.writePass(w, pass)
	}
	fmt.Fprintln(w, "}")
}

func (v *variant) writePass(w io.Writer, pass pass) {
	if list := pass.goesOver(); list != nil {
		fmt.Fprintf(w, "for list := b.List[:b.ListBytes/4]; len(list) >= %d; list = list[%[1]d:] {\n", list.entryVectors)
		fmt.Fprintf(w, "entry := (*[%d]float32)(list)\ni := math.Float32bits(entry[0]) / 4 %% RowLanes\n", list.entryVectors)
	} else {
		if list := pass.appendsTo(); list != nil {
			fmt.Fprintf(w, "var entry *[%d]float32\nb.ListBytes = 0\n", list.entryVectors)
		}
		fmt.Fprintln(w, "for i := range min(int(b.Count), RowLanes) {")
	}
	declared := map[*value]bool{}
	for _, in := range pass[1:] {
		switch in.op {
		case opStore:
			stored := in.args[0].String()
			if in.args[0].isInt {
				stored = fmt.Sprintf(goExpressions[opFromBits], stored)
			}
			fmt.Fprintf(w, "%s = %s\n", v.goElement(in.place), stored)
		case opIfAny:
			fmt.Fprintf(w, "if %v < %v {\n", in.args[0], in.args[1])
		case opRaise:
			fmt.Fprintln(w, in.place, "= true")
		case opAppend:
			words := in.place.rows.entryVectors
			fmt.Fprintf(w, "b.ListBytes = min(b.ListBytes+%d, %d)\n", 4*words, listWords*RowLanes/words*4*words)
			fmt.Fprintf(w, "entry = (*[%d]float32)(b.List[b.ListBytes/4-%[1]d:])\n", words)
			fallthrough
		case opExtend:
			fmt.Fprintf(w, "entry[0] = math.Float32frombits(%d<<16 | uint32(4*i))\n", in.place.element)
		case opIfExtended:
			fmt.Fprintf(w, "if math.Float32bits(entry[0])>>16 >= %d {\n", in.place.element)
		case opRepeat:
			fmt.Fprintln(w, "for {")
		case opWhileAny:
			fmt.Fprintf(w, "if !(%v < %v) {\nbreak\n}\n}\n", in.args[0], in.args[1])
		case opEndIf:
			fmt.Fprintln(w, "}")
		default:
			assign := map[bool]string{false: ":=", true: "="}[declared[in.result]]
			fmt.Fprintln(w, in.result, assign, v.goExpression(in))
			declared[in.result] = true
		}
	}
	fmt.Fprintln(w, "}")
}

func (v *variant) goExpression(in instruction) string {
	switch in.op {
	case opConstant:
		if in.result.isInt {
			return fmt.Sprintf("int32(%d)", int32(in.number))
		}
		return "float32(" + strconv.FormatFloat(float64(math.Float32frombits(in.number)), 'g', -1, 32) + ")"
	case opUniform:
		return asResult(in, in.place.String(), in.place.field == UniformWords)
	case opLoad:
		return asResult(in, v.goElement(in.place), true)
	case opFindRuns:
		return fmt.Sprintf("%v & (RowLanes - 1)", in.args[0])
	case opLoadRun:
		return asResult(in, fmt.Sprintf("b.%s[%d][%v]", in.place.rows.field(), in.place.element, in.args[0]), true)
	case opLane:
		return "int32(i)"
	case opLookUp:
		if table := in.place; table.element > 0 {
			table.element = -1
			return fmt.Sprintf("%v[%d+%v&7]", table, in.place.element, in.args[0])
		}
		return fmt.Sprintf("%v[%v&7]", in.place, in.args[0])
	case opTexel:
		return fmt.Sprintf("int32(%v[%v+%d])", in.place, in.args[0], in.number)
	case opShiftLeft:
		return fmt.Sprintf("%v << %d", in.args[0], in.number)
	case opShiftRight:
		return fmt.Sprintf("%v >> %d", in.args[0], in.number)
	}
	args := make([]any, len(in.args))
	for i, arg := range in.args {
		args[i] = arg
	}
	return fmt.Sprintf(goExpressions[in.op], args...)
}

// asResult reads an integer out of a place that keeps its bits as a float's.
func asResult(in instruction, place string, holdsFloats bool) string {
	if in.result.isInt && holdsFloats {
		return fmt.Sprintf(goExpressions[opBits], place)
	}
	return place
}

func (v *variant) goElement(at place) string {
	if at.rows.isList() {
		return fmt.Sprintf("entry[%d]", at.element)
	}
	if slices.Contains(v.Params, at.rows) {
		return fmt.Sprintf("%s[%d][i]", at.rows.name, at.element)
	}
	return fmt.Sprintf("b.%s[%d][i]", at.rows.field(), at.element)
}

func (v *value) String() string { return fmt.Sprint("v", v.id) }

func (p place) String() string {
	if p.rows != nil {
		return fmt.Sprintf("b.%s[%d][0]", p.rows.field(), p.element)
	}
	text := p.owner.variable + "." + p.field
	if p.element >= 0 {
		text += fmt.Sprintf("[%d]", p.element)
	}
	return text
}
