// Package sceneflags is the command line's way to say a scene.
package sceneflags

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/scene/body"
)

// Flags are the arguments of every command that draws. One that was not given is nil, empty or false.
type Flags struct {
	Map string `arg:"" optional:"" help:"A picture file, or a built-in map: earth (the default), moon, mercury, venus, mars, jupiter, saturn, uranus, neptune or plain."`

	Shape  *scene.Shape `group:"View" predictor:"shape" placeholder:"SHAPE" help:"sphere (the default), cylinder, map, relief or sprite."`
	Size   *Size        `group:"View" placeholder:"WxH" help:"The frame, in pixels: WxH, a side, 1080p or 4k (default 1024x1024; map: 2048x1024; relief and sprite: to fit)."`
	Radius *float64     `group:"View" placeholder:"R" help:"In pixels, 0.5 to 32768 (default 0.45 of the shorter side)."`
	Length *float64     `group:"View" placeholder:"PX" help:"Of a cylinder (default twice the radius)."`
	Center *Pair        `group:"View" placeholder:"X,Y" help:"Where the body's centre falls (default the frame's centre)."`
	At     *Place       `group:"View" placeholder:"PLACE" help:"The place that faces the viewer: LAT,LON or a city, such as Tokyo."`
	Lat    *Latitude    `group:"View" placeholder:"DEG" help:"The latitude that faces the viewer, such as -33 or 33S."`
	Lon    *Longitude   `group:"View" placeholder:"DEG" help:"The longitude that faces the viewer, or 'sun' to face noon."`
	Roll   *Roll        `group:"View" placeholder:"DEG" help:"Turns the body counter-clockwise on screen; with --time, 'sky' puts celestial north up."`

	Distance   *float64 `group:"Camera" placeholder:"D" help:"From the eye to the centre, in radii, 1.001 or more. With no distance, altitude or field of view, the view is parallel."`
	Altitude   *float64 `group:"Camera" placeholder:"KM" help:"The eye's height above a built-in body or --body, in place of --distance."`
	FOV        *float64 `group:"Camera" placeholder:"DEG" help:"The field of view over the frame's height. Any two of this, the distance and --radius fix the third."`
	Tilt       *float64 `group:"Camera" placeholder:"DEG" help:"Lowers the eye towards the horizon, 0 to 89; --roll is then the heading."`
	Flattening *float64 `group:"Camera" placeholder:"F" help:"Makes the polar radius 1 - F, with F up to 0.5 (default the body's)."`

	Light    *Pair    `group:"Light" placeholder:"AZ,EL" help:"A light fixed to the viewer (default -35,25)."`
	Sun      *Place   `group:"Light" placeholder:"PLACE" help:"A light fixed to the body, straight above that place."`
	Time     *Time    `group:"Light" placeholder:"T" help:"The real sun, and any eclipse, at an RFC 3339 time, a date (its noon) or 'now'; UTC unless a zone is given. Other bodies also turn to face Earth."`
	Lamp     *Triple  `group:"Light" placeholder:"X,Y,Z" help:"A point light Z pixels above a relief (default W/4,H/4,W/3)."`
	Unlit    bool     `group:"Light" help:"The map's own colours."`
	Ambient  *float64 `group:"Light" placeholder:"A" help:"Light on the night side, 0 to 1 (default 0.02; map: 0.08; the Moon and other planets: 0)."`
	Exposure *float64 `group:"Light" placeholder:"EV" help:"Doubles the light this many times; below 0, halves it."`

	Body      *body.Body     `group:"Body" predictor:"body" placeholder:"NAME" help:"Gives your own map all else that a built-in body has: layers, air, shape, rings, size and place in the sky."`
	Surface   *scene.Surface `group:"Body" placeholder:"lambert|lunar" help:"How the ground scatters light: lunar keeps a full disc evenly bright (default lambert; the Moon and Mercury: lunar)."`
	Rings     File           `group:"Body" placeholder:"FILE|none" help:"A strip that runs from the rings' inner edge to their outer; alpha is opacity."`
	RingRadii *Pair          `group:"Body" placeholder:"IN,OUT" help:"Where those edges lie, in radii (default 1.2,2.3)."`

	Height     File           `group:"Layers" placeholder:"FILE" help:"A height map: black is low. Any layer takes 'none' to drop a built-in one."`
	Bump       *float64       `group:"Layers" placeholder:"B" help:"How far white stands above black, in radii or a relief's widths (default 0.02; from brightness: 0.002)."`
	Shadows    bool           `group:"Layers" help:"Heights cast shadows."`
	Normal     File           `group:"Layers" placeholder:"FILE" help:"A normal map, in place of a height map."`
	NormalY    *scene.NormalY `group:"Layers" placeholder:"up|down" help:"Where the normal map's green points: up (OpenGL, the default) or down (DirectX)."`
	Night      File           `group:"Layers" placeholder:"FILE" help:"Lights on the dark side."`
	Clouds     File           `group:"Layers" placeholder:"FILE" help:"Cloud opacity."`
	Water      File           `group:"Layers" placeholder:"FILE|alpha" help:"Where the sun glints; alpha takes that from the map's alpha."`
	Atmosphere *float64       `group:"Layers" placeholder:"S" help:"The strength of the air: 0 is none, 1 is Earth's."`
	AirColour  *Colour        `group:"Layers" aliases:"air-color" placeholder:"COLOUR" help:"The hue of the sky (default the body's, or else Earth's)."`

	Data `embed:"" group:"Regions and data"`

	Filter     *scene.Filter `group:"Picture" predictor:"filter" placeholder:"FILTER" help:"sharp (the default), bilinear or nearest; sprites: nearest (the default) or also pixel-art."`
	Background *Background   `group:"Picture" placeholder:"COLOUR|FILE" help:"#rrggbb, a colour name, a picture to cover the frame, or transparent (the default, where the format has alpha)."`
	Show       *Stage        `group:"Picture" predictor:"stage" placeholder:"STAGE" help:"Draw one stage: coverage, uv, footprint, albedo, normal, light, air or colour."`
}

