package cpu

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/terrella/terrella/cpu/internal/kernels"
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/uniform"
)

// rowsID numbers a group of a batch's rows, such as the three of the normal. The generator lists them in layout.
type rowsID uint8

type rowsLayout struct {
	name   string
	offset uintptr
	count  int
}

// rowSet has a bit for each rowsID.
type rowSet uint64

func (s rowSet) has(id rowsID) bool { return s>>id&1 == 1 }
func (s rowSet) firstName() string  { return layout[bits.TrailingZeros64(uint64(s))].name }

// stageInfo is what a stage reads, other than rows and its texture's pyramid.
type stageInfo struct {
	name        string
	readsTexels bool  // or any other field of the texture
	uniforms    []int // words
}

// step is one call of a stage.
type step struct {
	stage int
	kernels.Call
	reads, writes rowSet
	manner
}

// manner is how a step is taken.
type manner struct {
	over      reach
	ifFlagged rowSet // if it is not empty, the step is left out for a batch in which these rows are not flagged
}

// reach is what of a batch a step goes over.
type reach uint8

const (
	eachPixel      reach = iota
	firstPixel           // since all would get the same results; later steps read those of the first
	pixelsThenRuns       // and then the runs of those with the same cell are listed
	eachRun              // that was listed last
)

// pipeline is the steps that one frame's batches take. shade adds all that the frame could use, and then the rows
// that each step reads and writes decide which are kept.
type pipeline struct {
	stages   *kernels.Stages
	frame    frame.Frame
	uniforms uniformWords
	textures [frame.LayerCount]texture
	summits  texture
	to       canvas
	switches

	steps     []step
	plans     []plan
	defaults  [len(layout)][4]float32
	defaulted rowSet // have a value for when no step writes them
	filled    rowSet // get that value, once for the whole frame
}

// empty forgets the frame, and keeps the room that its steps took.
func (p *pipeline) empty() { *p = pipeline{stages: p.stages, steps: p.steps[:0], plans: p.plans[:0]} }

// load readies the pipeline for a frame.
func (p *pipeline) load(f *frame.Frame, k *kept) {
	p.empty()
	p.frame, p.switches = *f, switchesOf(f)
	f = &p.frame
	takeOutTurn(f)
	uniform.Pack(p.uniforms[:0], &f.Uniforms)
	for layer, windows := range k.windowsFor(f) {
		p.textures[layer].load(f, frame.Layer(layer), &k.stores[layer], windows)
	}
	if hasSummits(f) {
		k.summits.load(f)
	} else {
		k.summits = summits{}
	}
	p.summits = k.summits.texture
	if err := p.keepOnlyFor(p.shade()); err != nil {
		panic(err) // a fault in shade.go, whose every variant is tested
	}
}

// takeOutTurn has the stages draw the body as if it were seen from longitude 0, with u counted from there. CentreU is
// then what has to be added to u.
func takeOutTurn(f *frame.Frame) {
	if f.ViewToBody, f.CentreU = f.View.ToUnturnedBody(), 0; f.Traits().Wraps {
		f.CentreU = f.View.CentreU()
	}
}

func (p *pipeline) run(b *batch) {
	for i := range p.steps {
		p.take(b, i)
	}
}

func (p *pipeline) take(b *batch, i int) {
	s, count := &p.steps[i], b.Count
	if b.flagged&s.ifFlagged != s.ifFlagged {
		return
	}
	switch s.over {
	case firstPixel:
		b.Count = 1
	case eachRun:
		b.Count = b.RunCount()
	}
	p.stages[s.stage](&b.Batch, &s.Call)
	if s.over == pixelsThenRuns {
		kernels.ListRuns(&b.Batch)
	}
	if b.Count, b.flagged = count, b.flagged&^s.writes; b.Raised {
		b.Raised, b.flagged = false, b.flagged|s.writes
	}
}

// add appends a step, unless the same one has been taken and its rows are still as it left them.
func (p *pipeline) add(s step) {
	for _, earlier := range slices.Backward(p.steps) {
		if earlier.stage == s.stage && earlier.Call == s.Call && s.reads&s.writes == 0 {
			return
		}
		if earlier.writes&(s.reads|s.writes) != 0 {
			break
		}
	}
	p.steps = append(p.steps, s)
}

// taking gives a manner to the steps that a function adds.
func (p *pipeline) taking(how manner, add func()) {
	first := len(p.steps)
	add()
	for i := range p.steps[first:] {
		p.steps[first+i].manner = how
	}
}

// byDefault gives rows a value that holds if no step writes them. What is left out is 0.
func byDefault[Rows ~uint8](p *pipeline, id Rows, values ...float64) {
	p.defaulted |= 1 << id
	p.defaults[id] = [4]float32{}
	narrow(p.defaults[id][:len(values)], values)
}

// keepOnlyFor drops the steps that the results do not depend on, and checks that the rest have what they read.
func (p *pipeline) keepOnlyFor(results rowSet) error {
	needed, written := results, rowSet(0)
	for i, s := range slices.Backward(p.steps) {
		if s.writes&needed == 0 {
			p.steps = slices.Delete(p.steps, i, i+1)
			continue
		}
		needed, written = needed&^s.writes|s.reads, written|s.writes
	}
	// A default that a later step overwrites would be gone by the next batch.
	if missing := needed &^ (p.defaulted &^ written); missing != 0 {
		reader := "the result"
		if i := slices.IndexFunc(p.steps, func(s step) bool { return s.reads&missing&-missing != 0 }); i >= 0 {
			reader = stageInfos[p.steps[i].stage].name
		}
		return fmt.Errorf("%s reads the rows of %s, which no earlier stage writes", reader, missing.firstName())
	}
	p.filled = needed
	return nil
}

func narrow(to []float32, from []float64) {
	for i := range to {
		to[i] = float32(from[i])
	}
}
