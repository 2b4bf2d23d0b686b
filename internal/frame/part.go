package frame

import (
	"errors"
	"fmt"
	"image"

	"github.com/terrella/terrella/scene"
)

// Shaders says whose a frame is for.
type Shaders int

const (
	// BuiltIn shaders and their twins read only what a pixel shows.
	BuiltIn Shaders = iota
	// Edited shaders may read anywhere, so they get a coarse level of all the rest.
	Edited
)

// PrepareRender is PreparePart for a back end's Render: it also checks that dst is a sound part of the frame.
func PrepareRender(dst *image.NRGBA, s *scene.Scene, shaders Shaders) (Frame, error) {
	if dst == nil {
		return Frame{}, errors.New("the picture to draw into is nil")
	}
	f, err := PreparePart(s, dst.Rect, shaders)
	if err != nil {
		return f, err
	}
	rowBytes := 4 * dst.Rect.Dx()
	if dst.Stride < rowBytes || len(dst.Pix) < rowBytes || (len(dst.Pix)-rowBytes)/dst.Stride < dst.Rect.Dy()-1 {
		return f, fmt.Errorf("%d bytes at a stride of %d cannot hold the picture %v", len(dst.Pix), dst.Stride, dst.Rect)
	}
	return f, nil
}

// PrepareTrace is PreparePart for a back end's Trace: it also makes the plane to fill.
func PrepareTrace(s *scene.Scene, stage scene.Stage, part image.Rectangle, shaders Shaders) (Frame, *scene.Plane, error) {
	if err := s.Validate(); err != nil {
		return Frame{}, nil, err
	}
	shown := *s
	shown.Show = stage
	f, err := PreparePart(&shown, part, shaders)
	if err != nil {
		return f, nil, err
	}
	f.Traced = true
	return f, &scene.Plane{Rect: part, Pix: make([][4]float32, part.Dx()*part.Dy())}, nil
}

// PreparePart is Prepare for a frame of which only a part will be drawn.
func PreparePart(s *scene.Scene, part image.Rectangle, shaders Shaders) (Frame, error) {
	if err := s.Validate(); err != nil {
		return Frame{}, err
	}
	if whole := s.Bounds(); part.Empty() || !part.In(whole) {
		return Frame{}, fmt.Errorf("%v is not a part of the %dx%d frame; set the scene's Size to match", part, whole.Dx(), whole.Dy())
	}
	return prepare(s, part, shaders)
}
