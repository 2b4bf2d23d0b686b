package frame

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// Layer is the part that a texture plays in a frame.
type Layer int

// The layers.
const (
	LayerColour Layer = iota
	LayerAlpha
	LayerOverlay
	LayerOverlayAlpha
	LayerSlope
	LayerHeight // only for shadows
	LayerWater
	LayerClouds
	LayerTint // the clouds' colour, where that is not white
	LayerNight
	LayerRings
	LayerRingsAlpha
	LayerBackdrop
	LayerBytes // a nearest sprite's finished pixels, in place of all the others

	// NamedLayers is how many there are above. The colour and the alpha of each further overlay follow, and are always windowed.
	NamedLayers
	LayerCount = NamedLayers + 2*(scene.MaxOverlays-1)
)

// OverlayLayers are those of an overlay, counted from 0.
func OverlayLayers(index int) (colour, alpha Layer) {
	if index == 0 {
		return LayerOverlay, LayerOverlayAlpha
	}
	colour = NamedLayers + 2*Layer(index-1)
	return colour, colour + 1
}

// layers gives each one's name in the GLSL, as in colourTexels, LAYER_COLOUR and HAS_COLOUR, and its texels.
var layers = [NamedLayers]struct {
	name     string
	encoding texels.Encoding
}{
	LayerColour:       {"colour", texels.ColourTexels},
	LayerAlpha:        {"alpha", texels.MaskTexels},
	LayerOverlay:      {"overlay", texels.ColourTexels},
	LayerOverlayAlpha: {"overlayAlpha", texels.MaskTexels},
	LayerHeight:       {"height", texels.MaskTexels},
	LayerRings:        {"rings", texels.ColourTexels},
	LayerRingsAlpha:   {"ringsAlpha", texels.MaskTexels},
	LayerSlope:        {"slope", texels.SlopeTexels},
	LayerWater:        {"water", texels.MaskTexels},
	LayerClouds:       {"clouds", texels.MaskTexels},
	LayerTint:         {"tint", texels.ColourTexels},
	LayerBackdrop:     {"backdrop", texels.ColourTexels},
	LayerNight:        {"night", texels.ColourTexels},
	LayerBytes:        {"bytes", texels.ByteTexels},
}

func (l Layer) String() string { return layers[l.named()].name }

// named is the layer itself, or for a further overlay's, the first overlay's.
func (l Layer) named() Layer {
	if l < NamedLayers {
		return l
	}
	return LayerOverlay + (l-NamedLayers)%2
}

// OnBody reports whether the layer lies on the body, and is read with the scene's filter. The others get the sharp one.
func (l Layer) OnBody() bool { return l != LayerRings && l != LayerRingsAlpha && l != LayerBackdrop }

// Encoding is how the layer's texels decode.
func (l Layer) Encoding() texels.Encoding { return layers[l.named()].encoding }

// order asks a map for one of its textures. The zero order asks for nothing.
type order struct {
	from   *texels.Source
	recipe texels.Recipe
	extent texels.Extent
}

func orderOf(m *scene.Map, kind texels.Kind) order {
	if m == nil {
		return order{}
	}
	source := (*texels.Source)(m)
	return order{source, texels.Recipe{Kind: kind}, source.Extent()}
}

var white = (*texels.Source)(scene.Plain())

// orderLayers asks for the textures that the frame reads, and no others.
func (f *Frame) orderLayers(s *scene.Scene) (orders [LayerCount]order) {
	has := f.Traits()
	f.orderColour(s, &orders)
	if !has.Pixels && (f.Lighting != NoLight || f.Show == scene.StageNormal) {
		orders[LayerSlope] = f.prepareBumps(s)
		if has.Globe && s.WaterInAlpha {
			orders[LayerWater] = orderOf(s.Map, texels.Alpha)
		} else if has.Globe {
			orders[LayerWater] = orderOf(s.Water, texels.Mask)
		}
	}
	if has.Globe && f.Lighting != NoLight {
		if f.unfaded(s.Clouds) > 0 {
			orders[LayerClouds], orders[LayerTint] = orderOf(s.Clouds, texels.CloudOpacity), orderOf(s.Clouds, texels.CloudColour)
		}
		orders[LayerNight] = orderOf(s.Night, texels.Colour)
	}
	if s.Shadows && f.Lighting != NoLight && (has.Globe || has.Lamp) && s.Normal == nil && f.bumpOf(s) != 0 {
		orders[LayerHeight] = orderOf(s.Height, texels.Heights)
	}
	if has.Solid && s.Rings != nil {
		strip := (*scene.Map)((*texels.Source)(s.Rings).Strip())
		orders[LayerRings], orders[LayerRingsAlpha] = orderOf(strip, texels.Colour), alphaOf(strip)
	}
	if !f.ShowsNumbers() {
		orders[LayerBackdrop] = orderOf(s.Backdrop, texels.Colour)
	}
	return orders
}

