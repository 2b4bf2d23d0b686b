package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// linearToSRGB takes 0 to 1. The polynomial in the fourth root is within 7e-6, which is 0.002 of a level.
func linearToSRGB(c f32) f32 {
	curve := polynomial(c.Sqrt().Sqrt(), -0.0613400749, 0.162025072, 1.25540812, -0.577488009, 0.289536425, -0.0681480966)
	return c.Below(k(0.0031308)).Pick(c.Mul(k(12.92)), curve)
}

func (a vec3) toSRGB() vec3 { return each(func(i int) f32 { return linearToSRGB(a[i]) }) }

func unpremultiply(c vec3, alpha f32) (vec3, f32) {
	faint := alpha.Below(k(0.5 / 255))
	gain := faint.Pick(k(0), reciprocal(alpha))
	return each(func(i int) f32 { return saturate(c[i].Mul(gain)) }), faint.Pick(k(0), alpha.Min(k(1)))
}

func overBackdrop() (vec3, f32) {
	alpha := load("alpha")
	unseen := k(1).Sub(alpha)
	return each(func(i int) f32 { return unseen.MulAdd(uniformAt("backdrop", i), loadAt("colour", i)) }),
		unseen.MulAdd(uniformAt("backdrop", 3), alpha)
}

func storeColour(c vec3, alpha f32) {
	store3("colour", c)
	store("alpha", alpha)
}

// showNumbers turns the plain numbers of a stage into an opaque colour.
func showNumbers() {
	storeColour(each(func(i int) f32 {
		return saturate(loadAt("colour", i).MulAdd(uniform("showGain"), uniform("showBias")))
	}), k(1))
}

func cover() {
	vector.Batch.Field("destination").PrefetchPixels() // so that copying them out does not stall the next batch
	coverage := load("coverage")
	storeColour(load3("colour").scale(coverage), load("alpha").Mul(coverage))
}

func colourOfLight() {
	straight, alpha := unpremultiply(overBackdrop())
	storeColour(straight.toSRGB(), alpha)
}

// colourOfHalo is the GLSL's colourOf for air on a clear background.
func colourOfHalo() {
	onBlack := each(func(i int) f32 { return saturate(loadAt("colour", i)) }).toSRGB()
	storeColour(unpremultiply(onBlack, load("alpha").Max(onBlack.brightest())))
}

func colourOfNumbers() { storeColour(unpremultiply(overBackdrop())) }

// toLevels packs the bytes of an image.NRGBA pixel.
func toLevels() {
	level := func(x f32) i32 { return x.MulAdd(k(255), k(0.5)).Int() }
	packed := level(load("alpha"))
	for i := 2; i >= 0; i-- {
		packed = packed.ShiftLeft(8).Or(level(loadAt("colour", i)))
	}
	storeInt("pixels", packed)
}
