package main

import (
	"github.com/terrella/terrella/cpu/internal/gen/vector"
	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
)

var texelRows = vector.NewRows[vec2]("texel")

// spriteScale is 2 to the power of the sprite's doublings.
func spriteScale() f32 { return uniformInt(&u.SpriteDoublings).Add(n(127)).ShiftLeft(23).FromBits() }

// spriteTexel's floats hold small whole numbers, and so are exact.
func spriteTexel() (texel vec2) {
	for axis := range texel {
		whole, _ := measure(2 * axis)
		finest := whole.ShiftRight(frame.WordBits - texels.PixelArtDoublings).Float()
		texel[axis] = finest.Mul(spriteScale().Mul(k(1.0 / texels.PixelArtScale))).Floor()
	}
	return texel
}

// spriteAt is for the nearest filter.
func spriteAt() {
	var uv vec2
	texel, size, coverage := spriteTexel(), uniform2(&u.PanelSize).scale(spriteScale()), k(1)
	for axis := range uv {
		coverage = texel[axis].Below(k(0)).Pick(k(0), texel[axis].Below(size[axis]).Pick(coverage, k(0)))
		uv[axis] = saturate(texel[axis].Add(k(0.5)).Div(size[axis]))
	}
	texelRows.Store(texel)
	uvRows.Store(uv)
	coverageRows.Store(coverage)
}

// spriteBytes copies finished pixels.
func spriteBytes() {
	texel, coverage := texelRows.Load(), coverageRows.Load()
	bytes, _ := fetchBits(inBounds(fullSize().index(texel[0], texel[1]))).Pair(0)
	covered, empty := negate(coverage).Int(), coverage.Sub(k(1)).Int() // all ones, or all zeros
	pixelsRows.Store(bytes.And(covered).Or(vector.Batch.Field("Empty").UniformInt().And(empty)))
}