// prepareLayers fetches the textures, and of those that are windowed, what a part of the frame reads.
func (f *Frame) prepareLayers(s *scene.Scene, part image.Rectangle) error {
	orders, has := f.orderLayers(s), f.Traits()
	var extents [LayerCount]texels.Extent
	f.Textures = fetch(orders)
	for layer := range LayerCount {
		extents[layer], f.Uses[layer] = texels.Whole, f.Textures[layer] != nil
		if !f.Uses[layer] || !layer.OnBody() {
			continue
		}
		f.Streamed[layer] = f.Textures[layer].IsStreamed()
		f.Windowed[layer] = f.Streamed[layer] || f.Anchored || layer >= NamedLayers
		if has.Wraps {
			extents[layer] = orders[layer].extent
			f.place(layer, extents[layer])
		}
	}
	if f.Uses[LayerHeight] {
		const tallest = 100 // every shadow is endless long before this, and its squares stay finite
		f.setTerrain(f.Textures[LayerHeight], extents[LayerHeight], min(f.bumpOf(s), tallest))
	}
	if f.Uses[LayerRings] {
		f.setRings(f.View.RingRadii)
	}
	if has.Polar {
		f.setPoleSharpness(s)
	}
	if slices.Contains(f.Windowed[:], true) {
		windowed, err := f.withWindows(extents, part, (*texels.Reading)(s.Reading))
		if err != nil {
			return err
		}
		*f = *windowed
	} else {
		f.Roaming = false
	}
	if share := f.unfaded(s.Clouds); share < 1 && f.Uses[LayerClouds] {
		f.Textures[LayerClouds] = new(*f.Textures[LayerClouds]) // which other frames share
		f.Textures[LayerClouds].Dim(share)
	}
	if slopes := f.Textures[LayerSlope]; slopes != nil && has.Polar && f.Filter == scene.Sharp {
		for pole, tilt := range slopes.Tilts {
			f.Tilts[pole] = f.ViewToBody.Transpose().Mul3x1(tilt).Mul(f.Bump[1] * f.PolarRadius)
		}
	}
	return nil
}

// unfaded is how much is left of a map that fades. It goes by how many of its texels the frame spans, and so is the
// same at any size. A tilted view takes in more ground.
func (f *Frame) unfaded(m *scene.Map) float64 {
	if m == nil || (*texels.Source)(m).Fade.Whole == 0 || !f.Traits().Solid {
		return 1
	}
	fade := (*texels.Source)(m).Fade
	radii := math.Sqrt(float64(f.View.Size.X)*float64(f.View.Size.Y)/math.Cos(geometry.Radians(min(f.View.Tilt, 80)))) * f.View.Camera().PixelSize
	t := mgl64.Clamp(math.Log(radii*float64(m.Size().X)/(2*math.Pi)/fade.Gone)/math.Log(fade.Whole/fade.Gone), 0, 1)
	return t * t * (3 - 2*t)
}

// bumpOf is how tall the scene's heights stand.
func (f *Frame) bumpOf(s *scene.Scene) float64 { return s.Bump * f.unfaded(s.Height) }

// setPoleSharpness goes by the finest map that the scene has, in use or not, so that its albedo does not depend on its light.
func (f *Frame) setPoleSharpness(s *scene.Scene) {
	const bluntest, sharpest = 32, 32768 // any sharper, and float32 could not tell the longitudes apart
	f.PoleSharpness = bluntest
	sharpen := func(m *scene.Map) {
		if m != nil {
			halfRow := math.Pi / 2 * (*texels.Source)(m).Extent().Height / float64(m.Size().Y)
			f.PoleSharpness = mgl64.Clamp(2/halfRow, f.PoleSharpness, sharpest)
		}
	}
	for _, m := range [...]*scene.Map{s.Map, s.Height, s.Normal, s.Night, s.Clouds, s.Water} {
		sharpen(m)
	}
	for _, o := range s.Overlays {
		sharpen(o.Map)
	}
}

