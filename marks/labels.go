package marks

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/marks/internal/ink"
	"github.com/terrella/terrella/marks/internal/lens"
	"github.com/terrella/terrella/marks/internal/lettering"
)

// mostCandidates is how many of the labels in view get a try. No frame has room for as many.
const mostCandidates = 2000

// A side is the way from a point to its label: −1, 0 or 1 to the right, and downwards.
type side [2]float64

// The sides that a label may take, in order of preference. An area's stays in the middle, or it would seem to name a
// neighbour.
var (
	beside  = []side{{1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {0, -1}, {0, 1}}
	centred = []side{{0, 0}}
)

// A placement is a label that is shown.
type placement struct {
	label   int
	side    side
	opacity float64
}

type box struct{ low, high mgl64.Vec2 }

func (b box) grown(by float64) box {
	return box{b.low.Sub(mgl64.Vec2{by, by}), b.high.Add(mgl64.Vec2{by, by})}
}

func (b box) meets(other box) bool {
	return b.low[0] < other.high[0] && other.low[0] < b.high[0] && b.low[1] < other.high[1] && other.low[1] < b.high[1]
}

// box is that of a label's capitals, on one side of its point.
func (v *view) box(l *label, at mgl64.Vec2, s side) box {
	if l.block == nil {
		l.block = v.letters.Shape(l.text)
	}
	em := v.textSize * v.unit
	half, gap := l.block.Size.Mul(em/2), v.reachOfDot(l)+0.25*em
	if s[0] != 0 && s[1] != 0 {
		gap *= 0.75
	} else if s[1] < 0 {
		gap += 0.15 * em // for descenders
	}
	middle := at.Add(mgl64.Vec2{s[0] * (half[0] + gap), s[1] * (half[1] + gap)})
	return box{middle.Sub(half), middle.Add(half)}
}

func (v *view) reachOfDot(l *label) float64 { return ringed * l.dotSize * v.dotSize * v.unit }

// write records text. Crisp text has its baseline on the edge of a pixel.
func (v *view) write(d *ink.Drawing, text *ink.Text, block *lettering.Block, corner mgl64.Vec2, size, align float64, crisp bool) {
	if size *= v.unit; crisp {
		corner[1] = math.Round(corner[1]+lettering.CapHeight*size) - lettering.CapHeight*size
	}
	v.letters.Write(text, block, corner, size, align)
	d.Text(text)
}

// A board is one view, as labels fill it.
type board struct {
	*view
	points map[int]mgl64.Vec2 // of the labels in view
	taken  []box

	// clutter is what a label would rather not cover, in square cells.
	clutter []uint8
	columns int
	cell    float64
}

// labelsInView yields each label whose point can be seen, and where that falls.
func (v *view) labelsInView(yield func(int, mgl64.Vec2) bool) {
	frame := box{high: geometry.ToVec(v.size)}.grown(1e-6)
	for i := 0; i < len(v.labels) && v.lens != nil; i++ {
		if at, rise := v.lens.Point(&v.labels[i].Vertex); rise >= 0 && frame.meets(box{at, at}) && !yield(i, at) {
			return
		}
	}
}

func (v *view) newBoard() *board {
	b := &board{view: v, points: map[int]mgl64.Vec2{}}
	for label, at := range v.labelsInView {
		if b.points[label] = at; len(b.points) == mostCandidates {
			break
		}
	}
	if v.legend != nil {
		panel := v.layOutLegend().panel
		b.taken = append(b.taken, box{geometry.ToVec(panel.Min), geometry.ToVec(panel.Max)})
	}
	return b
}

// room is what a label needs to itself, with its accents, descenders and halo. It is not free if it is taken or runs
// out of the frame.
func (b *board) room(label int, s side) (room box, free bool) {
	at, inView := b.points[label]
	if !inView {
		return room, false
	}
	room = b.box(&b.labels[label], at, s).grown(0.3 * b.textSize * b.unit)
	return room, min(room.low[0], room.low[1]) >= 0 && room.high[0] <= float64(b.size.X) && room.high[1] <= float64(b.size.Y) &&
		!slices.ContainsFunc(b.taken, room.meets)
}

// take puts a label on the board if there is room, and keeps later ones off its dot.
func (b *board) take(label int, s side) bool {
	room, free := b.room(label, s)
	if at := b.points[label]; free {
		b.taken = append(b.taken, room, box{at, at}.grown(b.reachOfDot(&b.labels[label])/ringed))
	}
	return free
}

// survey finds the clutter: dots, and lines other than the base map's.
func (b *board) survey() {
	const ofLine, ofDot = 1, 8
	b.cell = max(4*b.unit, float64(max(b.size.X, b.size.Y))/1024)
	b.columns = int(float64(b.size.X)/b.cell) + 1
	b.clutter = make([]uint8, b.columns*(int(float64(b.size.Y)/b.cell)+1))
	soil := func(area box, weight uint8) { b.eachCell(area, func(cell *uint8) { *cell = max(*cell, weight) }) }
	for _, s := range b.strokes {
		for i := 0; i < len(s.paths) && !s.isBase; i++ {
			b.lens.Line(&s.paths[i], func(p lens.Piece) {
				for step, steps := 0.0, math.Ceil(p.Len()/b.cell); step < steps; step++ {
					at := p.At(step / steps)
					soil(box{at, at}, ofLine)
				}
			})
		}
	}
	for i := range b.spots {
		if at, rise := b.lens.Point(&b.spots[i].Vertex); rise >= 0 {
			soil(box{at, at}.grown(b.spots[i].size*b.dotSize*b.unit/2), ofDot)
		}
	}
}

func (b *board) eachCell(area box, visit func(*uint8)) {
	for y := max(int(area.low[1]/b.cell), 0); y <= min(int(area.high[1]/b.cell), len(b.clutter)/b.columns-1); y++ {
		for x := max(int(area.low[0]/b.cell), 0); x <= min(int(area.high[0]/b.cell), b.columns-1); x++ {
			visit(&b.clutter[y*b.columns+x])
		}
	}
}

// noRoom is the cost of leaving a label out, which is more than that of any clutter.
const noRoom = 1e6

func (b *board) cost(label int, s side) (cost float64) {
	if _, inView := b.points[label]; !inView {
		return 0
	}
	room, free := b.room(label, s)
	if !free {
		return noRoom
	}
	b.eachCell(room, func(cell *uint8) { cost += float64(*cell) })
	return cost
}

// arrange gives each label in turn the one side that is best over all the boards, and visits those that fit on any. A
// label keeps its side in kept for as long as there is room.
func arrange(boards []*board, kept map[int]placement, visit func(label int, s side)) {
	inView := map[int]mgl64.Vec2{}
	for _, b := range boards {
		if maps.Copy(inView, b.points); len(b.points) > 0 {
			b.survey()
		}
	}
	for _, label := range slices.Sorted(maps.Keys(inView)) {
		best, least := side{}, math.Inf(1)
		for rank, s := range boards[0].labels[label].sides {
			cost := 0.4 * float64(rank*len(boards))
			if was, ok := kept[label]; ok && was.side == s {
				cost = -noRoom / 2
			}
			for _, b := range boards {
				cost += b.cost(label, s)
			}
			if cost < least {
				best, least = s, cost
			}
		}
		fits := false
		for _, b := range boards {
			fits = b.take(label, best) || fits
		}
		if fits {
			visit(label, best)
		}
	}
}

func (v *view) arrangeStill(kept map[int]placement) (placed []placement) {
	arrange([]*board{v.newBoard()}, kept, func(label int, s side) { placed = append(placed, placement{label, s, 1}) })
	return placed
}
