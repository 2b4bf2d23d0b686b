package vector

import (
	"reflect"
	"strings"
	"unsafe"
)

// Rows holds a T for each pixel of a batch, and is how one stage hands its results to the next. T is an F, an I, or
// an array or struct of them, and takes one row for each.
type Rows[T any] struct {
	*Group
	first int // of the group's rows
}

// Group is Rows without its type.
type Group struct {
	name  string
	isInt []bool // of each row

	entryVectors int // of a List
}

// NewRows names some rows. They are part of the batch, unless they are among a stage's Params.
func NewRows[T any](name string) Rows[T] {
	return Rows[T]{Group: &Group{name: name, isInt: leaves(reflect.TypeFor[T]())}}
}

// Part is the rows of one field of a T.
func Part[T, U any](r Rows[T], field func(*T) *U) Rows[U] {
	whole := new(T)
	offset := uintptr(unsafe.Pointer(field(whole))) - uintptr(unsafe.Pointer(whole))
	return Rows[U]{r.Group, r.first + int(offset/unsafe.Sizeof(F{}))}
}

func (r Rows[T]) row(i int) place { return place{rows: r.Group, element: r.first + i} }

func leaves(t reflect.Type) (isInt []bool) {
	switch {
	case t.ConvertibleTo(reflect.TypeFor[F]()):
		return []bool{t != reflect.TypeFor[F]()}
	case t.Kind() == reflect.Array:
		for range t.Len() {
			isInt = append(isInt, leaves(t.Elem())...)
		}
	default:
		for field := range t.Fields() {
			isInt = append(isInt, leaves(field.Type)...)
		}
	}
	return isInt
}

// values views a T as its Fs and Is, each of which is one pointer.
func values[T any](x *T) []*value {
	return unsafe.Slice((**value)(unsafe.Pointer(x)), len(leaves(reflect.TypeFor[T]())))
}

// Load reads each pixel's T. The parts that a stage does not use cost nothing.
func (r Rows[T]) Load() (x T) {
	for i, isInt := range leaves(reflect.TypeFor[T]()) {
		values(&x)[i] = emit(instruction{op: opLoad, result: newValue(isInt), place: r.row(i)})
	}
	return x
}

// First gives every pixel the T of the batch's first, which an earlier stage wrote.
func (r Rows[T]) First() (x T) {
	for i, isInt := range leaves(reflect.TypeFor[T]()) {
		values(&x)[i] = invariant(instruction{op: opUniform, place: r.row(i)}, isInt)
	}
	return x
}

// Store writes each pixel's T.
func (r Rows[T]) Store(x T) {
	for i, v := range values(&x) {
		emit(instruction{op: opStore, args: []*value{v}, place: r.row(i)})
	}
}

// field is the name of the rows in a batch.
func (g *Group) field() string { return strings.ToUpper(g.name[:1]) + g.name[1:] }

// Count is the number of rows.
func (g *Group) Count() int { return len(g.isInt) }

// LoadAll is Load for code that serves rows of floats of any number.
func (r Rows[T]) LoadAll() (all []F) {
	for _, v := range values(new(r.Load())) {
		all = append(all, F{v})
	}
	return all
}

// StoreAll is its inverse.
func (r Rows[T]) StoreAll(all []F) { r.Store(*(*T)(unsafe.Pointer(&all[:r.Count()][0]))) }

// Lane is each pixel's place in its batch: 0, 1, 2…
func Lane() I { return intOp(opLane, 0) }
