//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/terrella/terrella/scene"
)

// clear fills the bound framebuffer with what lies outside the hull.
func (p *Painter) clear() {
	empty := p.frame.Empty
	if p.frame.Traced && p.frame.Show != scene.StageColour {
		gl.ClearColor(0, 0, 0, 0)
	} else {
		gl.ClearColor(float32(empty.R)/255, float32(empty.G)/255, float32(empty.B)/255, float32(empty.A)/255)
	}
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// drawFragments draws a part of the frame into the corner of the bound framebuffer. rowStep is 1 to put the top row
// first, as files do, and −1 to put it last, as windows do.
func (p *Painter) drawFragments(part image.Rectangle, rowStep int) {
	first := part.Min
	if rowStep < 0 {
		first.Y = part.Max.Y - 1
	}
	hull := &p.frame.Hull
	for i, corner := range hull.Corners[:hull.Count] {
		x, y := (corner[0]-float64(part.Min.X))/float64(part.Dx()), (corner[1]-float64(part.Min.Y))/float64(part.Dy())
		p.scratch.hull[i] = mgl32.Vec2{float32(2*x - 1), float32(rowStep) * float32(2*y-1)}
	}
	gl.Uniform2fv(p.program.at("hull"), int32(hull.Count), &p.scratch.hull[0][0])
	p.program.setPoint("firstPixel", first)
	gl.Uniform1i(p.program.at("rowStep"), int32(rowStep))

	gl.Viewport(0, 0, int32(part.Dx()), int32(part.Dy()))
	p.clear()
	gl.DrawArrays(gl.TRIANGLE_FAN, 0, int32(hull.Count))
}

// dispatch draws a part of the frame into the corner of a target with the compute shader. A compute shader has no
// rasteriser to cut the hull out, so it gets a stack of rectangles that cover it.
func (p *Painter) dispatch(part image.Rectangle, t *target) {
	const group, band = 8, 128 // pixels: local_size in compute.glsl, and the height of each rectangle
	p.clear()
	p.program.setPoint("firstPixel", part.Min)
	gl.BindImageTexture(0, t.texture, 0, false, 0, gl.WRITE_ONLY, uint32(t.format.internal))
	for top := part.Min.Y; top < part.Max.Y; top += band {
		var area image.Rectangle
		for y := top; y < min(top+band, part.Max.Y); y++ {
			start, end := p.frame.Hull.Span(y, part.Min.X, part.Max.X)
			area = area.Union(image.Rect(start, y, end, y+1))
		}
		if area = area.Sub(part.Min); !area.Empty() {
			gl.Uniform4i(p.program.at("area"), int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y))
			gl.DispatchCompute(uint32(area.Dx()+group-1)/group, uint32(area.Dy()+group-1)/group, 1)
		}
	}
	gl.MemoryBarrier(gl.FRAMEBUFFER_BARRIER_BIT)
}