// Given reports whether any of the flags, or a map, was given.
func (f *Flags) Given() bool { return *f != Flags{} }

// Check refuses flags that mean nothing for the shape, or that contradict one another. It reads no file.
func (f *Flags) Check() error {
	return cmp.Or(f.checkShape(), f.checkBody(), f.checkView(), f.checkLights(), f.checkSky(), f.checkLayers(), f.checkData(),
		positive("radius", f.Radius), positive("length", f.Length))
}

func (f *Flags) shape() scene.Shape { return valueOr(f.Shape, scene.Sphere) }

// Traits say what the flags' shape has.
func (f *Flags) Traits() geometry.Traits { return geometry.Of(f.shape()).Traits() }

// use is a flag's name, and whether it was given.
type use struct {
	name  string
	given bool
}

func given(uses ...use) (names []string) {
	for _, u := range uses {
		if u.given {
			names = append(names, "--"+u.name)
		}
	}
	return names
}

func (f *Flags) planetLayers() []use {
	return []use{{"night", f.Night.named()}, {"clouds", f.Clouds.named()}, {"water", f.Water.named()}}
}

// shading is what changes how the light falls on any surface.
func (f *Flags) shading() []use {
	return []use{{"ambient", f.Ambient != nil}, {"height", f.Height.named()}, {"bump", f.Bump != nil},
		{"normal", f.Normal.named()}, {"normal-y", f.NormalY != nil}, {"shadows", f.Shadows}, {"surface", f.Surface != nil}}
}

func (f *Flags) air() []use {
	return []use{{"atmosphere", valueOr(f.Atmosphere, 0) != 0}, {"air-colour", f.AirColour != nil}}
}

func (f *Flags) checkShape() error {
	has := f.Traits()
	for _, rule := range []struct {
		applies bool
		flags   []use
	}{
		{has.Solid, slices.Concat(f.lens(), f.air(), f.ringUses(), []use{{"at", f.At != nil}, {"lat", f.Lat != nil}, {"tilt", f.Tilt != nil},
			{"flattening", f.Flattening != nil}, {"roll sky", f.rollsToSky()}})},
		{has.Long, []use{{"length", f.Length != nil}}},
		{!has.Long, []use{{"shadows", f.Shadows}}},
		{has.Lamp, []use{{"lamp", f.Lamp != nil}}},
		{has.Round, []use{{"radius", f.Radius != nil}}},
		{has.Movable, []use{{"center", f.Center != nil}, {"roll", f.Roll != nil}}},
		{has.Wraps, []use{{"lon", f.Lon != nil}, {"sun", f.Sun != nil}, {"time", f.Time != nil}, {"body", f.Body != nil}, {"bounds", f.Bounds != nil}}},
		{has.Globe, append(f.planetLayers(), use{"overlay", f.Overlay.named()})},
		{!has.Pixels, append([]use{{"light", f.Light != nil}, {"unlit", f.Unlit}}, f.shading()...)},
	} {
		if names := given(rule.flags...); !rule.applies && names != nil {
			return fmt.Errorf("%s means nothing for --shape %v; drop it or choose another shape", names[0], f.shape())
		}
	}
	return nil
}

func (f *Flags) checkLights() error {
	if f.facesSun() && f.Sun == nil && f.Time == nil {
		return fmt.Errorf("--lon sun needs a sun to face; add --time or --sun")
	}
	return atMostOne(use{"light", f.Light != nil}, use{"sun", f.Sun != nil}, use{"time", f.Time != nil},
		use{"lamp", f.Lamp != nil}, use{"unlit", f.Unlit})
}

func (f *Flags) checkLayers() error {
	if lit := given(slices.Concat(f.shading(), f.planetLayers(), f.air())...); f.Unlit && lit != nil {
		return fmt.Errorf("%s needs light, and --unlit shows only the map's own colours; drop one", lit[0])
	}
	if f.NormalY != nil && !f.Normal.named() {
		return fmt.Errorf("--normal-y describes a normal map; add --normal FILE")
	}
	return atMostOne(use{"height", f.Height.named()}, use{"normal", f.Normal.named()})
}

func atMostOne(uses ...use) error {
	if names := given(uses...); len(names) > 1 {
		return fmt.Errorf("%s exclude one another; keep one", strings.Join(names, " and "))
	}
	return nil
}

// positive catches the 0 that a scene would take to mean the default.
func positive(name string, value *float64) error {
	if value != nil && *value == 0 {
		return fmt.Errorf("--%s is 0; give a size in pixels, or drop it for the default", name)
	}
	return nil
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
