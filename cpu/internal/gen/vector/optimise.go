package vector

import (
	"math"
	"slices"
)

// These let a stage be written once, in general terms, and still cost no more than its special case: what is constant
// folds away, what all pixels share is worked out once, and what nothing reads is dropped.

// fold returns a shorter way to the result of an operation on a constant 0 or 1, if there is one.
func fold(o op, args []*value) *value {
	is := func(i int, x float32) bool { return args[i].isConstant && args[i].bits == math.Float32bits(x) }
	if slices.ContainsFunc(args, func(v *value) bool { return v.isVariable }) {
		return nil // the result must not change when the variable does
	}
	switch {
	case o == opMul && (is(0, 0) || is(1, 1)), (o == opAdd || o == opSub) && is(1, 0), o == opDiv && is(1, 1):
		return args[0]
	case o == opMul && (is(1, 0) || is(0, 1)), o == opAdd && is(0, 0):
		return args[1]
	case (o == opMulAdd || o == opSubProduct) && (is(0, 0) || is(1, 0)):
		return args[2]
	case o == opMulAdd && (is(0, 1) || is(1, 1) || is(2, 0)):
		return F{args[0]}.Mul(F{args[1]}).Add(F{args[2]}).v
	}
	return nil
}

// prune drops what nothing reads, so that a stage may call a shared function and use only part of its result.
func (p *program) prune() {
	for before := -1; before != len(p.body)+len(p.invariants); {
		before = len(p.body) + len(p.invariants)
		read := map[*value]bool{}
		for _, in := range slices.Concat(p.invariants, p.body) {
			for _, arg := range in.args {
				read[arg] = true
			}
		}
		unread := func(in instruction) bool { return in.result != nil && !read[in.result] }
		p.body, p.invariants = slices.DeleteFunc(p.body, unread), slices.DeleteFunc(p.invariants, unread)
	}
}

// delayLoads moves each load down to its first use, so that it holds no register until then. It enters no branch, and
// passes no store to its own rows.
func (p *program) delayLoads() {
	for at := len(p.body) - 1; at >= 0; at-- {
		load := p.body[at]
		if load.op != opLoad && load.op != opLoadRun {
			continue
		}
		to, depth := at, 0
		for next := at + 1; ; next++ {
			in := p.body[next]
			if slices.Contains(in.args, load.result) || in.op == opStore && in.place.rows == load.place.rows {
				break
			}
			if depth += in.op.nesting(); depth == 0 {
				to = next
			}
		}
		p.body = slices.Insert(slices.Delete(p.body, at, at+1), to, load)
	}
}

// coalesce has a value be worked out straight into the variable that it is only copied to.
func (p *program) coalesce() {
	for at := 0; at < len(p.body); at++ {
		if p.body[at].op != opCopy {
			continue
		}
		from, to := p.body[at].args[0], p.body[at].result
		born := slices.IndexFunc(p.body[:at], func(in instruction) bool { return in.result == from })
		if born < 0 || !isOneBlock(p.body[born:at]) || mentions(p.body[at+1:], from) || mentions(p.body[born+1:at], to) {
			continue
		}
		if p.body[born].op == opLoad { // which may be left in its row
			continue
		}
		for i := born; i < at; i++ {
			in := &p.body[i]
			if in.result == from {
				in.result = to
			}
			for k := range in.args {
				if in.args[k] == from {
					in.args[k] = to
				}
			}
		}
		p.body = slices.Delete(p.body, at, at+1)
		at--
	}
}

func mentions(stretch []instruction, v *value) bool {
	return slices.ContainsFunc(stretch, func(in instruction) bool { return in.result == v || slices.Contains(in.args, v) })
}

// isOneBlock reports whether what runs a stretch's first instruction always goes on past its last, and nothing else does.
func isOneBlock(stretch []instruction) bool {
	depth := 0
	for _, in := range stretch {
		if depth += in.op.nesting(); depth < 0 || in.op == opStartPass {
			return false
		}
	}
	return depth == 0
}
