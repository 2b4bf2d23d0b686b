package main

import (
	"fmt"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

// needed is above 0 for the pixels whose sample matters. Vectors with none are skipped, and read as 0.
var needed = vector.Param{Name: "needed", Type: "rows1"}

// filter works in three stages, so that no read has to wait for a long sum or for memory: plan finds where to
// read, prefetch calls those texels in, and read adds them up.
type filter struct {
	name     string
	plan     func(u, v f32)
	prefetch func()
	read     func(s sums)
	fades    bool // towards the poles
}

// filterStages returns those of each filter, with a read for each encoding.
func filterStages() (stages []vector.Stage) {
	whereNeeded := func(body func()) { ifAny(needed.Rows().At(0).Load().Above(k(0)), body) }
	for _, f := range []filter{
		{"sharp", planSharp, prefetchSharp, readSharp, true},
		{"bilinear", planBilinear, prefetchBilinear, readBilinear, false},
		{"nearest", planNearest, prefetchNearest, readNearest, false},
	} {
		stages = append(stages,
			vector.Stage{Name: f.name + "Plan", Params: []vector.Param{texture}, Body: func() { f.plan(loadAt("uv", 0), loadAt("uv", 1)) }},
			vector.Stage{Name: f.name + "Prefetch", Params: []vector.Param{texture, needed}, Body: func() { whereNeeded(f.prefetch) }})
		for _, e := range encodings {
			out := vector.Param{Name: "out", Type: fmt.Sprint("rows", e.channels)}
			stages = append(stages, vector.Stage{Name: f.name + e.name, Params: []vector.Param{texture, out, needed}, Body: func() {
				s := e.newSums()
				whereNeeded(func() { f.read(s) })
				s.scale()
				if f.fades {
					fadeToPole(s)
				}
				for channel, total := range s.totals {
					out.Rows().At(channel).Store(total.F)
				}
			}})
		}
	}
	return stages
}

func planNearest(u, v f32) {
	l := fullSize()
	column := u.Mul(l.width).Floor().Min(l.width.Sub(k(1)).Add(overhang()))
	storeInt("first", l.index(l.wrap(column), clamp(v.Mul(l.height), k(0), l.height.Sub(k(1)))))
}

func prefetchNearest() { prefetch(loadInt("first")) }

func readNearest(s sums) {
	texel, _ := fetch(loadInt("first")).Pair(0)
	s.addTexel(texel, k(1))
}

// planBilinear clamps positions, not texels: at an edge, the neighbour beyond it then has no weight.
func planBilinear(u, v f32) {
	l := fullSize()
	x := clamp(u.MulAdd(l.width, k(-0.5)), negate(overhang()), l.width.Sub(k(1)).Add(overhang()))
	y := clamp(v.MulAdd(l.height, k(-0.5)), k(0), l.height.Sub(k(1)))
	column, row := x.Floor(), y.Floor()
	storeInt("first", l.index(l.wrap(column), row))
	store("plan", x.Sub(column), y.Sub(row))
}

func prefetchBilinear() {
	prefetch(loadInt("first"))
	prefetch(loadInt("first").Add(fullSize().stride))
}

func readBilinear(s sums) {
	first, across, down := loadInt("first"), loadAt("plan", 0), loadAt("plan", 1)
	addRow := func(index i32, weight f32) {
		left, right := fetch(index).Pair(0)
		rightWeight := weight.Mul(across)
		s.addTexel(left, weight.Sub(rightWeight))
		s.addTexel(right, rightWeight)
	}
	addRow(first, k(1).Sub(down))
	addRow(first.Add(fullSize().stride), down)
}
