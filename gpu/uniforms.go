//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/scene"
)

// uniformScratch holds the uniforms that are arrays.
type uniformScratch struct {
	viewToBody           mgl32.Mat3
	edgeCoarse, edgeFine [4][3]int32
	levels               [scene.LayerCount][scene.MaxLevels][4]int32
	lastLevel            [scene.LayerCount]int32
	texelScale           [scene.LayerCount]float32
	poles                [scene.LayerCount][2]mgl32.Vec3
	tiling               [scene.LayerCount][2]int32
	hull                 [scene.HullCorners]mgl32.Vec2
}

// setSceneUniforms and setLayerUniforms follow interface.glsl.
func (p *Painter) setSceneUniforms() {
	f, u, arrays := &p.frame, p.program, &p.scratch

	u.setFloat("radius", f.Radius)
	for i, value := range f.ViewToBody {
		arrays.viewToBody[i] = float32(value)
	}
	gl.UniformMatrix3fv(u.at("viewToBody"), 1, false, &arrays.viewToBody[0])
	u.setPoint("discOrigin", f.Disc.Origin)
	u.setVec2("discOffset", f.Disc.Offset)
	gl.Uniform1i(u.at("discWhole"), f.Disc.Whole)
	u.setFloat("discRest", f.Disc.Rest)
	gl.Uniform1i(u.at("discReach"), f.Disc.Reach)

	for i, edge := range f.Edges {
		arrays.edgeCoarse[i], arrays.edgeFine[i] = edge.Words()
	}
	gl.Uniform3iv(u.at("edgeCoarse"), 4, &arrays.edgeCoarse[0][0])
	gl.Uniform3iv(u.at("edgeFine"), 4, &arrays.edgeFine[0][0])
	u.setVec2("panelSize", f.Panel)
	u.setFloat("centreU", f.CentreU)
	gl.Uniform1i(u.at("spriteDoublings"), int32(f.Doublings))

	u.setVec3("toLight", f.ToLight)
	u.setFloat("ambient", f.Ambient)
	u.setVec2("bump", f.Bump)
	u.setVec3("tilts[0]", f.Tilts[0])
	u.setVec3("tilts[1]", f.Tilts[1])
	u.setVec3("airExtinction", f.Air.Extinction)
	u.setVec3("airGlow", f.Air.Glow)
	u.setFloat("airFalloff", f.Air.Falloff)

	backdrop := toVec3(f.Backdrop.Vec3())
	gl.Uniform4f(u.at("backdrop"), backdrop[0], backdrop[1], backdrop[2], float32(f.Backdrop[3]))
	u.setFloat("showGain", f.ShowGain)
	u.setFloat("showBias", f.ShowBias)
}

func (p *Painter) setLayerUniforms() {
	u, arrays := p.program, &p.scratch
	for layer, texture := range p.frame.Textures {
		if texture == nil {
			continue
		}
		atlas := p.atlases[texture]
		for i, placed := range atlas.levels {
			arrays.levels[layer][i] = [4]int32{int32(placed.Dx()), int32(placed.Dy()), int32(placed.Min.X), int32(placed.Min.Y)}
		}
		arrays.lastLevel[layer] = int32(len(atlas.levels) - 1)
		arrays.texelScale[layer] = float32(texture.Scale)
		arrays.poles[layer] = [2]mgl32.Vec3{toVec3(texture.Poles[0]), toVec3(texture.Poles[1])}
		arrays.tiling[layer] = [2]int32{int32(atlas.tileBits), int32(atlas.tiles.X)}
	}
	const layers = int32(scene.LayerCount)
	gl.Uniform4iv(u.at("levels"), layers*scene.MaxLevels, &arrays.levels[0][0][0])
	gl.Uniform1iv(u.at("lastLevel"), layers, &arrays.lastLevel[0])
	gl.Uniform1fv(u.at("texelScale"), layers, &arrays.texelScale[0])
	gl.Uniform3fv(u.at("poles"), 2*layers, &arrays.poles[0][0][0])
	gl.Uniform2iv(u.at("tiling"), layers, &arrays.tiling[0][0])
}

func (p *program) setFloat(name string, v float64) { gl.Uniform1f(p.at(name), float32(v)) }

func (p *program) setPoint(name string, v image.Point) {
	gl.Uniform2i(p.at(name), int32(v.X), int32(v.Y))
}

func (p *program) setVec2(name string, v mgl64.Vec2) {
	gl.Uniform2f(p.at(name), float32(v[0]), float32(v[1]))
}

func (p *program) setVec3(name string, v mgl64.Vec3) {
	gl.Uniform3f(p.at(name), float32(v[0]), float32(v[1]), float32(v[2]))
}

func toVec3(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
