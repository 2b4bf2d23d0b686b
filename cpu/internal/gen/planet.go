package main

import "math"

const (
	cloudHeight  = 0.003
	thinCloud    = 0.25
	cloudShade   = 0.7
	cloudWrap    = 0.04
	cloudDensity = 0.45
	seaRoughness = 0.13
	duskEnd      = -0.12
)

var moonlight = [3]float64{0.3, 0.4, 0.62}

// dayAndNight marks the pixels that the sun can reach, and those whose lights may be on. Both have a margin, so
// that rounding cannot unmark a pixel that needs a layer.
func dayAndNight() {
	const margin = 1e-3
	cosZenith, coverage := load3("smooth").dot(toLight()), load("coverage")
	store("day", cosZenith.Above(k(-bumpFade-margin)).Pick(coverage, k(0)))
	store("dark", cosZenith.Below(k(margin)).Pick(coverage, k(0)))
}

// towardsSun moves uv to where the cloud that shades each point is.
func towardsSun() {
	cosLat := load("cosLat")
	reach := k(cloudHeight).Div(load3("smooth").dot(toLight()).Max(k(0.3))).Mul(saturate(cosLat.Mul(k(10))))
	east, north := load3("east").dot(toLight()).Mul(reach), load3("north").dot(toLight()).Mul(reach)
	store("uv",
		east.Div(cosLat.Max(k(0.1))).MulAdd(k(1/(2*math.Pi)), loadAt("uv", 0)),
		saturate(loadAt("uv", 1).SubProduct(north, k(1/math.Pi))))
}

func cloudCover(opacity f32) f32 { return opacity.Mul(opacity.MulAdd(k(1-thinCloud), k(thinCloud))) }

func cloudLight(cosZenith f32) f32 {
	return cosZenith.Add(k(cloudWrap)).Max(k(0)).Mul(k(1 / (1 + cloudWrap)))
}

func glint(cosZenith f32) f32 {
	overhead := uniform("overhead").Above(k(0))
	cosView := overhead.Pick(k(1), loadAt("smooth", 2))
	cosHalfSquared := overhead.Pick(cosZenith, toLight()[2]).MulAdd(k(0.5), k(0.5)).Max(k(0.01))
	cosFacetSquared := square(cosView.Add(cosZenith)).Div(cosHalfSquared.Mul(k(4))).Min(k(1))

	const slopeSquared = seaRoughness * seaRoughness
	spread := cosFacetSquared.MulAdd(k(slopeSquared-1), k(1))
	grazing := k(1).Sub(cosHalfSquared.Sqrt())
	fresnel := square(square(grazing)).Mul(grazing).MulAdd(k(0.98), k(0.02))
	lit := cosZenith.Max(k(0))
	hidden := lit.Add(k(seaRoughness)).Mul(cosView.Add(k(seaRoughness)))
	return fresnel.Mul(lit).Mul(k(0.25 * slopeSquared)).Div(square(spread).Mul(hidden))
}
