package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// These put an early stage's numbers where the colour would be.

func showCoverage() { storeColour(vec3{coverageRows.Load(), k(0), k(0)}, k(0)) }
func showNormal()   { storeColour(shadingNormal.Load(), k(0)) }

func showUV() {
	uv := uvRows.Load()
	if hasLongitudes.On() {
		uv[0] = fract(uv[0].Add(uniform(&u.CentreU)))
	}
	storeColour(uv.with(k(0)), k(0))
}

func cover() { storeColour(covered()) }

func covered() (vec3, f32) {
	vector.Batch.Field("Destination").PrefetchPixels() // so that copying them out does not stall the next batch
	coverage := coverageRows.Load()
	return colourRows.Load().scale(coverage), alphaRows.Load().Mul(coverage)
}

// toLevels stores a finished colour, and packs it as the bytes of an image.NRGBA pixel.
func toLevels(colour vec3, alpha f32) {
	storeColour(colour, alpha)
	level := func(x f32) i32 { return x.MulAdd(k(255), k(0.5)).Int() }
	packed := level(alpha)
	for i := 2; i >= 0; i-- {
		packed = packed.ShiftLeft(8).Or(level(colour[i]))
	}
	pixelsRows.Store(packed)
}
