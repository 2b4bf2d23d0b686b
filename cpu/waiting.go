package cpu

import (
	"image"
	"slices"

	"github.com/terrella/terrella/internal/frame"
)

// job is a part of a frame, and where it goes.
type job struct {
	frame.Frame
	part image.Rectangle
	to   canvas
}

// draw draws a job at once.
func (r *Renderer) draw(j *job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.begin(j)
	r.drawSeries(j.part)
}

// postpone leaves a job until finish is called for it, or for an earlier one that it can be drawn with.
func (r *Renderer) postpone(j *job) (finish func() error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting = append(r.waiting, j)
	return func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		if at := slices.Index(r.waiting, j); at >= 0 {
			r.waiting = slices.Delete(r.waiting, at, at+1)
			r.begin(j)
			r.waiting = slices.DeleteFunc(r.waiting, func(other *job) bool { return other.part == j.part && r.join(other) })
			r.drawSeries(j.part)
		}
		return nil
	}
}

// begin starts a new series.
func (r *Renderer) begin(j *job) {
	r.kept.tidyFor(&j.Frame)
	r.series.frames = append(r.series.frames[:0], r.loaded(0, j))
}

// join adds a job to the series, if it can.
func (r *Renderer) join(j *job) bool {
	s := &r.series
	if len(s.frames) == maxSeries || !r.kept.hasRoomFor(&j.Frame) {
		return false
	}
	p := r.loaded(len(s.frames), j)
	if !s.admits(p) {
		return false
	}
	s.frames = append(s.frames, p)
	return true
}

// loaded readies the pipeline for a place in the series.
func (r *Renderer) loaded(place int, j *job) *pipeline {
	if r.pipelines[place] == nil {
		r.pipelines[place] = &pipeline{stages: r.kernel.stages()}
	}
	p := r.pipelines[place]
	p.load(&j.Frame, &r.kept)
	p.to = j.to
	return p
}
