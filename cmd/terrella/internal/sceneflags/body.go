package sceneflags

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"strings"

	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/scene/body"
)

// plain is the built-in map that is no body. A file with a built-in map's name is ./plain or ./moon.
const plain = "plain"

// BodyNames lists the built-in bodies, for a message.
func BodyNames() string {
	var names []string
	for _, b := range body.All() {
		names = append(names, b.String())
	}
	return strings.Join(names, ", ")
}

// mapsBody is the body that MAP names. No MAP at all means --body, or else Earth.
func (f *Flags) mapsBody() (b body.Body, named bool) {
	if f.Map == "" {
		return valueOr(f.Body, body.Earth), true
	}
	err := b.UnmarshalText([]byte(f.Map))
	return b, err == nil
}

// MapIsEarth reports whether the map is the built-in Earth.
func (f *Flags) MapIsEarth() bool {
	b, named := f.mapsBody()
	return named && b == body.Earth
}

func (f *Flags) mapIsFile() bool {
	_, named := f.mapsBody()
	return !named && f.Map != plain
}

// body is what is drawn. Where the flags do not say, it has Earth's place in the sky, and nothing else of Earth's.
func (f *Flags) body() (b body.Body, known bool) {
	if f.Body != nil {
		return *f.Body, true
	}
	return f.mapsBody()
}

// BodyRadius returns the body's equatorial radius in kilometres, if it is a built-in one.
func (f *Flags) BodyRadius() (km float64, known bool) {
	b, known := f.body()
	return b.Radius(), known
}

// base is the scene that MAP, --body and --shape give, before any other flag changes it.
func (f *Flags) base(mapAt func(path string) *scene.Map) *scene.Scene {
	var own *scene.Map
	if f.Map == plain {
		own = scene.Plain()
	} else if f.mapIsFile() {
		own = mapAt(f.Map)
	}
	b, known := f.body()
	s := scene.New(f.shape(), own)
	if known {
		s = b.Scene(f.shape())
		s.Map = cmp.Or(own, s.Map)
	}
	f.clearForData(s)
	return s
}

// dress gives the scene the flags' surface, rings and sky.
func (f *Flags) dress(s *scene.Scene, layer func(File, *scene.Map) *scene.Map) {
	s.Surface, s.Shadows = valueOr(f.Surface, s.Surface), f.Shadows
	s.AirColour = color.NRGBA(valueOr(f.AirColour, Colour(s.AirColour)))
	if s.Rings = layer(f.Rings, s.Rings); f.Rings != "" {
		s.RingRadii = [2]float64{}
	}
	s.RingRadii = valueOr(f.RingRadii, s.RingRadii)
}

func (f *Flags) ringUses() []use {
	return []use{{"rings", f.Rings.named()}, {"ring-radii", f.RingRadii != nil}}
}

func (f *Flags) checkBody() error {
	switch b, named := f.mapsBody(); {
	case named && f.Body != nil && *f.Body != b:
		return fmt.Errorf("--body %v is for a map of your own, and %v is a body already; drop one", f.Body, b)
	case f.RingRadii != nil && *f.RingRadii == Pair{}: // which a scene takes for unset, as it does the next
		return errors.New("--ring-radii is 0,0; give the inner and the outer edge in radii, such as 1.2,2.3")
	case f.AirColour != nil && f.AirColour.A == 0:
		return errors.New("--air-colour is transparent; give a colour, or --atmosphere 0 for no air")
	}
	return nil
}

// checkNeeds refuses a flag that adjusts something that the scene turns out not to have.
func (f *Flags) checkNeeds(s *scene.Scene) error {
	switch {
	case valueOr(f.Bump, 0) != 0 && s.Height == nil:
		return errors.New("--bump scales a height map, and there is none; add --height FILE, or drop --bump")
	case f.Shadows && s.Height == nil:
		return errors.New("--shadows are cast by a height map, and there is none; add --height FILE, or drop --shadows")
	case f.RingRadii != nil && s.Rings == nil:
		return errors.New("--ring-radii places rings, and there are none; add --rings FILE, or drop --ring-radii")
	case f.AirColour != nil && s.Atmosphere == 0:
		return errors.New("--air-colour tints the air, and there is none; add --atmosphere 1, or drop --air-colour")
	}
	return nil
}

func (a *arguments) addBody(f *Flags) {
	a.addIf(f.Body != nil, "body", valueOr(f.Body, 0).String())
	a.addIf(f.Surface != nil, "surface", valueOr(f.Surface, 0).String())
	a.addIf(f.Rings != "", "rings", Operand(string(f.Rings)))
	radii := valueOr(f.RingRadii, Pair{})
	a.addIf(f.RingRadii != nil, "ring-radii", numbers(radii[:]...))
	a.addIf(f.AirColour != nil, "air-colour", hexOf(color.NRGBA(valueOr(f.AirColour, Colour{}))))
	if f.Shadows {
		*a = append(*a, "--shadows")
	}
}
