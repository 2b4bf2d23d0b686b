package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

const (
	cloudHeight  = 0.003
	thinCloud    = 0.25
	cloudShade   = 0.7
	cloudWrap    = 0.04
	cloudDensity = 0.7
	cloudSky     = 0.2
	seaRoughness = 0.13
	duskEnd      = -0.12
)

var moonlight, nightGround, glintTint = [3]float64{0.3, 0.4, 0.62}, [3]float64{0.6, 0.75, 1.15}, [3]float64{0.94, 1, 0.94}

var (
	dayRows, darkRows = vector.NewRows[f32]("day"), vector.NewRows[f32]("dark")

	// The cloud that lies between the hit and the sun: where it is, and its opacity.
	sunwardUVRows     = vector.NewRows[vec2]("sunwardUV")
	sunwardCloudsRows = vector.NewRows[f32]("sunwardClouds")
)

// dayAndNight marks the pixels that the sun can reach, and those whose lights may be on. Both have a margin, so
// that rounding cannot unmark a pixel that needs a layer.
func dayAndNight() {
	const margin = 1e-3
	cosZenith, coverage := normalRows.Load().dot(uniform3(&u.ToLight)), coverageRows.Load()
	dayRows.Store(cosZenith.Above(k(-margin).Sub(uniform(&u.LastLight))).Pick(coverage, k(0)))
	darkRows.Store(cosZenith.Below(k(margin)).Pick(coverage, k(0)))
}

func cloudBody(opacity f32) f32 { return opacity.MulAdd(k(1-thinCloud), k(thinCloud)) }

func cloudAt() (vec3, f32) {
	opacity := cloudsRows.Load()
	body := cloudBody(opacity)
	cover := opacity.Mul(body)
	if hasTint.On() {
		return tintRows.Load().scale(body), cover
	}
	return grey(cover), cover
}

func towardsSun() {
	l, cosLat, uv := uniform3(&u.ToLight), cosLatRows.Load(), place()
	reach := k(cloudHeight).Div(normalRows.Load().dot(l).Max(k(0.3))).Mul(saturate(cosLat.Mul(k(10))))
	east, north := eastRows.Load().dot(l).Mul(reach), northRows.Load().dot(l).Mul(reach)
	top := negate(uniform(&u.Anchor[1]))
	sunwardUVRows.Store(vec2{east.Div(cosLat.Max(k(0.1))).MulAdd(k(1/(2*math.Pi)), uv[0]), clamp(uv[1].SubProduct(north, k(1/math.Pi)), top, top.Add(k(1)))})
}

func cloudShadow() f32 {
	opacity := sunwardCloudsRows.Load()
	return k(1).SubProduct(opacity.Mul(k(cloudShade)), cloudBody(opacity))
}

func cloudLight(cosZenith f32, sun, sky vec3) vec3 {
	direct := sun.scaleAdd(cosZenith.Add(k(cloudWrap)).Max(k(0)).Mul(k(1/(1+cloudWrap))), sky.scale(k(cloudSky)))
	return withTintedAmbient(direct, moonlight)
}

// nightLights is the share of the lights that are on.
func nightLights(cosZenith f32) f32 {
	return cosZenith.Below(k(0)).Pick(k(1).Sub(smoothstep(duskEnd, 0, cosZenith)), k(0))
}

var glintRows = vector.NewRows[f32]("glint")

// glint is as on open water.
func glint() {
	glintRows.Store(vector.PickIfAny(normalRows.Load().dot(uniform3(&u.ToLight)).Above(k(0)), k(0), mirroredSun))
}

func mirroredSun() f32 {
	towards := uniform3(&u.ToLight)
	cosView, cosZenith := normalRows.Load().dot(toEye()).Max(k(0)), normalRows.Load().dot(towards)
	cosHalfSquared := toEye().dot(towards).MulAdd(k(0.5), k(0.5)).Max(k(0.01))
	cosFacetSquared := square(cosView.Add(cosZenith)).Div(cosHalfSquared.Mul(k(4))).Min(k(1))

	const slopeSquared = seaRoughness * seaRoughness
	spread := cosFacetSquared.MulAdd(k(slopeSquared-1), k(1))
	grazing := k(1).Sub(cosHalfSquared.Sqrt())
	fresnel := square(square(grazing)).Mul(grazing).MulAdd(k(0.98), k(0.02))
	lit := cosZenith.Max(k(0))
	hidden := lit.Add(k(seaRoughness)).Mul(cosView.Add(k(seaRoughness)))
	return fresnel.Mul(k(0.25 * slopeSquared)).Mul(lit).Div(square(spread).Mul(hidden))
}
