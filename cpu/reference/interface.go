package reference

import "github.com/terrella/terrella/scene"

// shader holds what the GLSL has as uniforms and macros.
type shader struct {
	*scene.Frame
	nudge vec2

	centre, panelSize, bump         vec2
	bodyX, bodyY, bodyZ             vec3 // the rows of viewToBody
	toLight, airExtinction, airGlow vec3
	backdrop                        vec4
	wraps                           bool
}

func newShader(f *scene.Frame, nudge vec2) *shader {
	return &shader{
		Frame: f, nudge: nudge,
		centre: toVec2(f.Centre), panelSize: toVec2(f.Panel), bump: toVec2(f.Bump),
		bodyX: toVec3(f.ViewToBody.Row(0)), bodyY: toVec3(f.ViewToBody.Row(1)), bodyZ: toVec3(f.ViewToBody.Row(2)),
		toLight: toVec3(f.ToLight), airExtinction: toVec3(f.Air.Extinction), airGlow: toVec3(f.Air.Glow),
		backdrop: toVec3(f.Backdrop.Vec3()).with(f.Backdrop[3]),
		wraps:    f.Wraps(),
	}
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
