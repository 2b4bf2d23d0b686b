//go:build cgo

package gpu

import (
	"image"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/uniform"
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

// draw draws a part of the frame into the corner of the bound framebuffer, which is the target's if there is one. rowStep
// is 1 to put the top row first, as files do, and −1 to put it last, as windows do.
func (p *Painter) draw(part image.Rectangle, rowStep int, t *target) error {
	gl.Enable(gl.SCISSOR_TEST) // so that a small part does not pay to clear a large target
	defer gl.Disable(gl.SCISSOR_TEST)
	gl.Viewport(0, 0, int32(part.Dx()), int32(part.Dy()))
	gl.Scissor(0, 0, int32(part.Dx()), int32(part.Dy()))
	p.clear()

	shaded, roundPixels := p.frame.Bounds(), pixelsIn(p.frame.Bounds())
	if !p.program.edited { // a user's shader may draw anywhere, and hide all its cost in one corner
		shaded = shaded.Intersect(p.frame.Hull.Bounds().Inset(-1))
		roundPixels = min(pixelsIn(shaded), lapPixels)
	}
	return p.inPieces(shaded.Intersect(part), roundPixels, func(piece image.Rectangle) {
		if t != nil && p.path == Compute {
			p.dispatch(part, piece, t)
			return
		}
		low := piece.Min.Sub(part.Min)
		if rowStep < 0 {
			low.Y = part.Max.Y - piece.Max.Y
		}
		gl.Scissor(int32(low.X), int32(low.Y), int32(piece.Dx()), int32(piece.Dy()))
		p.drawFragments(part, rowStep)
	})
}

// inPieces shades an area in draws that are each too short for a driver to take the device for hung.
func (p *Painter) inPieces(area image.Rectangle, roundPixels int, shade func(piece image.Rectangle)) error {
	if area.Empty() {
		return nil
	}
	pace := &p.program.pace
	size, timed := pace.cut(area.Size())
	if !timed {
		shade(area)
		return nil
	}
	if pace.timedAt.IsZero() { // many drivers finish compiling in the first draw
		shade(image.Rectangle{Min: area.Min, Max: area.Min.Add(image.Pt(1, 1))})
	}
	err := p.watch.finish()
	for rest := area; !rest.Empty() && err == nil; rest.Min.Y += size.Y {
		size, _ = pace.cut(rest.Size())
		for x := rest.Min.X; x < rest.Max.X && err == nil; x += size.X {
			piece, began := image.Rect(x, rest.Min.Y, x+size.X, rest.Min.Y+size.Y).Intersect(rest), time.Now()
			shade(piece)
			err = p.watch.finish()
			pace.note(pixelsIn(piece), time.Since(began), roundPixels)
		}
	}
	return err
}

func pixelsIn(r image.Rectangle) int { return r.Dx() * r.Dy() }

// drawFragments runs the fragment shader on whatever of a part lies in the scissor box.
func (p *Painter) drawFragments(part image.Rectangle, rowStep int) {
	if p.shaders.IsShadertoy() {
		p.drawShadertoy(part, rowStep)
		return
	}
	u, hull := &p.targetUniforms, &p.frame.Hull
	if u.FirstPixel, u.RowStep = part.Min, rowStep; rowStep < 0 {
		u.FirstPixel.Y = part.Max.Y - 1
	}
	for i, corner := range hull.Corners[:hull.Count] {
		// A symmetric hull has a diagonal through its middle pixel's centre, which softpipe may give to neither triangle.
		corner = corner.Add(mgl64.Vec2{0.013, 0.031})
		x, y := (corner[0]-float64(part.Min.X))/float64(part.Dx()), (corner[1]-float64(part.Min.Y))/float64(part.Dy())
		u.Hull[i] = mgl64.Vec2{2*x - 1, float64(rowStep) * (2*y - 1)}
	}
	p.uploadTarget()
	gl.DrawArrays(gl.TRIANGLE_FAN, 0, int32(hull.Count))
}

// dispatch runs the compute shader on a piece of a part. It has no rasteriser to cut the hull out, so it gets a
// stack of rectangles around that.
//
// OpenGL orders every other access to memory by itself, but not a shader's stores (ARB_shader_image_load_store,
// "Shader Memory Access Synchronization").
func (p *Painter) dispatch(part, piece image.Rectangle, t *target) {
	const bands, leastRows = 10, 32
	groups := func(pixels, axis int) uint32 { return uint32((int32(pixels)-1)/p.program.group[axis] + 1) }
	gl.BindImageTexture(0, t.texture, 0, false, 0, gl.WRITE_ONLY, uint32(t.format.internal))
	gl.MemoryBarrier(gl.SHADER_IMAGE_ACCESS_BARRIER_BIT) // the stores wait for the clear, and for the last tile to be read
	rows := (piece.Dy()/(bands*leastRows) + 1) * leastRows
	for top := piece.Min.Y; top < piece.Max.Y; top += rows {
		if area := p.frame.Hull.BoundsBetween(top, top+rows).Intersect(piece).Sub(part.Min); !area.Empty() {
			p.targetUniforms.FirstPixel, p.targetUniforms.Area = part.Min, uniform.IVec4{area.Min.X, area.Min.Y, area.Max.X, area.Max.Y}
			p.uploadTarget()
			gl.DispatchCompute(groups(area.Dx(), 0), groups(area.Dy(), 1), 1)
		}
	}
	gl.MemoryBarrier(gl.FRAMEBUFFER_BARRIER_BIT | gl.TEXTURE_UPDATE_BARRIER_BIT) // reads, clears and resizing wait for the stores
}
