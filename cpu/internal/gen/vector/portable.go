package vector

import (
	"fmt"
	"io"
	"math"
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
	opMinUint: "int32(min(uint32(%s), uint32(%s)))", opAnd: "%s & %s", opOr: "%s | %s",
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

func writePortable(w io.Writer, stage Stage) {
	p := record(stage, 1)
	fmt.Fprintf(w, "\nfunc %sPortable(%s) {\n", stage.Name, goSignature(stage))
	for _, in := range p.invariants {
		fmt.Fprintf(w, "%v := %s\n", in.result, goExpression(in))
	}
	fmt.Fprintln(w, "for i := range min(int(b.count), rowLanes) {")
	declared := map[*value]bool{}
	for _, in := range p.body {
		switch in.op {
		case opStore:
			fmt.Fprintf(w, "%v[i] = %v\n", in.place, in.args[0])
		case opIfAny:
			fmt.Fprintf(w, "if %v < %v {\n", in.args[0], in.args[1])
		case opRepeat:
			fmt.Fprintln(w, "for {")
		case opWhileAny:
			fmt.Fprintf(w, "if !(%v < %v) {\nbreak\n}\n}\n", in.args[0], in.args[1])
		case opEndIf:
			fmt.Fprintln(w, "}")
		default:
			assign := map[bool]string{false: ":=", true: "="}[declared[in.result]]
			fmt.Fprintln(w, in.result, assign, goExpression(in))
			declared[in.result] = true
		}
	}
	fmt.Fprintln(w, "}\n}")
}

func goExpression(in instruction) string {
	switch in.op {
	case opConstant:
		if in.result.isInt {
			return fmt.Sprintf("int32(%d)", int32(in.number))
		}
		return "float32(" + strconv.FormatFloat(float64(math.Float32frombits(in.number)), 'g', -1, 32) + ")"
	case opUniform:
		return in.place.String()
	case opLoad:
		return fmt.Sprintf("%v[i]", in.place)
	case opLookUp:
		return fmt.Sprintf("%v[%v&15]", in.place, in.args[0])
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

func (v *value) String() string { return fmt.Sprint("v", v.id) }

func (p place) String() string {
	text := p.param.Name
	if p.field != "" {
		text += "." + p.field
	}
	if p.element >= 0 {
		text += fmt.Sprintf("[%d]", p.element)
	}
	return text
}
