package vector

import "slices"

// NextPass ends the loop over the batch or the list, and starts another. It changes no result. A processor looks only so
// far ahead, so a long chain of dependent operations leaves it idle, while short ones from several vectors run side by side.
//
// Within IfAny it takes the same branch again. It may not be called within a loop, and no Var from before it may be changed after it.
func NextPass() {
	if current.lanes > 1 { // plain Go is no faster for it
		startPass(current.overList)
	}
}

func startPass(overList *Group) {
	open := slices.Clone(current.branches)
	for range open {
		closeBranch()
	}
	current.overList = overList
	emit(instruction{op: opStartPass, place: place{rows: overList}})
	for _, b := range open {
		openBranch(b.Condition)
	}
}

// pass is one loop of a program. It starts with its opStartPass.
type pass []instruction

// passes leaves out those that have nothing to do.
func (p *program) passes() (passes []pass) {
	for _, in := range p.body {
		if in.op == opStartPass {
			passes = append(passes, nil)
		}
		passes[len(passes)-1] = append(passes[len(passes)-1], in)
	}
	return slices.DeleteFunc(passes, func(p pass) bool { return len(p) == 1 })
}

// goesOver is the pass's list, or nil if it goes over the batch.
func (p pass) goesOver() *Group { return p[0].place.rows }

// appendsTo is the list that the pass makes, if any.
func (p pass) appendsTo() *Group {
	if at := slices.IndexFunc(p, func(in instruction) bool { return in.op == opAppend }); at >= 0 {
		return p[at].place.rows
	}
	return nil
}

// carried is the rows that hold values from one pass over the batch to a later pass.
var carried = &Group{name: "carried"}

const carriedRows = 24

// carryOver leaves no value alive from one pass to the next. Each that a later pass needs is stored, unless it came from
// rows that the stage never changes, and is loaded again there.
func (p *program) carryOver(changed []*Group) {
	passes, homes, used := p.passes(), map[*value]place{}, map[*Group]int{}
	keep := func(v *value, maker *pass) place {
		if load := (*maker)[maker.settles(v)]; load.staysInItsRow(changed) {
			return load.place
		}
		list := maker.goesOver()
		home := place{rows: carried, element: used[list]}
		if list != nil {
			home = list.inEntry(list.Count() + used[list])
		} else if home.element == carriedRows {
			panic("a stage carries too many values from pass to pass")
		}
		used[list]++
		*maker = slices.Insert(*maker, maker.settles(v)+1, instruction{op: opStore, args: []*value{v}, place: home})
		return home
	}

	for i := range passes {
		makerOf := func(v *value) int {
			return slices.IndexFunc(passes[:i], func(earlier pass) bool { return earlier.settles(v) >= 0 })
		}
		copies := map[*value]*value{}
		var loads []instruction
		for _, in := range passes[i] {
			if in.result != nil && makerOf(in.result) >= 0 {
				panic("a Var is changed in a later pass than its own")
			}
			for k, v := range in.args {
				maker := makerOf(v)
				if maker < 0 {
					continue
				}
				if _, kept := homes[v]; !kept {
					homes[v] = keep(v, &passes[maker])
				}
				if copies[v] == nil {
					copies[v] = newValue(v.isInt)
					loads = append(loads, instruction{op: opLoad, result: copies[v], place: homes[v]})
				}
				in.args[k] = copies[v]
			}
		}
		passes[i] = slices.Insert(passes[i], 1, loads...)
	}
	p.body = slices.Concat(passes...)
}

// settles is the instruction after which v has its last value, or −1 if the pass does not make it. For a Var that is set
// within a branch or a loop, that is the end of it.
func (p pass) settles(v *value) int {
	settled, depth, unsettled := -1, 0, false // depth is counted from v's birth
	for at, in := range p {
		if unsettled = unsettled || in.result == v; settled < 0 && !unsettled {
			continue
		}
		if depth += in.op.nesting(); unsettled && depth == 0 {
			settled, unsettled = at, false
		}
	}
	return settled
}
