package vector

import "reflect"

// Condition is true or false for each pixel.
type Condition struct{ lesser, greater F }

// Below is a < b.
func (a F) Below(b F) Condition { return Condition{a, b} }

// Above is a > b.
func (a F) Above(b F) Condition { return Condition{b, a} }

// Pick is yes where the condition holds, and no elsewhere.
func (c Condition) Pick(yes, no F) F {
	return floatOp(opIfLess, c.lesser.v, c.greater.v, yes.v, no.v)
}

// IfAny runs body unless the condition fails for every pixel of the vector. It is only a saving: body must change
// nothing for a pixel that fails, or a pixel's colour would depend on its neighbours.
func IfAny(c Condition, body func()) {
	openBranch(c)
	body()
	closeBranch()
}

// RaiseIfAny flags the rows that the stage writes, if the condition holds for any pixel of the batch. A later stage that
// would change nothing for the other pixels can then be left out.
func RaiseIfAny(c Condition) {
	IfAny(c, func() { emit(instruction{op: opRaise, place: Batch.Field("Raised").at}) })
}

// branch is an IfAny that is being recorded.
type branch struct {
	Condition
	label uint32
}

func openBranch(c Condition) {
	b := branch{c, newLabel()}
	current.branches = append(current.branches, b)
	emit(instruction{op: opIfAny, args: []*value{c.lesser.v, c.greater.v}, number: b.label})
}

func closeBranch() {
	last := len(current.branches) - 1
	emit(instruction{op: opEndIf, number: current.branches[last].label})
	current.branches = current.branches[:last]
}

// PickIfAny is the result of costly, which must equal cheap wherever the condition fails. T is as for Rows.
func PickIfAny[T any](c Condition, cheap T, costly func() T) T {
	result := values(&cheap)
	for i, isInt := range leaves(reflect.TypeFor[T]()) {
		result[i] = newVariable(result[i], isInt)
	}
	IfAny(c, func() {
		for i, x := range values(new(costly())) {
			emit(instruction{op: opCopy, result: result[i], args: []*value{x}})
		}
	})
	return cheap
}

// RepeatWhileAny runs body, and again for as long as the condition that it returns holds for some pixel. As with
// IfAny, extra rounds must change nothing.
func RepeatWhileAny(body func() Condition) {
	label := newLabel()
	emit(instruction{op: opRepeat, number: label})
	c := body()
	emit(instruction{op: opWhileAny, args: []*value{c.lesser.v, c.greater.v}, number: label})
}

func newLabel() uint32 {
	current.labels++
	return current.labels
}

// Var is an F that can change, to carry a result out of a branch or round a loop.
type Var struct{ F }

// NewVar starts a variable.
func NewVar(initial F) Var { return Var{F{newVariable(initial.v, false)}} }

// IntVar is a Var of integers.
type IntVar struct{ I }

// NewIntVar starts a variable.
func NewIntVar(initial I) IntVar { return IntVar{I{newVariable(initial.v, true)}} }

func newVariable(initial *value, isInt bool) *value {
	v := emit(instruction{op: opCopy, result: newValue(isInt), args: []*value{initial}})
	v.isVariable = true
	return v
}

// Increase adds x to the variable.
func (v IntVar) Increase(x I) { emit(instruction{op: opAddInt, result: v.v, args: []*value{v.v, x.v}}) }

// Set replaces the variable's value.
func (v Var) Set(x F) { emit(instruction{op: opCopy, result: v.v, args: []*value{x.v}}) }

// Increase adds x to the variable.
func (v Var) Increase(x F) { emit(instruction{op: opAdd, result: v.v, args: []*value{v.v, x.v}}) }

// AddProduct adds a × b to the variable.
func (v Var) AddProduct(a, b F) {
	emit(instruction{op: opMulAdd, result: v.v, args: []*value{a.v, b.v, v.v}})
}
