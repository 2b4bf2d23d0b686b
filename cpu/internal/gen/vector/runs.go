package vector

import "reflect"

// Run says which of a batch's runs each pixel is in. An earlier stage can work something out once for each run of like
// pixels, and leave it in the first places of its rows.
type Run struct{ v *value }

// RunOf takes numbers that start at 0, and rise by 0 or 1 from each pixel to the next. A vector's runs then lie side by
// side, so that one load and one shuffle hand them out. The result lasts until the next Fetch, Prefetch or pass.
func RunOf(numbers Rows[I]) Run {
	return Run{emit(instruction{op: opFindRuns, result: newValue(true), args: []*value{numbers.Load().v}, place: numbers.row(0)})}
}

// At reads the T of each pixel's run.
func (r Rows[T]) At(run Run) (x T) {
	for i, isInt := range leaves(reflect.TypeFor[T]()) {
		values(&x)[i] = emit(instruction{op: opLoadRun, result: newValue(isInt), args: []*value{run.v}, place: r.row(i)})
	}
	return x
}
