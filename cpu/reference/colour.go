package reference

import "math"

func linearToSRGB(c float64) float64 {
	if c < 0.0031308 {
		return 12.92 * c
	}
	return 1.055*math.Pow(c, 1/2.4) - 0.055
}

func unpremultiply(c vec4) vec4 {
	if c[3] < 0.5/255 {
		return vec4{}
	}
	return each(c.Vec3().Mul(1/c[3]), saturate).Vec4(min(c[3], 1))
}

func (sh shader) overBackdrop(c vec4) vec4 { return c.Add(sh.Backdrop.Mul(1 - c[3])) }

func (sh shader) colourOf(light vec4) vec4 {
	light = sh.overBackdrop(light)
	if sh.HasAir && sh.Backdrop[3] == 0 {
		onBlack := each(each(light.Vec3(), saturate), linearToSRGB)
		return unpremultiply(onBlack.Vec4(max(light[3], brightest(onBlack))))
	}
	straight := unpremultiply(light)
	return each(straight.Vec3(), linearToSRGB).Vec4(straight[3])
}

func (sh shader) colourOfNumbers(numbers vec4, coverage float64) vec4 {
	shown := each(numbers.Vec3().Mul(sh.ShowGain).Add(white.Mul(sh.ShowBias)), saturate)
	return unpremultiply(sh.overBackdrop(shown.Vec4(1).Mul(coverage)))
}
