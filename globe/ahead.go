package globe

import (
	"context"
	"sync"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
)

// readAhead reads the maps' windows for the next few frames of a job, while this one is drawn and encoded. Tell it each
// frame that is begun, and stop it before the maps are closed. Draw the frames with the reading.
func readAhead(ctx context.Context, job picture.Job, sceneOf func(frame int) *scene.Scene) (reading *scene.Reading, begun func(frame int), stop func()) {
	const lead = 4 // frames; more could push this one's tiles out of the cache
	ctx, cancel := context.WithCancel(frame.SharingSurveys(ctx, job.Whole, job.Area, lead+1))
	reading = &scene.Reading{Context: ctx}
	latest := make(chan int, 1)
	var reader sync.WaitGroup
	reader.Go(func() {
		for next, drawing := job.First, job.First; ctx.Err() == nil; {
			if next < drawing || next > drawing+lead+1 { // it goes back to the start once a palette has been chosen
				next = drawing
			}
			for ; next < min(drawing+lead+1, job.End) && ctx.Err() == nil; next++ {
				s := sceneOf(next)
				s.Reading = reading
				frame.ReadAhead(s, job.Area)
			}
			select {
			case drawing = <-latest:
			case <-ctx.Done():
			}
		}
	})
	begun = func(frame int) {
		select {
		case latest <- frame:
		default: // the reader is behind, and will hear of a later one
		}
	}
	return reading, begun, func() {
		cancel()
		reader.Wait()
	}
}
