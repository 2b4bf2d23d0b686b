package main

import (
	"github.com/terrella/terrella/cpu/internal/gen/vector"
	"github.com/terrella/terrella/internal/frame"
)

var (
	// shadingNormal is the bumped normal, or where there are no bumps, the smooth one.
	shadingNormal = vector.NewRows[vec3]("bumped")

	diffuseRows = vector.NewRows[f32]("diffuse")
)

func surfaceLaw(normal, towards vec3) f32 {
	if !isLunar.On() {
		return normal.dot(towards).Max(k(0))
	}
	eye := toEye()
	facing := normal.dot(eye)
	cosView := facing.Max(normalRows.Load().dot(eye).Mul(k(0.5)))
	cosSun := cosView.Sub(facing).MulAdd(eye.dot(towards), normal.dot(towards)).Max(k(0))
	return cosSun.Add(cosSun).Div(cosSun.Add(cosView).Max(k(1e-3)))
}

func diffuse() {
	towards, cosZenith, strength := towardsLight()
	own := surfaceLaw(shadingNormal.Load(), towards)
	if !hasHeight.On() && hasBumps.On() {
		own = own.Min(mix(surfaceLaw(normalRows.Load(), towards), own, smoothstep(-frame.BumpFade, frame.BumpFade, cosZenith)))
	}
	diffuseRows.Store(own.Mul(strength))
}

func withAmbient(direct f32) f32 {
	ambient := uniform(&u.Ambient)
	return direct.MulAdd(k(1).Sub(ambient), ambient)
}

func withTintedAmbient(direct vec3, tint [3]float64) vec3 {
	ambient := uniform(&u.Ambient)
	return direct.scaleAdd(k(1).Sub(ambient), constant(tint).each(withAmbient).scale(ambient))
}

// lightAt reads 0 from the rows of any layer that is not in use.
func lightAt() {
	albedo := colourRows.Load()
	if !hasLayers.On() {
		colourRows.Store(albedo.scale(withAmbient(diffuseRows.Load())))
		return
	}
	s, alpha, unshaded := sunRows.Load(), alphaRows.Load(), cloudShadow()
	diffuse := diffuseRows.Load().Mul(k(1).Sub(uniform(&u.Ambient))).Mul(unshaded)
	glint := glintRows.Load().Mul(waterRows.Load()).Mul(unhiddenRows.Load()).Mul(alpha.Mul(unshaded))
	turnedBack := albedo.scaleAdd(diffuse, constant(glintTint).scale(glint))
	ground := each(func(i int) f32 { return onGroundRows.Load()[i].MulAdd(turnedBack[i], albedo[i].Mul(s.sky[i])) })
	ground = nightRows.Load().scaleAdd(s.nightLights.Mul(alpha), ground)
	cloud, cover := cloudAt()
	storeColour(over(cloud.times(s.onClouds), cover, ground, alpha))
}
