package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// The filters' parameters.
var (
	at     = vector.NewRows[vec2]("uv")
	within = vector.NewRows[footprint]("footprint")

	// needed is above 0 for the pixels whose sample matters. Vectors with none are skipped, and read as 0.
	needed = vector.NewRows[f32]("needed")
)

// filter works in two stages: plan finds where to read, which layers of one size can share, and read adds the texels up.
// The sharp one has a stage before those, for all that a spin leaves as it is.
type filter struct {
	plan func()
	read func(encoding)
}

func chosenFilter() filter {
	switch {
	case isNearest.On():
		return filter{planNearest, nearest}
	case isBilinear.On():
		return filter{planBilinear, bilinear}
	}
	return filter{planSharp, sharp}
}

func whereNeeded(body func()) { ifAny(needed.Load().Above(k(0)), body) }

// filterStages returns those, and for each encoding its read and the stages that may follow it.
func filterStages() []vector.Stage {
	stages := []vector.Stage{
		{Name: "measureFootprint", Textured: true, Params: params{at.Group, within.Group, needed.Group, measured.Group}, Body: measureFootprint},
		{Name: "placeCubic", Textured: true, Params: params{at.Group, measured.Group}, Body: placeCubic},
		{Name: "plan", Textured: true, Params: params{at.Group, within.Group, measured.Group}, Body: func() { chosenFilter().plan() }},
	}
	for _, e := range encodings {
		stages = append(stages, vector.Stage{Name: "read" + e.name, Textured: true, Params: params{needed.Group, e.out}, Body: func() {
			chosenFilter().read(e)
		}}, vector.Stage{
			Name: "patch" + e.name, Textured: true, Body: e.makePatches,
		}, vector.Stage{
			Name: "finish" + e.name, Textured: true, Params: params{measured.Group, needed.Group, e.out}, Body: e.finishSharp,
		}, vector.Stage{Name: "trim" + e.name, Params: params{e.out}, Body: func() { // to the share that is on a placed layer
			values, share := e.load(), placedShareRows.Load()
			for channel := range values {
				values[channel] = share.Above(k(0)).Pick(values[channel].Mul(share), k(0))
			}
			e.store(values)
		}})
	}
	return stages
}

// sumWhereNeeded stores what add adds up.
func (e encoding) sumWhereNeeded(add func(sums)) {
	s := e.newSums()
	whereNeeded(func() { add(s) })
	s.scale()
	e.store(s.values())
}

// cell is where a filter reads. Its indices are clamped a pass before they are used, since a number is slow to go straight
// from a vector to an address.
type cell struct {
	upper, lower vector.Index // of the left texels
	share        vec2         // of the next texel across, and of the next down
}

var (
	cellRows    = vector.NewRows[cell]("cell")
	nearestRows = vector.Part(cellRows, func(c *cell) *vector.Index { return &c.upper })
	aheadRows   = vector.NewRows[i32]("ahead") // a texel that one of the next few rows of pixels will read, where north is up
)

func planNearest() {
	l := fullSize()
	x, y := l.inTexels(at.Load(), 0)
	if !wraps.On() {
		x = l.clampColumn(x)
	}
	nearestRows.Store(inBounds(l.index(l.mapColumn(x.Floor()), l.mapRow(y).Floor())))
}

func nearest(e encoding) {
	whereNeeded(func() { prefetch(i32(nearestRows.Load()), 4) })
	nextPass()
	e.sumWhereNeeded(func(s sums) {
		texel, _ := e.pairs(nearestRows.Load())(0)
		s.addTexel(texel, k(1))
	})
}

func planBilinear() {
	c := placeBilinear(at.Load())
	cellRows.Store(c)
	aheadRows.Store(vector.Lane().And(n(1)).Add(n(5)).Mul(fullStride()).Add(i32(c.upper)))
}

// placeBilinear clamps positions, not texels: at an edge, the neighbour beyond it then has no weight.
func placeBilinear(uv vec2) cell {
	l := fullSize()
	x, y := l.inTexels(uv, -0.5)
	if y = l.mapRow(y); !wraps.On() {
		x = l.clampColumn(x)
	}
	column, row := x.Floor(), y.Floor()
	first := l.index(l.mapColumn(column), row)
	return cell{inBounds(first), inBounds(first.Add(l.stride)), vec2{x.Sub(column), y.Sub(row)}}
}

func bilinear(e encoding) {
	e.sumWhereNeeded(func(s sums) {
		prefetch(aheadRows.Load(), 1)
		s.addBilinear(cellRows.Load())
	})
}

func (s sums) addBilinear(c cell) {
	addRow := func(index vector.Index, weight f32) {
		left, right := s.pairs(index)(0)
		rightWeight := weight.Mul(c.share[0])
		s.addTexel(left, weight.Sub(rightWeight))
		s.addTexel(right, rightWeight)
	}
	addRow(c.upper, k(1).Sub(c.share[1]))
	addRow(c.lower, c.share[1])
}
