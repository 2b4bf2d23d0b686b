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

// numberOf lets each plan have its own rows, so that a series need not measure its footprints again.
func (p *pipeline) numberOf(wanted plan) int {
	if !slices.Contains(p.plans, wanted) {
		p.plans = append(p.plans, wanted)
	}
	return slices.Index(p.plans, wanted)
}

// sample filters a layer into out, whose number of rows tells colours from slopes and masks.
func (p *pipeline) sample(layer frame.Layer, at lookup, out rowsID) {
	// Planning with the first texture that is laid out alike makes it the same step for all such layers.
	t, alike := &p.textures[layer], 0
	first, planned := t, at.needed
	for i := range p.textures {
		if other := &p.textures[len(p.textures)-1-i]; other.plansAs(t) {
			first, alike = other, alike+1
		}
	}
	if alike > 1 && at.uv == p.place() { // the others may need other pixels
		planned = coverageRows
	}
	measured := spareRows[p.numberOf(plan{first, lookup{at.uv, at.footprint, planned}})%len(spareRows)]
	p.measureFootprint(first, at.uv, at.footprint, planned, measured)
	p.plan(first, at.uv, at.footprint, measured)
	trims := p.frame.Placed[layer]
	switch layout[out].count {
	case 3:
		if p.readColour(t, at.uv, measured, at.needed, rows3(out)); trims {
			p.trimColour(rows3(out))
		}
	case 2:
		if p.readSlope(t, at.uv, measured, at.needed, rows2(out)); trims {
			p.trimSlope(rows2(out))
		}
	default:
		if p.readMask(t, at.uv, measured, at.needed, rows1(out)); trims {
			p.trimMask(rows1(out))
		}
	}
}
