package cpu

import (
	"slices"

	"github.com/terrella/terrella/internal/frame"
)

// lookup is the rows that say where to read a layer, in its own uv, and for which pixels.
type lookup struct {
	uv        rows2
	footprint rows4
	needed    rows1
}

var placedLookup = lookup{placedUVRows, placedFootprintRows, placedShareRows}

// sampleLayer reads a layer at the hit, and reports whether the frame has it. One that it lacks reads as 0.
func sampleLayer[Rows ~uint8](p *pipeline, layer frame.Layer, needed rows1, out Rows) bool {
	if byDefault(p, out); p.frame.Uses[layer] {
		p.sample(layer, p.lookUp(layer, p.place(), needed), rowsID(out))
	}
	return p.frame.Uses[layer]
}

// place is the rows that say where the hit is.
func (p *pipeline) place() rows2 {
	if p.anchored {
		return placeRows
	}
	return uvRows
}

// lookUp finds a place on the body in a layer.
func (p *pipeline) lookUp(layer frame.Layer, uv rows2, needed rows1) lookup {
	if !p.frame.Placed[layer] {
		return lookup{uv, footprintRows, needed}
	}
	p.placeLookup(&p.textures[layer], uv, needed)
	return placedLookup
}

// plan is a lookup in textures of one layout.
type plan struct {
	of *texture
	lookup
}

// planFor goes by the first texture that is laid out alike, so that it is the same plan for all such layers.
func (p *pipeline) planFor(t *texture, at lookup) plan {
	planned := plan{t, at}
	for i := range slices.Backward(p.textures[:]) {
		if other := &p.textures[i]; other.plansAs(t) && at.uv != sunwardUVRows {
			if planned.of = other; other != t && at.uv == p.place() { // which may need other pixels
				planned.needed = coverageRows
			}
		}
	}
	return planned
}

// numberOf lets each plan have its own rows, so that a series need not measure its footprints again.
func (p *pipeline) numberOf(wanted plan) int {
	if !slices.Contains(p.plans, wanted) {
		p.plans = append(p.plans, wanted)
	}
	return slices.Index(p.plans, wanted)
}

// sample filters a layer into out, whose number of rows tells colours from slopes and masks.
func (p *pipeline) sample(layer frame.Layer, at lookup, out rowsID) {
	t := &p.textures[layer]
	planned := p.planFor(t, at)
	t.plansForOthers = planned.needed != at.needed
	measured := spareRows[p.numberOf(planned)%len(spareRows)]
	p.measureFootprint(planned.of, at.uv, at.footprint, planned.needed, measured)
	p.plan(planned.of, at.uv, at.footprint, measured)
	place := func() { p.placeCubic(planned.of, at.uv, measured) }
	switch layout[out].count {
	case 3:
		readInto(p, t, at, measured, rows3(out), place, p.readColour, p.patchColour, p.finishColour, p.trimColour)
	case 2:
		readInto(p, t, at, measured, rows2(out), place, p.readSlope, p.patchSlope, p.finishSlope, p.trimSlope)
	default:
		readInto(p, t, at, measured, rows1(out), place, p.readMask, p.patchMask, p.finishMask, p.trimMask)
	}
}

// readInto takes the stages for one encoding.
func readInto[Measured, Out ~uint8](p *pipeline, t *texture, at lookup, measured Measured, out Out,
	place func(), read func(*texture, rows1, Out), patch func(*texture), finish func(*texture, Measured, rows1, Out), trim func(Out),
) {
	if read(t, at.needed, out); !t.nearest && !t.bilinear {
		magnified := rowSet(1) << measured // or near a pole
		p.taking(manner{pixelsThenRuns, magnified}, place)
		p.taking(manner{eachRun, magnified}, func() { patch(t) })
		p.taking(manner{eachPixel, magnified}, func() { finish(t, measured, at.needed, out) })
	}
	if t.placed {
		trim(out)
	}
}
