package frame

import (
	"image"
	"testing"

	"github.com/terrella/terrella/scene"
)

func TestAFramesStripsShareOneSurvey(t *testing.T) {
	s, whole := scene.Earth(scene.Sphere), image.Rect(0, 0, 200, 100)
	s.Size, s.Radius = whole.Max, 800 // from where the clouds are partly faded
	prepared := func(part image.Rectangle) Frame {
		f, err := PreparePart(s, part, BuiltIn)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	alone := prepared(whole)
	if alone.Textures[LayerClouds].Scale >= alone.Excerpts[LayerClouds].Of.Scale {
		t.Fatal("the clouds have not faded")
	}
	s.Reading = &scene.Reading{Context: SharingSurveys(t.Context(), whole, whole, 1)}
	top, bottom := prepared(image.Rect(0, 0, 200, 50)), prepared(image.Rect(0, 50, 200, 100))
	if top.Excerpts != bottom.Excerpts {
		t.Error("each strip has its own survey")
	}
	if got, want := bottom.Textures[LayerClouds].Scale, alone.Textures[LayerClouds].Scale; got != want {
		t.Errorf("the clouds' scale is %g, want %g", got, want)
	}
	if s.Lon++; prepared(whole).Excerpts == top.Excerpts {
		t.Error("another view has the same survey")
	}
}
