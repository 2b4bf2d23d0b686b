package vector

import "reflect"

// List lets a stage leave any number of entries for each vector of pixels, to be gone through later in one loop. No
// branch in that loop depends on how many a vector has, so the processor can run far ahead in it.
//
// A batch has room for one list, so each replaces the last. When it is full, a new entry replaces the one before.
type List[T any] struct{ *Group }

// listWords is the room that each pixel has in the list.
const listWords = 896

// theList stands for any list among the rows that a stage reads or writes.
var theList = &Group{name: "list"}

// NewList makes a list whose entries hold a T, and have room for so many more numbers. Those come from Extend, or are
// carried from pass to pass. The most entries that a vector can need must fit.
//
// An entry starts with a vector that holds two 16-bit numbers: the place of its pixels in a row, in bytes, and how many
// vectors after that one are filled.
func NewList[T any](more, mostEntries int) List[T] {
	isInt := leaves(reflect.TypeFor[T]())
	l := List[T]{&Group{name: theList.name, isInt: isInt, entryVectors: 1 + len(isInt) + more}}
	if mostEntries*l.entryVectors > listWords {
		panic("the list has no room for so many entries")
	}
	return l
}

// Append adds an entry. As with IfAny, it must change nothing for the pixels that did not ask for it.
func (l List[T]) Append(x T) {
	emit(instruction{op: opAppend, place: l.inEntry(l.Count() - 1)})
	for i, v := range values(&x) {
		emit(instruction{op: opStore, args: []*value{v}, place: l.inEntry(i)})
	}
}

// Extend gives the newest entry its further number i, counted from 0. It must have those before.
func (l List[T]) Extend(i int, x F) {
	at := l.inEntry(l.Count() + i)
	emit(instruction{op: opExtend, place: at})
	emit(instruction{op: opStore, args: []*value{x.v}, place: at})
}

// ForEach ends the pass, and runs body once for each entry, on the rows of that entry's pixels.
func (l List[T]) ForEach(body func(entry T)) {
	startPass(l.Group)
	var x T
	for i, isInt := range l.isInt {
		values(&x)[i] = emit(instruction{op: opLoad, result: newValue(isInt), place: l.inEntry(i)})
	}
	body(x)
	startPass(nil)
}

// IfExtended runs body with the further number i of the entry at hand, if it has one.
func (l List[T]) IfExtended(i int, body func(x F)) {
	label, at := newLabel(), l.inEntry(l.Count()+i)
	emit(instruction{op: opIfExtended, number: label, place: at})
	body(F{emit(instruction{op: opLoad, result: newValue(false), place: at})})
	emit(instruction{op: opEndIf, number: label})
}

func (g *Group) isList() bool { return g != nil && g.entryVectors > 0 }

func (g *Group) inEntry(number int) place {
	if 1+number >= g.entryVectors {
		panic("an entry has no room for so many numbers")
	}
	return place{rows: g, element: 1 + number}
}
