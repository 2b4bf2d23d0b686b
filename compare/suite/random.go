package suite

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/terrella/terrella/scene"
)

// RandomName is the name of the scene with that index, whatever the seed.
func RandomName(index int) string { return fmt.Sprint("random-", index) }

// Random returns one scene of the endless series that a seed stands for. It does not depend on those before it.
func Random(seed uint64, index int) Case {
	d := dice{rand.New(rand.NewPCG(seed, uint64(index)))}
	shape := oneOf(d, scene.Sphere, scene.Sphere, scene.Sphere, scene.Sphere, scene.Cylinder, scene.FlatMap, scene.Relief, scene.Sprite)
	colours, layers := d.layers(shape)
	c := newCase("", shape, colours, append(layers,
		size(1+d.IntN(96), 1+d.IntN(96)),
		filter(oneOf(d, scene.Sharp, scene.Sharp, scene.Bilinear, scene.Nearest)),
		facing(oneOf(d, d.between(-90, 90), d.between(-90, 90), d.between(80, 90), 90, -90, 0), d.angle()),
		roll(d.angle()),
		d.place,
		ambient(oneOf(d, 0, 0.02, d.Float64())),
	)...)
	if d.IntN(3) == 0 {
		c.Scene.Background = opaque(d.Uint64())
	}
	if shape == scene.Sphere && d.IntN(2) == 0 {
		d.camera(c.Scene)
	}
	if shape == scene.Sprite && colours.Size().X < 128 && d.IntN(2) == 0 {
		c.Scene.Filter = scene.PixelArt
	}
	c.Name = RandomName(index)
	return c
}

type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// scale is as likely to fall in one octave as in another.
func (d dice) scale(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

// angle is often a quarter turn, where pixels fall exactly on edges.
func (d dice) angle() float64 {
	return oneOf(d, d.between(-180, 180), d.between(-180, 180), 90*float64(d.IntN(4)))
}

func (d dice) mapOf(kind func(w, h int, seed uint64) *scene.Map) *scene.Map {
	return kind(int(d.scale(1, 2048)), int(d.scale(1, 512)), d.Uint64())
}

// layers picks from a few outfits, not layer by layer, or nearly every scene would need shaders of its own.
func (d dice) layers(shape scene.Shape) (colours *scene.Map, changes []change) {
	bumps := oneOf(d, heights(d.mapOf(mask), d.scale(1e-4, 0.1)), normalMap(d.mapOf(normals), oneOf(d, scene.GreenUp, scene.GreenDown)))
	inner := d.between(1, 2)
	switch d.IntN(5) {
	case 0:
		return d.mapOf(Translucent), []change{unlit}
	case 1:
		return d.mapOf(Noise), []change{d.light(shape), bumps}
	case 3:
		return d.mapOf(Noise), []change{d.light(shape), rings(d.mapOf(Translucent), inner, inner+d.scale(0.01, 5))}
	case 4:
		return d.mapOf(Noise), []change{d.light(shape), heights(d.mapOf(mask), d.scale(1e-4, 0.1)), shadows, lunar}
	}
	return d.mapOf(Noise), []change{d.light(shape), bumps, planet(d.mapOf(Noise), d.mapOf(mask), d.mapOf(mask)), air(d.scale(0.1, 10))}
}

func (d dice) light(shape scene.Shape) change {
	if shape == scene.Relief {
		return light(scene.Lamp{X: d.between(-20, 120), Y: d.between(-20, 120), Z: d.scale(1, 200)})
	}
	return light(oneOf[scene.Light](d,
		scene.ViewLight{Azimuth: d.between(-130, 130), Elevation: d.between(-90, 90)},
		scene.Sun{Lat: d.between(-90, 90), Lon: d.angle()}))
}

// place puts the body's middle or its limb in the frame.
func (d dice) place(s *scene.Scene) {
	s.Radius = oneOf(d, d.scale(scene.MinRadius, scene.MaxRadius), d.between(10, 50))
	switch turn := d.IntN(3); {
	case turn == 0:
		centre(d.between(0, float64(s.Size.X)), d.between(0, float64(s.Size.Y)))(s)
	case turn == 1 && s.Shape == scene.Sphere:
		limb(s.Radius, d.angle())(s)
	case turn == 1 && s.Shape == scene.Cylinder:
		limb(s.Radius, s.Roll)(s)
	}
}

// camera replaces a sphere's parallel view, and looks at the ground below or at the horizon.
func (d dice) camera(s *scene.Scene) {
	s.Centre, s.Flattening = nil, oneOf(d, 0, d.between(0, scene.MaxFlattening))
	s.Tilt = oneOf(d, 0, d.between(0, scene.MaxTilt), d.between(70, scene.MaxTilt))
	for parallel := *s; ; *s = parallel {
		distance := 1 + d.scale(scene.MinDistance-1, oneOf(d, 0.1, 10, scene.MaxDistance-1))
		switch d.IntN(4) {
		case 0:
			s.Distance = distance
		case 1, 2:
			camera(distance, oneOf(d, d.scale(scene.MinFOV, scene.MaxFOV), d.between(20, scene.MaxFOV)), s.Tilt)(s)
		}
		if s.Validate() == nil {
			break
		}
	}
	if d.IntN(2) == 0 {
		horizon(d.between(0, 360))(s)
	}
}
