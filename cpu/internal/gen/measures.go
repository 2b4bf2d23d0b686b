package main

import (
	"fmt"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

// measures are what the sharp filter makes of a footprint.
type measures struct {
	softness f32 // the whole plan for a magnified pixel: the cubic is not linear in its texels, so it has no taps
	poleFade f32
	listed   f32 // above 0 if the pixel needs taps; a vector that has none leaves the rest unwritten
	detail   f32
	finer    box
}

var (
	measured     = vector.NewRows[measures]("measured")
	softnessRows = vector.Part(measured, func(m *measures) *f32 { return &m.softness })
	poleFadeRows = vector.Part(measured, func(m *measures) *f32 { return &m.poleFade })
	listedRows   = vector.Part(measured, func(m *measures) *f32 { return &m.listed })
	detailRows   = vector.Part(measured, func(m *measures) *f32 { return &m.detail })
	finerRows    = vector.Part(measured, func(m *measures) *box { return &m.finer })
)

// spareMeasures has rows for each of the plans that Earth can need, so that all of them last from one frame to the next.
func spareMeasures() (spare []*vector.Group) {
	for i := range 5 {
		spare = append(spare, vector.NewRows[measures](fmt.Sprint("measures", i)).Group)
	}
	return spare
}

func measureFootprint() {
	f := within.Load()
	softness := vector.PickIfAny(needed.Load().Above(k(0)), k(0), func() f32 {
		return needed.Load().Above(k(0)).Pick(magnification(f), k(0))
	})
	vector.RaiseIfAny(softness.Max(f.poleFade).Above(k(0)))
	listed := softness.Above(k(0)).Pick(k(0), needed.Load())
	softnessRows.Store(softness)
	poleFadeRows.Store(f.poleFade)
	listedRows.Store(listed)
	ifAny(listed.Above(k(0)), func() {
		detailRows.Store(levelOfDetail(f))
		nextPass()
		detail := detailRows.Load()
		level := detail.Floor()
		weight := softnessRows.Load().Above(k(0)).Pick(k(0), level.Add(k(1)).Sub(detail))
		finerRows.Store(placeBox(levelOrFullSize(level), weight))
	})
}