func (f *Frame) orderColour(s *scene.Scene, orders *[LayerCount]order) {
	has, colour := f.Traits(), s.Map
	// A quarter turn moves pixels whole, so it has nothing to smooth.
	if s.Filter == scene.PixelArt && math.Remainder(s.Roll, 90) != 0 {
		colour, f.SpriteDoublings = (*scene.Map)((*texels.Source)(colour).Enlarged()), texels.PixelArtDoublings
	}
	if CopiesBytes(s) {
		orders[LayerBytes] = orderOf(colour, texels.Bytes)
		orders[LayerBytes].recipe.Background = s.Background
		return
	}
	orders[LayerColour], orders[LayerAlpha] = orderOf(colour, texels.Colour), orderOf(colour, texels.Alpha)
	if s.WaterInAlpha {
		orders[LayerColour].recipe.Kind, orders[LayerAlpha] = texels.OpaqueColour, order{}
	}
	if has.Wraps && orders[LayerColour].extent.IsRegional() {
		if orders[LayerAlpha] = alphaOf(colour); s.WaterInAlpha {
			orders[LayerAlpha].from, orders[LayerAlpha].recipe.Kind = white, texels.Mask
		}
	}
	for i, o := range s.Overlays {
		if colour, alpha := OverlayLayers(i); o.Map != nil {
			orders[colour], orders[alpha] = orderOf(o.Map, texels.Colour), alphaOf(o.Map)
			f.Overlays, f.OverlayOpacity[i] = i+1, o.Opacity
		}
	}
}

// alphaOf orders a map's alpha even if it is opaque, for a layer that must say where it ends.
func alphaOf(m *scene.Map) order {
	o := orderOf(m, texels.Alpha)
	if o.from.Opaque() {
		o.from, o.recipe.Kind = white, texels.Mask
	}
	return o
}

// CopiesBytes reports whether a scene is a sprite whose pixels are only moved, so that no back end may differ at all.
func CopiesBytes(s *scene.Scene) bool {
	return geometry.Of(s.Shape).Traits().Pixels && s.Filter >= scene.Nearest && s.Show == scene.StageColour && s.Exposure == 0 && s.Backdrop == nil
}

// prepareBumps sets what scales the slopes' texels to rise over run, and returns the order for them.
func (f *Frame) prepareBumps(s *scene.Scene) order {
	if s.Normal != nil {
		if f.Bump = (mgl64.Vec2{1, 1}); s.NormalY == scene.GreenDown {
			f.Bump[1] = -1
		}
		return orderOf(s.Normal, texels.NormalSlopes)
	}
	if f.bumpOf(s) == 0 {
		return order{}
	}
	// Every slope is a cliff long before this, and beyond it the square of one could overflow float32.
	bump, span := min(f.bumpOf(s), 1e8), geometry.Of(f.Shape).Span(f.View)
	f.Bump = mgl64.Vec2{bump / span[0], bump / span[1]}
	switch has := f.Traits(); {
	case has.Globe:
		return orderOf(s.Height, texels.GlobeSlopes)
	case has.Wraps:
		return orderOf(s.Height, texels.WrappedSlopes)
	}
	return orderOf(s.Height, texels.FlatSlopes)
}

// fetch fills the orders. Textures that are not built yet are built side by side.
func fetch(orders [LayerCount]order) (textures [LayerCount]*texels.Texture) {
	var building *sync.WaitGroup
	for _, o := range orders {
		if o.from != nil && !o.from.Started(o.recipe) {
			if building == nil {
				building = new(sync.WaitGroup)
			}
			from, recipe := o.from, o.recipe
			building.Go(func() { from.Texture(recipe) })
		}
	}
	if building != nil {
		building.Wait()
	}
	for layer, o := range orders {
		if o.from != nil {
			textures[layer] = o.from.Texture(o.recipe)
		}
	}
	return textures
}
