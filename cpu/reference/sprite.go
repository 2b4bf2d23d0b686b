package reference

import (
	"image"

	"github.com/terrella/terrella/scene"
)

func (sh *shader) spriteTexel(pixel image.Point) image.Point {
	shift := scene.RulerBits - sh.Doublings
	return image.Pt(int(sh.measure(0, pixel)>>shift), int(sh.measure(2, pixel)>>shift))
}

func (sh *shader) spriteAt(pixel image.Point) surface {
	s := sh.panelAt(sh.insideEdges(pixel))
	if sh.Filter == scene.Nearest {
		texel := sh.spriteTexel(pixel)
		size := image.Pt(int(sh.panelSize.x)<<sh.Doublings, int(sh.panelSize.y)<<sh.Doublings)
		s.coverage = 0
		if texel.In(image.Rectangle{Max: size}) {
			s.coverage = 1
		}
		s.uv = vec2{(float64(texel.X) + 0.5) / float64(size.X), (float64(texel.Y) + 0.5) / float64(size.Y)}
	}
	return s
}
