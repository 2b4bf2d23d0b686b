package reference

import (
	"math"

	"github.com/terrella/terrella/scene"
)

func fetchBits(t *scene.Texture, level scene.Level, column, row int) uint32 {
	return t.Texels[level.Offset+row*level.Stride()+column]
}

func fetch(t *scene.Texture, level scene.Level, column, row int) vec3 {
	bits := fetchBits(t, level, column, row)
	switch t.Encoding {
	case scene.ColourTexels:
		r, g, b := float64(bits&1023), float64(bits>>10&1023), float64(bits>>20&1023)
		return vec3{r * r, g * g, b * b}
	case scene.SlopeTexels:
		east, north := float64(int16(bits)), float64(int16(bits>>16))
		return vec3{east * east * east * math.Abs(east), north * north * north * math.Abs(north), 0}
	}
	return vec3{float64(bits), 0, 0}
}

func (sh *shader) mapColumn(column, width float64) int {
	if sh.wraps {
		return int(column - width*math.Floor(column/width))
	}
	return int(clamp(column, 0, width-1))
}
