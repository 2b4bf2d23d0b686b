package cpu

import (
	"image"
	"sync"
	"sync/atomic"
)

// Threads take the frame a band of rows at a time, and walk each band in tiles one batch wide, so that the texels
// that one row of a tile loads are still in the cache for the next.
const maxBandRows = 128

func (r *Renderer) drawSeries(part image.Rectangle) {
	s := &r.series
	s.share()

	const bandsPerThread = 8 // so that threads finish together
	rows := min(max(part.Dy()/(bandsPerThread*len(r.batches)), 1), maxBandRows)
	bands := (part.Dy() + rows - 1) / rows
	var taken atomic.Int32
	work := func(thread int) {
		if r.batches[thread] == nil {
			r.batches[thread] = newBatch()
		}
		b := r.batches[thread]
		b.load(s.frames[0])
		for band := int(taken.Add(1)) - 1; band < bands; band = int(taken.Add(1)) - 1 {
			top := part.Min.Y + band*rows
			s.drawBand(b, image.Rect(part.Min.X, top, part.Max.X, top+rows).Intersect(part))
		}
	}

	var helpers sync.WaitGroup
	for thread := 1; thread < min(len(r.batches), bands); thread++ {
		helpers.Go(func() { work(thread) })
	}
	work(0)
	helpers.Wait()
	for _, p := range r.pipelines {
		if p != nil && p.to != nil { // so that no picture or map is kept alive
			p.empty()
		}
	}
}

func (s *series) drawBand(b *batch, band image.Rectangle) {
	var spans [maxBandRows]struct{ start, end int }
	left, right := band.Max.X, band.Min.X
	for i := range band.Dy() {
		y := band.Min.Y + i
		start, end := s.frames[0].frame.Hull.Span(y, band.Min.X, band.Max.X)
		for _, p := range s.frames {
			p.to.putEmpty(b, y, band.Min.X, start)
			p.to.putEmpty(b, y, end, band.Max.X)
		}
		spans[i].start, spans[i].end = start, end
		if start < end {
			left, right = min(left, start), max(right, end)
		}
	}
	for ; left < right; left += rowLanes {
		for i, span := range spans[:band.Dy()] {
			if start, end := max(span.start, left), min(span.end, left+rowLanes); start < end {
				b.X, b.Y, b.Count = int32(start), int32(band.Min.Y+i), int32(end-start)
				s.draw(b)
			}
		}
	}
}
