package scene

import (
	_ "embed"
	"image/color"
	"sync"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/internal/srgb"
	"github.com/terrella/terrella/internal/texels"
)

// Earth's maps, as tiles. earth/make.sh makes them.
var (
	//go:embed earth/day.zip
	dayTiles string
	//go:embed earth/water.zip
	waterTiles string
	//go:embed earth/night.zip
	nightTiles string
	//go:embed earth/height.zip
	heightTiles string
	//go:embed earth/clouds.zip
	cloudTiles string
)

var earth = sync.OnceValue(func() Scene {
	height, clouds := texels.EmbeddedTiles(heightTiles, 2048, nil), texels.EmbeddedTiles(cloudTiles, 2048, nil)
	height.Tallest = 0.85
	height.Fade.Gone, height.Fade.Whole = 4, 12
	clouds.Fade.Gone, clouds.Fade.Whole = 40, 100
	water := texels.EmbeddedTiles(waterTiles, 16384, nil)
	water.IsGrey, clouds.IsGrey = true, true
	return Scene{
		Map: (*Map)(texels.EmbeddedTiles(dayTiles, 16384, nil)), Water: (*Map)(water),
		Night: (*Map)(texels.EmbeddedTiles(nightTiles, 8192, sodiumLamps())), Height: (*Map)(height), Clouds: (*Map)(clouds),
	}
})

// sodiumLamps gives each grey the colour of a street lamp. The brightest are whiter, as in a photograph.
func sodiumLamps() (palette color.Palette) {
	for grey := range 256 {
		strength := srgb.Decode(float64(grey) / 255)
		level := func(share float64) uint8 { return uint8(255*srgb.Encode(share*strength) + 0.5) }
		palette = append(palette, color.NRGBA{uint8(grey), level(0.64 + 0.1*strength), level(0.27 + 0.15*strength), 255})
	}
	return palette
}

// Earth returns the built-in Earth on a shape, with all its layers. A frame decodes only the parts that it shows, and the
// clouds and the heights fade out from near by. The maps' credits are in earth/CREDITS.md.
func Earth(shape Shape) *Scene {
	maps := earth()
	if !geometry.Of(shape).Traits().Wraps { // the frame takes the map's own size
		maps.Map = (*Map)((*texels.Source)(maps.Map).Overview())
	}
	s := New(shape, maps.Map)
	s.Height, s.Bump = maps.Height, DefaultBump
	s.Water, s.Night, s.Clouds, s.Atmosphere = maps.Water, maps.Night, maps.Clouds, 1
	return s
}
