package compare

import (
	"html/template"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/compare/internal/browser"
	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/scene"
)

// What the WebGL engine in testdata does wrong, and what the checker should make of it. No cause means a pass.
var engineShots = []struct {
	macros    string // with semicolons between them
	cause     Cause
	longitude float64
}{
	{"", "", 0},
	{"MIPMAPS", Filtering, 0},
	{"BUMPY;MIPMAPS", Filtering, 0},
	{"NEAREST", Filtering, 0},
	{"DECODE_LATE", Filtering, 0},
	{"MIPMAPS;DECODE_LATE;HARD", Filtering, 0},
	{"HARD", Outline, 0},
	{"OPAQUE", Outline, 0},
	{"OPAQUE;BLACK", Outline, 0},

	{"UV vec2(uv.x, 1.0 - uv.y)", MapUpsideDown, 0},
	{"UV vec2(uv.x, 1.0 - uv.y);BUMPY", MapUpsideDown, 0},
	{"UV vec2(uv.x, 1.0 - uv.y);MIPMAPS;HARD;OPAQUE", MapUpsideDown, 0},
	{"BOTTOM_UP;MIPMAPS", PictureUpsideDown, 0},
	{"UV vec2(-uv.x, uv.y)", MapMirrored, 0},
	{"UV vec2(0.25 - uv.x, uv.y);MIPMAPS", MapMirrored, -90},
	{"UV uv + vec2(0.5, 0.0)", LongitudeOffset, 180},
	{"UV uv - vec2(0.25, 0.0);MIPMAPS;HARD;OPAQUE", LongitudeOffset, -90},
	{"UV uv + vec2(3.7 / 360.0, 0.0);BUMPY", LongitudeOffset, 3.7},
	{"UV 1.0 - uv", MapUpsideDown, 0},
	{"UV uv + 0.5 / vec2(textureSize(colours, 0))", HalfPixelShift, 0},
	{"UV uv - vec2(0.0, 0.5) / vec2(textureSize(colours, 0))", HalfPixelShift, 0},
	{"CORNERS", HalfPixelShift, 0},
	{"CORNERS;MIPMAPS;HARD;OPAQUE", HalfPixelShift, 0},
	{"NO_DECODE;NO_ENCODE", GammaSpaceLighting, 0},
	{"NO_DECODE;NO_ENCODE;MIPMAPS;HARD;OPAQUE", GammaSpaceLighting, 0},
	{"NO_ENCODE", MissingSRGB, 0},
	{"NO_ENCODE;MIPMAPS;OPAQUE", MissingSRGB, 0},
	{"NO_DECODE", MissingSRGB, 0},
	{"DECODE_LATE;DECODE_POWER;ENCODE_POWER", PowerCurve, 0},
	{"ENCODE_POWER", PowerCurve, 0},
	{"BUMPY;SLOPE -1.0", BumpInverted, 0},
	{"BUMPY;SLOPE vec2(1.0, -1.0);MIPMAPS", BumpInverted, 0},
	{"SPOIL colour * coverage", PremultipliedAlpha, 0},
	{"SPOIL colour * coverage;OPAQUE", PremultipliedAlpha, 0},

	{"SPOIL colour.bgr", Unknown, 0},
	{"SPOIL 0.97 * colour", Unknown, 0},
	{"SPOIL 0.5 * colour", Unknown, 0},
	{"SPOIL vec3(0.0)", Unknown, 0},
	{"SPOIL 0.9 * colour;MIPMAPS", Unknown, 0},
	{"SPOIL distance(pixel, vec2(60.0)) < 3.0 ? vec3(1.0, 0.0, 0.0) : colour", Unknown, 0},
	{"SPOIL colour + 0.6 / 255.0", Unknown, 0},
	{"UV uv + vec2(0.1, 0.02)", Unknown, 0},
	{"UV uv.yx", Unknown, 0},
	{"UV uv + vec2(0.0, 0.03)", Unknown, 0},
}

// unwrapped is a map at another size.
func unwrapped(t *testing.T, m *scene.Map, w, h int) *image.NRGBA {
	s := scene.New(scene.FlatMap, m)
	s.Size, s.Light = image.Pt(w, h), scene.Unlit{}
	return pictureOf(t, s)
}

func TestAnOrdinaryTextureShader(t *testing.T) {
	if testing.Short() {
		t.Skip("each of its diagnoses takes half a second")
	}
	t.Parallel()
	const side = 160
	type shot struct {
		Macros     []string
		Uniforms   map[string]float64
		Background [4]float64
	}
	colours, heights := unwrapped(t, scene.Earth(scene.Sphere).Map, 1024, 512), EightBit(suite.Hills(256, 128).Picture())
	var shots []shot
	var scenes []*scene.Scene
	for _, c := range engineShots {
		s := scene.New(scene.Sphere, scene.NewMap(colours))
		s.Size, s.Radius, s.Lat, s.Lon, s.Filter, s.Bump = image.Pt(side, side), 72, 30, 125, scene.Bilinear, 0
		if strings.Contains(c.macros, "BUMPY") {
			s.Height, s.Bump = scene.NewMap(heights), 0.02
		}
		if strings.Contains(c.macros, "BLACK") {
			s.Background = color.NRGBA{A: 255}
		} else if strings.Contains(c.macros, "OPAQUE") {
			s.Background = color.NRGBA{R: 40, G: 60, B: 90, A: 255}
		}
		scenes = append(scenes, s)
		shots = append(shots, shot{
			Macros:     strings.FieldsFunc(c.macros, func(r rune) bool { return r == ';' }),
			Uniforms:   map[string]float64{"side": side, "radius": s.Radius, "lat": mgl64.DegToRad(s.Lat), "lon": mgl64.DegToRad(s.Lon), "bump": s.Bump},
			Background: mgl64.Vec4(premultiplied(s.Background)).Mul(1.0 / 255),
		})
	}
	var page strings.Builder
	job := map[string]any{"Side": side, "Colours": colours, "Heights": heights, "Shots": shots}
	if err := template.Must(template.ParseFiles("testdata/engine.html")).Execute(&page, job); err != nil {
		t.Fatal(err)
	}

	for i, drawn := range browser.Ask[[][]byte](t, page.String()) {
		c, picture := engineShots[i], &image.NRGBA{Pix: drawn, Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}
		result := must(Screenshot(picture, scenes[i], Tolerance{}))(t)
		if result.Cause != c.cause || math.Abs(result.Longitude-c.longitude) > 0.1 {
			t.Errorf("%s: want %q and %g°, got: %s", c.macros, c.cause, c.longitude, result.Explain())
		}
		if c.cause == Filtering || c.cause == Outline {
			for tolerance, pass := range map[int]bool{result.WouldPass: true, result.WouldPass - 1: false} {
				if must(judgeScreenshot(picture, result.Want, scenes[i], Within(float64(tolerance))))(t).Pass != pass {
					t.Errorf("%s: told that %d is the least to pass, but %d gives %v", c.macros, result.WouldPass, tolerance, !pass)
				}
			}
		}
	}
}
