package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// linearToSRGB takes 0 to 1. It looks up the power of one of eight octaves, and leaves a factor of 0.8 to 2 to a
// polynomial. That is within 4e-6, which is 0.001 of a level.
func linearToSRGB(c f32) f32 {
	const lowest = 127 - 8
	octave := c.Bits().ShiftRight(23).Sub(n(lowest)).Max(n(0)).Min(n(7))
	factor := c.Bits().Sub(octave.ShiftLeft(23)).FromBits() // in 256ths
	power := polynomial(factor, 0.365557732, 0.99037506*0x1p8, -0.543330946*0x1p16, 0.243498571*0x1p24, -0.0630754678*0x1p32, 0.00697120435*0x1p40)
	curve := power.MulAdd(vector.Batch.Field("Octaves").LookUp(octave), k(-0.055))
	return c.Below(k(0.0031308)).Pick(c.Mul(k(12.92)), curve)
}

func unpremultiply(c vec3, alpha f32) (vec3, f32) {
	faint := alpha.Below(k(0.5 / 255))
	gain := vector.PickIfAny(alpha.Sub(k(1)).Abs().Above(k(0)), k(1), func() f32 { // divisions are what this stage waits for
		return faint.Pick(k(0), reciprocal(alpha))
	})
	return c.scale(gain).each(saturate), faint.Pick(k(0), alpha.Min(k(1)))
}

// backdropUV says where to read a picture in the background, and where any of it shows.
func backdropUV() {
	x, y := pixel()
	middle, step := uniform2(&u.FrameMiddle), uniform2(&u.BackdropStep)
	along := func(axis int, pixel i32) f32 {
		return pixel.Float().Add(k(0.5).Sub(middle[axis])).MulAdd(step[axis], k(0.5))
	}
	placedUVRows.Store(vec2{along(0, x), along(1, y)})
	placedFootprintRows.Store(footprint{step[0], step[1], k(0), k(0)})
	placedShareRows.Store(k(1).Sub(alphaRows.Load()))
}

func backdropColour() (vec3, f32) {
	return each(func(i int) f32 { return uniform(&u.Backdrop[i]) }), uniform(&u.Backdrop[3])
}

func backdropAt() (vec3, f32) {
	if hasBackdrop.On() {
		return backdropRows.Load(), k(1)
	}
	return backdropColour()
}

func colourOf() {
	light, alpha := colourRows.Load().scale(uniform(&u.Exposure)), alphaRows.Load()
	if hasHalo.On() {
		const haloBody = 1.45
		onBlack := light.each(saturate).each(linearToSRGB)
		nextPass()
		toLevels(unpremultiply(onBlack, alpha.Max(onBlack.brightest().Mul(k(haloBody)).Min(k(1)))))
		return
	}
	behind, behindAlpha := backdropAt()
	straight, alpha := unpremultiply(over(light, alpha, behind, behindAlpha))
	toLevels(straight.each(linearToSRGB), alpha)
}

func colourOfNumbers() {
	coverage := coverageRows.Load()
	shown := colourRows.Load().scaleAdd(uniform(&u.ShowGain), grey(uniform(&u.ShowBias))).each(saturate)
	behind, behindAlpha := backdropColour()
	toLevels(unpremultiply(over(shown.scale(coverage), coverage, behind, behindAlpha)))
}
