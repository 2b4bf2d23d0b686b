package reference

import (
	"image"
	"math"

	"github.com/terrella/terrella/scene"
)

// measure has int64, and so needs no coarse and fine word.
func (sh shader) measure(edge int, pixel image.Point) int64 {
	ruler := sh.Edges[edge]
	return ruler[0]*int64(pixel.X) + ruler[1]*int64(pixel.Y) + ruler[2]
}

func (sh shader) insideEdges(pixel image.Point) (inside vec4) {
	for edge := range inside {
		inside[edge] = float64(sh.measure(edge, pixel)) / (1 << scene.RulerBits)
	}
	return inside
}

func (sh shader) panelAt(inside vec4) surface {
	return surface{
		coverage: saturate(min(inside[0], 0.5)+min(inside[1], 0.5)) * saturate(min(inside[2], 0.5)+min(inside[3], 0.5)),
		uv: vec2{
			saturate(inside[0]/sh.Panel[0] + sh.nudge[0]/(2*math.Pi)),
			saturate(inside[2]/sh.Panel[1] + sh.nudge[1]/math.Pi),
		},
		footprint: footprint{size: vec2{1 / sh.Panel[0], 1 / sh.Panel[1]}},
		normal:    vec3{0, 0, 1},
		east:      vec3{1, 0, 0},
		north:     vec3{0, 1, 0},
		cosLat:    1,
	}
}
