package reference

import "github.com/terrella/terrella/internal/frame"

// shader holds what the GLSL has as uniforms and macros.
type shader struct {
	*frame.Frame
	nudge vec2
	inset float64 // frame.Inset, unless ShadeAtDepth asks for another
}

type footprint struct {
	size     vec2
	slant    float64
	poleFade float64
}

type hit struct {
	coverage, outside, pixelSize float64
	position                     vec3
	normal, east, north          vec3
	toEye                        vec3
	cosLat                       float64
	uv                           vec2
	footprint                    footprint
}

type sun struct {
	towards                 vec3
	cosZenith               float64
	onClouds, onGround, sky vec3
}
