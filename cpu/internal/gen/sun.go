package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

var sunSeenRows = vector.NewRows[vec3]("sunSeen")

// sunSeen is the eclipse's part. ringShadow then adds its own.
func sunSeen() {
	seen := grey(k(1))
	if hasEclipse.On() {
		seen = eclipsed()
	}
	sunSeenRows.Store(seen)
}

// towardsLight gives the Sun's direction, and the part of its light that has no colour: a lamp's falling off, and the
// heights' shadows. The stages for the diffuse light and the glint take that in, since a bare body needs no more.
func towardsLight() (towards vec3, cosZenith, strength f32) {
	towards, strength = uniform3(&u.ToLight), k(1)
	if hasLamp.On() {
		towards = towards.sub(positionRows.Load()).normalize()
		strength = square(towards[2])
	}
	if hasHeight.On() {
		strength = strength.Mul(unhiddenRows.Load())
	}
	return towards, normalRows.Load().dot(towards), strength
}

// sun is the rest of the light, as it would be under no cloud. Only a distant sun shines on layers.
type sun struct {
	airMass       f32  // towards it, for a density of 1
	sky, onClouds vec3 // with the ambient light
	nightLights   f32
}

var (
	sunRows      = vector.NewRows[sun]("sun")
	onGroundRows = vector.NewRows[vec3]("onGround") // these are apart, since heights change them
)

func sunAt() {
	seen, cosZenith := sunSeenRows.Load(), normalRows.Load().dot(uniform3(&u.ToLight))
	mass, onClouds, sky := k(0), seen, grey(k(0))
	lit := sky.each(withAmbient)
	if hasAir.On() {
		mass = airMass(cosZenith)
		nextPass()
		onClouds, sky = seen.times(sunlight(mass.Mul(k(cloudDensity)))), seen.times(skyAbove(cosZenith))
		lit = withTintedAmbient(sky, nightGround)
	}
	sunRows.Store(sun{mass, lit, cloudLight(cosZenith, onClouds, sky), nightLights(cosZenith)})
}

func sunOnGround() {
	light := sunSeenRows.Load()
	if hasAir.On() {
		light = light.times(sunlight(sunRows.Load().airMass.Mul(groundDensityRows.Load())))
	}
	onGroundRows.Store(light)
}
