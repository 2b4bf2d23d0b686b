package web

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// carried makes maps small enough for a page to carry whole.
type carried struct {
	ctx       context.Context
	warn      func(error)
	overviews map[*scene.Map]*scene.Map
	told      map[string]bool
}

// inMemory gives a scene an overview of each map that is read by window.
func (c *carried) inMemory(s *scene.Scene) error {
	all := []**scene.Map{&s.Map, &s.Height, &s.Normal, &s.Night, &s.Clouds, &s.Water, &s.Rings, &s.Backdrop, &s.Overlay}
	for i := range s.Overlays {
		all = append(all, &s.Overlays[i].Map)
	}
	for _, m := range all {
		source := (*texels.Source)(*m)
		if source == nil || !source.IsStreamed() {
			continue
		}
		if c.overviews[*m] == nil {
			overview, err := source.ReadOverview(c.ctx)
			if err != nil {
				return err
			}
			if c.overviews[*m] = (*scene.Map)(overview); source.Files == nil && !source.IsGenerated && source.Size() != overview.Size() {
				c.tell("a map", overview.Size()) // its grid's size need not be one that it has, as with a tile server
			}
		}
		*m = c.overviews[*m]
	}
	return nil
}

// reduce leaves a frame with textures of at most MaxMapSide, and with every tile of those that are windowed.
func (c *carried) reduce(f *frame.Frame) error {
	sizeOf := func(t *texels.Texture) image.Point { return image.Pt(t.Levels[0].Width, t.Levels[0].Height) }
	for layer, t := range f.Textures {
		e := f.Excerpts[layer]
		if e != nil {
			t = e.Of
		} else if t == nil {
			continue
		}
		small := t.Reduced(MaxMapSide)
		if f.Textures[layer] = small; e != nil {
			f.Excerpts[layer] = small.Excerpt(0, e.Wraps, e.Pivot)
			f.Excerpts[layer].WantOverview()
		}
		if from := sizeOf(t); from != sizeOf(small) {
			c.tell(fmt.Sprintf("a map of %dx%d", from.X, from.Y), sizeOf(small))
		}
	}
	return new(texels.Reading).Fill(f.Excerpts[:])
}

func (c *carried) tell(what string, to image.Point) {
	remark := fmt.Errorf("%s is reduced to %dx%d, since a page carries at most %d pixels a side", what, to.X, to.Y, MaxMapSide)
	if c.warn != nil && !c.told[remark.Error()] {
		c.told[remark.Error()] = true
		c.warn(remark)
	}
}

// A fade is that of a map that is too coarse to be seen from near by.
type fade struct {
	Gone, Whole float64           // the radii that a frame spans
	Scales      map[string][2]int // which numbers of which uniforms it multiplies, from one index up to another
}

func fadesOf(s *scene.Scene) []fade {
	all := []fade{}
	add := func(m *scene.Map, scales map[string][2]int) {
		if source := (*texels.Source)(m); m != nil && source.Fade.Whole != 0 {
			texel := 2 * math.Pi / float64(m.Size().X)
			all = append(all, fade{source.Fade.Gone * texel, source.Fade.Whole * texel, scales})
		}
	}
	clouds := int(frame.LayerClouds)
	add(s.Clouds, map[string][2]int{"texelScale": {clouds, clouds + 1}, "poles": {6 * clouds, 6*clouds + 6}})
	if s.Normal == nil {
		add(s.Height, map[string][2]int{"bump": {0, 2}, "tilts": {0, 6}, "heightScale": {0, 1}, "summit": {0, 1}})
	}
	return all
}

// builtInFiles returns those whose pixels are a layer's texels, or nil. They are smaller than any that could be made from them.
func builtInFiles(s *scene.Scene, layer frame.Layer) []texels.File {
	source := (*texels.Source)(map[frame.Layer]*scene.Map{
		frame.LayerColour: s.Map, frame.LayerNight: s.Night, frame.LayerClouds: s.Clouds, frame.LayerWater: s.Water,
	}[layer])
	if source == nil || source.Files == nil || source.Overview().Size().X > MaxMapSide {
		return nil
	}
	files := source.Files()
	header, _, _ := image.DecodeConfig(bytes.NewReader(files[0].Bytes))
	if isMask := layer == frame.LayerClouds || layer == frame.LayerWater; isMask && header.ColorModel == color.YCbCrModel { // whose luma is wanted
		return nil
	}
	return files
}
