package web

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/marks"
	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/shaders"
)

// The limits of a page.
const (
	MaxMapSide = 4096    // a larger map is reduced to this
	MaxRadius  = 1 << 18 // the most pixels that a radius of ground may take; float32 would make a closer view tremble
	MaxFrames  = 36_000
)

// ErrTooClose is the error for a view beyond MaxRadius.
var ErrTooClose = errors.New("the view is closer than a page can go")

// A Globe is a page with a sphere that the reader can turn.
type Globe struct {
	Run   marks.Run // of scenes with the same maps; a still has one frame
	FPS   float64
	Loops bool // it starts again at its end

	Spin         float64 // degrees a second, by which a still turns until it is touched
	FollowsClock bool    // the light is Earth's real sun, at the moment when the page is read
	Kilometres   float64 // in the body's radius, or 0

	Marks *marks.Painter // or nil
	Font  []byte         // that Marks was given, if any

	Title, Description string   // the description stands in for the picture
	Credits            []string // for the maps

	Warn func(error) // is told of each map that is reduced; it may be nil
}

// stage is what no view changes. script/camera.js explains the fields.
type stage struct {
	Kept, Offset, Backdrop            [2]float64
	Polar, Kilometres, Closest, Reach float64
	ScaleHeight, AirTop, HeightTexel  float64
	HeightLevels                      int
	HasAir, IsMetered                 bool
	RingRadii                         [2]float64
	Fades                             []fade
	RingBands                         []float32
}

// Write writes the page.
func (g *Globe) Write(ctx context.Context, w io.Writer) error {
	if g.Run.Frames < 1 || g.Run.Frames > MaxFrames {
		return fmt.Errorf("a page plays 1 to %d frames, and this film has %d", MaxFrames, g.Run.Frames)
	}
	first := new(*g.Run.SceneOf(0))
	first.Reading = &scene.Reading{Context: ctx}
	if first.Shape != scene.Sphere {
		return fmt.Errorf("a page shows only a sphere, and not a %v", first.Shape)
	}
	maps := &carried{ctx, g.Warn, map[*scene.Map]*scene.Map{}, map[string]bool{}}
	played, f, err := g.film(ctx, maps)
	if err == nil {
		err = maps.reduce(f)
	}
	if err != nil {
		return err
	}
	all := newStock(func(b *blobs, layer frame.Layer, t *texels.Texture) texture {
		if layer == frame.LayerHeight { // a step of one byte would cast a shadow of its own
			return b.packTexture(t, exact, nil)
		}
		return b.packTexture(t, visible, builtInFiles(first, layer))
	})
	data := struct {
		Stock *stock
		Pass  pass
		Stage stage
		Film  film
		Marks *marks.Plan
		Sky   *sky
		Spin  float64
		Font  *int
	}{Stock: all, Pass: all.addPass(f, shaders.Builtin()), Stage: g.stageOf(first, f), Film: played, Spin: g.Spin}
	if data.Sky, err = skyOf(first); err != nil {
		return err
	}
	if g.Marks != nil {
		data.Marks = g.Marks.Plan(first)
	}
	if g.Font != nil {
		data.Font = new(all.blobs.add(g.Font))
	}
	layout, err := g.layOut(first, data.Stage, data.Marks)
	if err != nil {
		return err
	}
	return all.blobs.write(w, "globe", layout, data)
}

func (g *Globe) stageOf(s *scene.Scene, f *frame.Frame) stage {
	view, sizeOf := s.Placement(), func(layer frame.Layer) image.Point {
		return image.Pt(f.Textures[layer].Levels[0].Width, f.Textures[layer].Levels[0].Height)
	}
	side := float64(min(view.Size.X, view.Size.Y))
	st := stage{
		Kept: [2]float64{side, side}, Offset: view.Centre.Sub(geometry.ToVec(view.Size).Mul(0.5)), Backdrop: [2]float64{1, 1},
		Polar: 1 - view.Flattening, Kilometres: g.Kilometres, Closest: 1.0 / MaxRadius, Reach: max(1+f.Halo().Radii, view.RingRadii[1]),
		ScaleHeight: frame.ScaleHeight, AirTop: frame.AirTop, HeightTexel: 1, HeightLevels: 1, HasAir: f.HasAir, IsMetered: f.IsMetered(), RingRadii: view.RingRadii, RingBands: ringBands(s),
		Fades: fadesOf(s),
	}
	if view.RingRadii[1] != 0 || st.Offset != [2]float64{} { // then a narrow window would lose some of what was framed
		st.Kept = geometry.ToVec(view.Size)
	}
	if f.Uses[frame.LayerBackdrop] {
		st.Backdrop, st.Reach = geometry.ToVec(sizeOf(frame.LayerBackdrop)), 0
	}
	if f.Uses[frame.LayerHeight] {
		extent, size := (*texels.Source)(s.Height).Extent(), geometry.ToVec(sizeOf(frame.LayerHeight))
		st.HeightTexel, st.HeightLevels = math.Pi*max(2*extent.Width/size[0], extent.Height/size[1]), len(f.Textures[frame.LayerHeight].Levels)
	}
	return st
}
