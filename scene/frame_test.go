package scene

import (
	"errors"
	"image"
	"math"
	"testing"
)

func TestEarthsMapsHaveTheirStatedSizes(t *testing.T) {
	s := Earth(Sphere)
	for _, m := range []*Map{s.Map, s.Height, s.Water, s.Night, s.Clouds} {
		if got := m.Picture().Bounds().Size(); got != m.Size() {
			t.Errorf("a map is %v, and says %v", got, m.Size())
		}
	}
}

func TestUnusedLayersAreNotDecoded(t *testing.T) {
	unused := &Map{size: image.Pt(1, 1), picture: func() image.Image {
		t.Error("a layer was decoded")
		return Plain().Picture()
	}}
	for _, s := range []*Scene{
		{Light: Unlit{}, Height: unused, Bump: 1},
		{Shape: Sprite, Normal: unused},
		{Shape: Cylinder, Height: unused, Bump: 0},
	} {
		s.Map, s.Water, s.Night, s.Clouds = Plain(), unused, unused, unused
		if _, err := Prepare(s); err != nil {
			t.Error(err)
		}
	}
}

func TestPrepareAllocatesNothingAfterTheFirstFrame(t *testing.T) {
	for shape := range Sprite + 1 {
		s := New(shape, Plain())
		s.Height, s.Clouds, s.Atmosphere, s.Lat, s.Lon = s.Map, s.Map, 1, 12.3, 45.6
		if n := testing.AllocsPerRun(5, func() { _, _ = Prepare(s) }); n != 0 {
			t.Errorf("%v: %g allocations a frame", shape, n)
		}
	}
}

func TestValidateNamesTheField(t *testing.T) {
	short := image.NewNRGBA(image.Rect(0, 0, 9, 9))
	short.Pix = short.Pix[:40:40]
	for _, c := range []struct {
		field string
		spoil func(*Scene)
	}{
		{"map", func(s *Scene) { s.Map = nil }},
		{"map", func(s *Scene) { s.Map = new(Map) }},
		{"map", func(s *Scene) { s.Map = NewMap(nil) }},
		{"night", func(s *Scene) { s.Night = NewMap(short) }},
		{"water", func(s *Scene) { s.Water = NewMap(image.White) }}, // which is endless
		{"normal", func(s *Scene) { s.Height, s.Normal = Plain(), Plain() }},
		{"size", func(s *Scene) { s.Size = image.Pt(5, -1) }},
		{"shape", func(s *Scene) { s.Shape = -1 }},
		{"radius", func(s *Scene) { s.Radius = 0.4 }},
		{"roll", func(s *Scene) { s.Roll = math.NaN() }},
		{"lamp", func(s *Scene) { s.Light = Lamp{Z: 1} }},
		{"light", func(s *Scene) { s.Light = (*Sun)(nil) }},
		{"filter", func(s *Scene) { s.Filter = PixelArt }},
	} {
		s := New(Sphere, Plain())
		c.spoil(s)
		if err, ok := errors.AsType[*FieldError](s.Validate()); !ok || err.Field != c.field {
			t.Errorf("got %v, want an error about %s", err, c.field)
		}
	}
}
