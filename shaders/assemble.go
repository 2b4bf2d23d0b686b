package shaders

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/terrella/terrella/scene"
)

// Entry is the kind of shader to assemble.
type Entry int

// The entry points.
const (
	Vertex Entry = iota
	Fragment
	Compute
)

// Variant selects the code that a program is compiled with. Macros do that 2.5 times faster than uniforms would.
type Variant struct {
	scene.Variant
	Tiled bool // some atlas is larger than a texture may be
}

// LayerNames gives each scene.Layer's name in the GLSL: colourTexels, LAYER_COLOUR, HAS_COLOUR.
var LayerNames = [scene.LayerCount]string{"colour", "alpha", "slope", "water", "clouds", "night", "bytes"}

// Source is one shader's whole text, and where each line came from.
type Source struct {
	Text  string
	parts []part
}

type part struct {
	path      string
	firstLine int
	edited    bool
}

// Assemble joins the files that an entry point needs, below the macros for a variant.
func (s *Set) Assemble(entry Entry, v Variant) Source {
	var source Source
	version, names := "330", []string{"vertex"}
	if entry != Vertex {
		names = []string{"interface", "maths", "footprint", "panel", v.Shape.String(), "texels", "filter",
			"albedo", "normal", "air", "planet", "light", "colour", "shade", "fragment"}
	}
	if entry == Compute {
		version, names[len(names)-1] = "430", "compute"
	}
	source.add(file{path: "the generated macros", text: "#version " + version + " core\n" + v.macros()})
	for _, name := range names {
		source.add(s.files[name+".glsl"])
	}
	return source
}

func (s *Source) add(f file) {
	s.parts = append(s.parts, part{path: f.path, firstLine: strings.Count(s.Text, "\n") + 1, edited: f.edited})
	// GLSL 3.30 is ASCII, even in comments. This also blanks a byte-order mark.
	s.Text += strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || r == '\r' {
			return ' '
		}
		return r
	}, strings.TrimSuffix(f.text, "\n")) + "\n"
}

func (v Variant) macros() string {
	var text strings.Builder
	define := func(name string, value int) { fmt.Fprintf(&text, "#define %s %d\n", strings.ToUpper(name), value) }
	flag := func(name string, on bool) { define(name, map[bool]int{true: 1}[on]) }

	for shape := range scene.Sprite + 1 {
		define("shape_"+shape.String(), int(shape))
	}
	define("shape", int(v.Shape))
	for filter := range scene.Nearest + 1 {
		define("filter_"+filter.String(), int(filter))
	}
	define("filter", int(v.Filter))
	for _, stage := range scene.Stages() {
		define("stage_"+stage.String(), int(stage))
	}
	define("show", int(v.Show))
	define("lighting_none", int(scene.NoLight))
	define("lighting_distant", int(scene.DistantLight))
	define("lighting_point", int(scene.PointLight))
	define("lighting", int(v.Lighting))
	for layer, name := range LayerNames {
		define("layer_"+name, layer)
		flag("has_"+name, v.Uses[layer])
	}
	flag("has_air", v.HasAir)
	flag("wraps", v.Wraps())
	flag("shows_numbers", v.ShowsNumbers())
	flag("traced", v.Traced)
	flag("tiled", v.Tiled)

	define("layer_count", int(scene.LayerCount))
	define("max_levels", scene.MaxLevels)
	define("hull_corners", scene.HullCorners)
	fmt.Fprintf(&text, "#define INSET %f\n#define SCALE_HEIGHT %f\n#define AIR_TOP %f\n",
		scene.Inset, scene.ScaleHeight, float64(scene.AirTop))
	return text.String()
}
