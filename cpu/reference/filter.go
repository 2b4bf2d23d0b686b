package reference

import (
	"math"

	"github.com/terrella/terrella/scene"
)

func (sh *shader) nearest(t *scene.Texture, uv vec2) vec3 {
	level := t.Levels[0]
	width, height := float64(level.Width), float64(level.Height)
	return fetch(t, level, sh.mapColumn(math.Floor(uv.x*width), width), int(clamp(uv.y*height, 0, height-1)))
}

func (sh *shader) bilinear(t *scene.Texture, uv vec2) vec3 {
	level := t.Levels[0]
	width, height := float64(level.Width), float64(level.Height)
	x, y := uv.x*width-0.5, uv.y*height-0.5
	column, row := math.Floor(x), math.Floor(y)
	left, right := sh.mapColumn(column, width), sh.mapColumn(column+1, width)
	upper, lower := int(clamp(row, 0, height-1)), int(clamp(row+1, 0, height-1))
	return mix3(
		mix3(fetch(t, level, left, upper), fetch(t, level, right, upper), x-column),
		mix3(fetch(t, level, left, lower), fetch(t, level, right, lower), x-column),
		y-row)
}

func (sh *shader) footprintMean(t *scene.Texture, level scene.Level, uv vec2, f footprint) vec3 {
	width, height := float64(level.Width), float64(level.Height)
	centre := vec2{uv.x * width, uv.y * height}
	reach := vec2{0.5 * max(f.size.x*width, 1), 0.5 * max(f.size.y*height, 1)}
	slant := f.slant * width / height * saturate(2*reach.y-1)

	top, bottom := max(centre.y-reach.y, 0), min(centre.y+reach.y, height)
	var sum vec3
	for row := math.Floor(top); row < bottom; row++ {
		from, to := max(row, top), min(row+1, bottom)
		left := centre.x - reach.x + slant*(0.5*(from+to)-centre.y)
		right := left + 2*reach.x
		for column := math.Floor(left); column < right; column++ {
			overlap := (to - from) * (min(column+1, right) - max(column, left))
			sum = sum.add(fetch(t, level, sh.mapColumn(column, width), int(row)).scale(overlap))
		}
	}
	return sum.scale(1 / (2 * reach.x * (bottom - top)))
}

func (sh *shader) sharp(t *scene.Texture, uv vec2, f footprint) (mean vec3) {
	detail := levelOfDetail(t, f)
	for level := math.Floor(detail); level <= math.Ceil(detail); level++ {
		mean = mean.add(sh.footprintMean(t, t.Levels[int(level)], uv, f).scale(1 - math.Abs(detail-level)))
	}
	return mean
}

func (sh *shader) sampleLayer(layer scene.Layer, uv vec2, f footprint) vec3 {
	t := sh.Textures[layer]
	switch sh.Filter {
	case scene.Nearest:
		return sh.nearest(t, uv).scale(t.Scale)
	case scene.Bilinear:
		return sh.bilinear(t, uv).scale(t.Scale)
	}
	return mix3(sh.sharp(t, uv, f).scale(t.Scale), toVec3(t.Poles[nearerPole(uv)]), f.poleFade)
}

func nearerPole(uv vec2) int {
	if uv.y < 0.5 {
		return 0
	}
	return 1
}
