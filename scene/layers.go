package scene

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// Layer is the part that a texture plays in a frame.
type Layer int

// The layers.
const (
	LayerColour Layer = iota
	LayerAlpha
	LayerSlope
	LayerWater
	LayerClouds
	LayerNight
	LayerBytes // a nearest sprite's finished pixels, in place of all the others
	LayerCount
)

// order asks a map for one of its textures. The zero order asks for nothing.
type order struct {
	from   *Map
	recipe recipe
}

// prepareLayers fetches the textures that the frame reads, and no others.
func (f *Frame) prepareLayers(s *Scene) {
	var orders [LayerCount]order
	colour := s.Map
	// A quarter turn moves pixels whole, so it has nothing to smooth.
	if s.Filter == PixelArt && math.Remainder(s.Roll, 90) != 0 {
		colour, f.Doublings = colour.enlarged(), pixelArtDoublings
	}
	if s.Shape == Sprite && f.Filter == Nearest && f.Show == StageColour {
		orders[LayerBytes] = order{colour, recipe{kind: bytesTexture, background: s.Background}}
	} else {
		orders[LayerColour] = order{colour, recipe{kind: colourTexture}}
		orders[LayerAlpha] = order{colour, recipe{kind: alphaTexture}}
	}
	if s.Shape != Sprite && (f.Lighting != NoLight || f.Show == StageNormal) {
		orders[LayerSlope], f.Bump = s.slopes(f.Panel)
		if s.Shape == Sphere || s.Shape == FlatMap {
			orders[LayerWater] = order{s.Water, recipe{kind: maskTexture}}
			if f.Lighting != NoLight {
				orders[LayerClouds] = order{s.Clouds, recipe{kind: maskTexture}}
				orders[LayerNight] = order{s.Night, recipe{kind: colourTexture}}
			}
		}
	}

	f.Textures = fetch(orders)
	for layer, texture := range f.Textures {
		f.Uses[layer] = texture != nil
	}
	if slopes := f.Textures[LayerSlope]; slopes != nil && s.Shape == Sphere && s.Filter == Sharp {
		for pole, tilt := range slopes.Tilts {
			f.Tilts[pole] = f.ViewToBody.Transpose().Mul3x1(tilt).Mul(f.Bump[1])
		}
	}
}

// slopes returns the order for the scene's bumps, and what scales their texels to rise over run.
func (s *Scene) slopes(panel mgl64.Vec2) (order, mgl64.Vec2) {
	if s.Normal != nil {
		scale := mgl64.Vec2{1, 1}
		if s.NormalY == GreenDown {
			scale[1] = -1
		}
		return order{s.Normal, recipe{kind: normalSlopes}}, scale
	}
	if s.Bump == 0 {
		return order{}, mgl64.Vec2{}
	}
	// Every slope is a cliff long before this, and beyond it the square of one could overflow float32.
	bump := min(s.Bump, 1e8)
	switch s.Shape {
	case Cylinder:
		return order{s.Height, recipe{kind: wrappedSlopes}}, mgl64.Vec2{1 / (2 * math.Pi), panel[0] / 2 / panel[1]}.Mul(bump)
	case Relief:
		return order{s.Height, recipe{kind: flatSlopes}}, mgl64.Vec2{1, panel[0] / panel[1]}.Mul(bump)
	}
	return order{s.Height, recipe{kind: globeSlopes}}, mgl64.Vec2{1 / (2 * math.Pi), 1 / math.Pi}.Mul(bump)
}

// fetch fills the orders. Textures that are not built yet are built side by side.
func fetch(orders [LayerCount]order) (textures [LayerCount]*Texture) {
	var building *sync.WaitGroup
	for _, o := range orders {
		if o.from != nil && !o.from.started(o.recipe) {
			if building == nil {
				building = new(sync.WaitGroup)
			}
			from, recipe := o.from, o.recipe
			building.Go(func() { from.texture(recipe) })
		}
	}
	if building != nil {
		building.Wait()
	}
	for layer, o := range orders {
		if o.from != nil {
			textures[layer] = o.from.texture(o.recipe)
		}
	}
	return textures
}
