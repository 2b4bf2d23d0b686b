package vector

import (
	"cmp"
	"math"
	"slices"
)

// lifetime is the stretch of a program over which a value must be kept: after instruction start, up to end.
type lifetime struct {
	value      *value
	start, end int
	heat       float64 // how often it is expected to be touched, for each vector
	inMemory   bool    // it is there anyway, so that doing without a register costs no store
}

// claim ranks values for a register. Its weights were tuned on the sharp filter, whose sums must stay in registers.
func (l *lifetime) claim() float64 {
	claim := l.heat / math.Cbrt(float64(l.end-l.start+1))
	if l.inMemory {
		return claim / 10
	}
	return claim
}

// allocate gives the busiest values a register each for their whole life. The rest live in memory. avo's own
// allocator cannot do this: it never spills, and it offers AVX2 code registers that only AVX-512 has.
func (p *program) allocate(registers int, changed []*Group) map[*value]int {
	lives := slices.DeleteFunc(p.lifetimes(changed), func(l *lifetime) bool { return l.heat <= 0 })
	slices.SortStableFunc(lives, func(a, b *lifetime) int { return cmp.Compare(b.claim(), a.claim()) })

	// First decide who gets one: never more at once than there are registers.
	pressure := make([]int, len(p.body)+1)
	lives = slices.DeleteFunc(lives, func(l *lifetime) bool {
		during := pressure[l.start+1 : l.end+1]
		if slices.Max(during) == registers {
			return true
		}
		for i := range during {
			during[i]++
		}
		return false
	})

	// Then, in order of birth, a register is always free.
	slices.SortStableFunc(lives, func(a, b *lifetime) int { return a.start - b.start })
	assigned, busyUntil := map[*value]int{}, slices.Repeat([]int{-1}, registers)
	for _, l := range lives {
		free := slices.IndexFunc(busyUntil, func(end int) bool { return end <= l.start })
		if l.start >= 0 { // a dying operand's register saves a move
			for _, arg := range p.body[l.start].args {
				if register, ok := assigned[arg]; ok && busyUntil[register] <= l.start {
					free = register
				}
			}
		}
		assigned[l.value], busyUntil[free] = free, l.end
	}
	return assigned
}

func (p *program) lifetimes(changed []*Group) []*lifetime {
	const roundsPerLoop, branchesTaken = 4, 0.5
	var lives []*lifetime
	of := map[*value]*lifetime{}
	born := func(l lifetime) {
		of[l.value] = &l
		lives = append(lives, &l)
	}
	for _, in := range p.invariants {
		born(lifetime{value: in.result, start: -1, end: len(p.body), inMemory: true})
	}

	var loopStarts []int
	heat := 1.0
	for at, in := range p.body {
		switch {
		case in.staysInItsRow(changed): // neither the load nor one use is a reason for a register
			born(lifetime{value: in.result, start: at, end: at + 1, heat: -2 * heat, inMemory: true})
		case in.result != nil && of[in.result] == nil:
			born(lifetime{value: in.result, start: at, end: at + 1})
		}
		for _, v := range append([]*value{in.result}, in.args...) {
			if v != nil {
				of[v].end, of[v].heat = max(of[v].end, at), of[v].heat+heat
			}
		}
		switch in.op {
		case opIfAny, opIfExtended:
			heat *= branchesTaken
		case opEndIf:
			heat /= branchesTaken
		case opRepeat:
			loopStarts, heat = append(loopStarts, at), heat*roundsPerLoop
		case opWhileAny:
			start := loopStarts[len(loopStarts)-1]
			loopStarts, heat = loopStarts[:len(loopStarts)-1], heat/roundsPerLoop
			for _, l := range lives { // what a loop takes from outside must last through every round
				if l.start < start && l.end > start {
					l.end = max(l.end, at)
				}
			}
		}
	}
	return lives
}
