package vector

import "slices"

// prune drops what nothing reads, so that a stage may call a shared function and use only part of its result.
func (p *program) prune() {
	for before := -1; before != len(p.body)+len(p.invariants); {
		before = len(p.body) + len(p.invariants)
		read := map[*value]bool{}
		for _, in := range p.body {
			for _, arg := range in.args {
				read[arg] = true
			}
		}
		unread := func(in instruction) bool { return in.result != nil && !read[in.result] }
		p.body, p.invariants = slices.DeleteFunc(p.body, unread), slices.DeleteFunc(p.invariants, unread)
	}
}
