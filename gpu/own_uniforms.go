//go:build cgo

package gpu

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/terrella/terrella/shaders"
)

// activeUniform is one that a linked program reads.
type activeUniform struct {
	name   string
	kind   uint32
	length int32 // of an array, up to its last element in use; or else 1
}

func activeUniforms(program uint32) map[string]activeUniform {
	var count int32
	gl.GetProgramiv(program, gl.ACTIVE_UNIFORMS, &count)
	all, name := map[string]activeUniform{}, make([]byte, 1024)
	for i := range uint32(count) {
		var u activeUniform
		var written int32
		gl.GetActiveUniform(program, i, int32(len(name)), &written, &u.length, &u.kind, &name[0])
		u.name = strings.TrimSuffix(string(name[:written]), "[0]")
		all[u.name] = u
	}
	return all
}

// setOwnUniforms gives the program in use what the user has set. A uniform of theirs that nothing sets is an error,
// since it would be 0 without a word.
func (p *program) setOwnUniforms(set *shaders.Set) error {
	active := activeUniforms(p.id)
	for _, name := range slices.Sorted(maps.Keys(active)) {
		u, declared := active[name], set.Declaration(name)
		values, given := set.Uniforms()[name]
		input := set.InputType(name)
		complaint := &shaders.CompileError{}
		if declared != nil {
			complaint.Path, complaint.Line = declared.Path, declared.Line
		}
		switch shape, settable := uniformShapes[u.kind]; {
		case input != "" && inputKinds[input] != u.kind:
			complaint.Message = fmt.Sprintf("Shadertoy's uniform %s has the type %s; declare it so, or not at all", name, input)
		case !given && (declared == nil || declared.Initialised || input != ""):
			continue
		case !settable || p.at(name) < 0:
			complaint.Message = fmt.Sprintf("nothing can set the uniform %s, which is not a plain number, vector or matrix", name)
		case !given:
			complaint.Message, complaint.Unset = fmt.Sprintf("nothing sets the uniform %s", name), name
		case len(values)%shape.size != 0 || len(values) < shape.size*int(u.length) || len(values) > shape.size && !isArray(p, name):
			complaint.Message = fmt.Sprintf("the uniform %s takes %d numbers, and is given %d", name, shape.size*int(u.length), len(values))
		case slices.ContainsFunc(values, shape.misfits):
			complaint.Message = fmt.Sprintf("the uniform %s takes whole numbers within the range of its type", name)
		default:
			shape.set(p.at(name), u.length, values)
			continue
		}
		return complaint
	}
	return nil
}

// inputKinds are the types of Shadertoy's uniforms as OpenGL reports them, which for an array is its element's.
var inputKinds = map[string]uint32{
	"int": gl.INT, "float": gl.FLOAT, "vec3": gl.FLOAT_VEC3, "vec4": gl.FLOAT_VEC4,
	"float[4]": gl.FLOAT, "vec3[4]": gl.FLOAT_VEC3, "sampler2D": gl.SAMPLER_2D,
}

func isArray(p *program, name string) bool { return p.at(name+"[0]") >= 0 }

// uniformShape is how many numbers a GLSL type takes, and how to set it.
type uniformShape struct {
	size    int
	misfits func(value float64) bool
	set     func(at, count int32, values []float64)
}

func shapeOf[T float32 | int32 | uint32](size int, set func(at, count int32, first *T)) uniformShape {
	whole := T(1)/2 == 0
	misfits := func(value float64) bool { return whole && float64(T(value)) != value }
	return uniformShape{size, misfits, func(at, count int32, values []float64) {
		converted := make([]T, len(values))
		for i, value := range values {
			converted[i] = T(value)
		}
		set(at, count, &converted[0])
	}}
}

func matrixOf(size int, set func(at, count int32, transpose bool, first *float32)) uniformShape {
	return shapeOf(size, func(at, count int32, first *float32) { set(at, count, false, first) })
}

var uniformShapes = map[uint32]uniformShape{
	gl.FLOAT: shapeOf(1, gl.Uniform1fv), gl.FLOAT_VEC2: shapeOf(2, gl.Uniform2fv), gl.FLOAT_VEC3: shapeOf(3, gl.Uniform3fv), gl.FLOAT_VEC4: shapeOf(4, gl.Uniform4fv),
	gl.INT: shapeOf(1, gl.Uniform1iv), gl.INT_VEC2: shapeOf(2, gl.Uniform2iv), gl.INT_VEC3: shapeOf(3, gl.Uniform3iv), gl.INT_VEC4: shapeOf(4, gl.Uniform4iv),
	gl.BOOL: shapeOf(1, gl.Uniform1iv), gl.BOOL_VEC2: shapeOf(2, gl.Uniform2iv), gl.BOOL_VEC3: shapeOf(3, gl.Uniform3iv), gl.BOOL_VEC4: shapeOf(4, gl.Uniform4iv),
	gl.UNSIGNED_INT: shapeOf(1, gl.Uniform1uiv), gl.UNSIGNED_INT_VEC2: shapeOf(2, gl.Uniform2uiv),
	gl.UNSIGNED_INT_VEC3: shapeOf(3, gl.Uniform3uiv), gl.UNSIGNED_INT_VEC4: shapeOf(4, gl.Uniform4uiv),
	gl.FLOAT_MAT2: matrixOf(4, gl.UniformMatrix2fv), gl.FLOAT_MAT3: matrixOf(9, gl.UniformMatrix3fv), gl.FLOAT_MAT4: matrixOf(16, gl.UniformMatrix4fv),
}

// SetPlayback says what the next frames tell a user's own shader.
func (p *Painter) SetPlayback(playback Playback) { p.playback = playback }

// uploadPlayback sets Shadertoy's uniforms. What the user has set stays, except that the clock runs on from it.
func (p *Painter) uploadPlayback() {
	given, now := p.shaders.Uniforms(), p.playback
	if start := given["iTime"]; len(start) > 0 {
		now.Seconds += start[0]
	}
	if start := given["iFrame"]; len(start) > 0 {
		now.Frame += int(start[0])
	}
	if now.Step == 0 {
		now.Step = 1.0 / 60
	}
	gl.Uniform1f(p.program.at("iTime"), float32(now.Seconds))
	gl.Uniform1i(p.program.at("iFrame"), int32(now.Frame))

	at := func(name string) int32 {
		if given[name] != nil || p.shaders.InputType(name) == "" {
			return -1
		}
		return p.program.at(name)
	}
	gl.Uniform1f(at("iTimeDelta"), float32(now.Step))
	gl.Uniform1f(at("iFrameRate"), float32(1/now.Step))
	gl.Uniform3f(at("iResolution"), float32(p.frame.Bounds().Max.X), float32(p.frame.Bounds().Max.Y), 1)
	gl.Uniform4f(at("iMouse"), float32(now.Mouse[0]), float32(now.Mouse[1]), float32(now.Mouse[2]), float32(now.Mouse[3]))
	// The date is fixed, so that a picture can be drawn again.
	gl.Uniform4f(at("iDate"), 2000, 0, 1, float32(now.Seconds))
	gl.Uniform1f(at("iSampleRate"), 44100)
}
