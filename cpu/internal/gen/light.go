package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// shadingNormal is the bumped normal, or where there are no bumps, the smooth one.
var shadingNormal = vector.Param{Name: "normal", Type: "rows3"}

func toLight() vec3 { return uniform3("toLight", 0) }

func diffuse(l vec3) f32 {
	normal := each(func(i int) f32 { return shadingNormal.Rows().At(i).Load() })
	cosZenith := load3("smooth").dot(l)
	return mix(cosZenith.Max(k(0)), normal.dot(l).Max(k(0)), smoothstep(-bumpFade, bumpFade, cosZenith))
}

func withAmbient(direct f32) f32 { return mix(direct, k(1), uniform("ambient")) }

func lampLight() {
	x, y := pixel()
	lamp := toLight()
	l := vec3{lamp[0].Sub(x.Float().Add(k(0.5))), y.Float().Add(k(0.5)).Sub(lamp[1]), lamp[2]}.normalize()
	store3("colour", load3("colour").scale(withAmbient(diffuse(l).Mul(square(l[2])))))
}

// matteLight is the GLSL's distantLight for a body with no layers and no air.
func matteLight() { store3("colour", load3("colour").scale(withAmbient(diffuse(toLight())))) }

// planetLight is distantLight in full. The rows of layers that are not in use hold 0.
func planetLight(air medium) {
	cosZenith := load3("smooth").dot(toLight())
	sun, tops, sky := air.sunlight(k(1), cosZenith), air.sunlight(k(cloudDensity), cosZenith), air.twilight(cosZenith)
	unshaded := k(1).SubProduct(k(cloudShade), cloudCover(load("shade")))
	alpha, cloud := load("alpha"), cloudCover(load("cloud"))

	onGround, onCloud := diffuse(toLight()).Mul(unshaded), cloudLight(cosZenith)
	mirrored := glint(cosZenith).Mul(load("water")).Mul(unshaded).Mul(alpha)
	lightsOn := k(1).Sub(smoothstep(duskEnd, 0, cosZenith)).Mul(alpha)
	for i := range 3 {
		ground := loadAt("colour", i).Mul(withAmbient(sun[i].MulAdd(onGround, sky[i])))
		ground = loadAt("night", i).MulAdd(cosZenith.Below(k(0)).Pick(lightsOn, k(0)), sun[i].MulAdd(mirrored, ground))
		cloudColour := mix(tops[i].MulAdd(onCloud, sky[i]), withAmbient(k(moonlight[i])), uniform("ambient"))
		storeAt("colour", i, mix(ground, cloudColour, cloud))
	}
	store("alpha", mix(alpha, k(1), cloud))
}
