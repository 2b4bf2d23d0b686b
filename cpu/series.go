package cpu

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/terrella/terrella/cpu/internal/kernels"
)

// series is frames that are drawn together, a batch at a time. Their steps are the same, and any whose results would be
// the same too are taken only for the first. In a spin those are the geometry, the footprints, the air and most of the light.
type series struct {
	frames   []*pipeline
	changing []int // the words of the uniforms that differ from frame to frame
	repeated []int // the steps that every frame takes
}

// maxSeries is the most frames in a series. More would save little.
const maxSeries = 8

// admits reports whether a frame has the pixels and the steps of the first.
func (s *series) admits(p *pipeline) bool {
	first := s.frames[0]
	return p.frame.Hull == first.frame.Hull && p.frame.Empty == first.frame.Empty && p.defaults == first.defaults &&
		slices.EqualFunc(p.steps, first.steps, func(a, b step) bool {
			a.Texture = b.Texture
			return a == b
		})
}

// share works out which steps have to be repeated.
func (s *series) share() {
	s.changing, s.repeated = s.changing[:0], s.repeated[:0]
	if len(s.frames) == 1 {
		return
	}
	first := s.frames[0]
	for word, value := range first.uniforms {
		if slices.ContainsFunc(s.frames, func(p *pipeline) bool { return p.uniforms[word] != value }) {
			s.changing = append(s.changing, word)
		}
	}
	repeats, differing := make([]bool, len(first.steps)), rowSet(0)
	for i, step := range first.steps {
		repeats[i] = step.reads&differing != 0 || s.changes(i)
		if differing &^= step.writes; repeats[i] {
			differing |= step.writes
		}
	}
	for restoreOverwritten(first.steps, repeats) {
	}
	for i := range repeats {
		if repeats[i] {
			s.repeated = append(s.repeated, i)
		}
	}
}

// changes reports whether a step's uniforms or its texture differ between any of the frames.
func (s *series) changes(index int) bool {
	first := &s.frames[0].steps[index]
	info := &stageInfos[first.stage]
	return slices.ContainsFunc(info.uniforms, func(word int) bool { return slices.Contains(s.changing, word) }) ||
		first.Texture != nil && slices.ContainsFunc(s.frames[1:], func(p *pipeline) bool {
			t := p.steps[index].Texture
			return t.Pyramid != first.Texture.Pyramid || info.readsTexels && !readAlike(t, first.Texture)
		})
}

// readAlike never has to go through the texels.
func readAlike(a, b *kernels.Texture) bool {
	return a.Turn == b.Turn && unsafe.SliceData(a.Texels) == unsafe.SliceData(b.Texels) && reflect.DeepEqual(a, b)
}

// restoreOverwritten also repeats a step if a repeated one needs its rows, and they do not last from one frame to the
// next. It reports whether it found any.
func restoreOverwritten(steps []step, repeats []bool) (found bool) {
	var early rowSet // that repeated steps write
	for i := range steps {
		if repeats[i] {
			early |= steps[i].writes
		}
	}
	var needed, late rowSet
	for i, s := range slices.Backward(steps) {
		if !repeats[i] && s.writes&needed&(early|late) != 0 {
			repeats[i], found = true, true
		}
		if needed, late = needed&^s.writes, late|s.writes; repeats[i] {
			needed |= s.reads
		}
	}
	return found
}

// draw takes a batch through each frame.
func (s *series) draw(b *batch) {
	for i, p := range s.frames {
		for _, word := range s.changing {
			b.words()[word] = p.uniforms[word]
		}
		b.Destination = p.to.destination(int(b.X), int(b.Y))
		if i == 0 {
			p.run(b)
		} else {
			for _, step := range s.repeated {
				p.take(b, step)
			}
		}
		p.to.put(b)
	}
}
