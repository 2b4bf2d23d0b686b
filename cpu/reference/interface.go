package reference

import "github.com/terrella/terrella/scene"

// shader holds what the GLSL has as uniforms and macros.
type shader struct {
	*scene.Frame
	nudge vec2
}

// footprint is the parallelogram that a pixel covers in the map. Its top and bottom run along rows.
type footprint struct {
	size     vec2    // in u and v
	slant    float64 // how far u moves per unit of v
	poleFade float64 // 0, rising to 1 at a pole
}

type surface struct {
	coverage            float64
	outside             float64 // a sphere's: pixels beyond the outline
	uv                  vec2
	footprint           footprint
	normal, east, north vec3 // the smooth surface's frame, in view space
	cosLat              float64
}
