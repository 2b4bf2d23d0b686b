package frame

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// ReadAhead gets the maps ready for a frame that is soon to be drawn. Of a frame so large that it will be drawn in
// strips, it reads only for the first. That frame meets any error again.
func ReadAhead(s *scene.Scene, part image.Rectangle) {
	const pixels = 1 << 24
	part.Max.Y = min(part.Max.Y, part.Min.Y+max(pixels/max(part.Dx(), 1), 1))
	_, _ = PreparePart(s, part, BuiltIn)
}

// SharingSurveys returns a context for the Reading of a job that draws an area of frames of one size. Each frame is then
// surveyed once, for ReadAhead and for all its strips, as long as no more than so many others come in between.
func SharingSurveys(ctx context.Context, whole, area image.Rectangle, frames int) context.Context {
	const mostPixels = 1 << 23 // which 4K is within; strips keep a larger frame's memory down
	if area.Dx()*area.Dy() > mostPixels {
		return ctx
	}
	return context.WithValue(ctx, sharedKey{}, &shared{whole: whole, area: area, most: frames + 1})
}

type sharedKey struct{}

// shared is a job's latest surveys.
type shared struct {
	whole, area image.Rectangle
	most        int

	mu      sync.Mutex
	surveys []*sharedSurvey
}

type sharedSurvey struct {
	of     Frame
	result func() (*Frame, error)
}

// withWindows returns the frame with the tiles of at least a part. Neither it nor its textures may be changed.
func (f Frame) withWindows(extents [LayerCount]texels.Extent, part image.Rectangle, reading *texels.Reading) (*Frame, error) {
	if reading != nil && reading.Context != nil && f.Windowed == f.Streamed { // only a streamed layer's tiles follow the pixels
		if s, ok := reading.Context.Value(sharedKey{}).(*shared); ok && f.Bounds() == s.whole && part.In(s.area) {
			return s.find(f, extents, reading).result()
		}
	}
	return f.surveyed(extents, part, reading)
}

func (s *shared) find(f Frame, extents [LayerCount]texels.Extent, reading *texels.Reading) *sharedSurvey {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.surveys, func(known *sharedSurvey) bool { return known.of == f }); i >= 0 {
		return s.surveys[i]
	}
	if len(s.surveys) == s.most {
		s.surveys = slices.Delete(s.surveys, 0, 1)
	}
	survey := &sharedSurvey{of: f}
	survey.result = sync.OnceValues(func() (*Frame, error) {
		read, err := f.surveyed(extents, s.area, reading)
		if err != nil { // the next to ask tries again
			s.mu.Lock()
			defer s.mu.Unlock()
			s.surveys = slices.DeleteFunc(s.surveys, func(known *sharedSurvey) bool { return known == survey })
		}
		return read, err
	})
	s.surveys = append(s.surveys, survey)
	return survey
}
