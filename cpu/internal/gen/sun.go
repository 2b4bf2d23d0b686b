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

// sunAt is the rest. Only a distant sun shines on layers.
func sunAt() (s sun) {
	seen := sunSeenRows.Load()
	s.cosZenith = normalRows.Load().dot(uniform3(&u.ToLight))
	s.onClouds, s.onGround, s.sky = seen, seen, grey(k(0))
	if hasAir.On() {
		mass := airMass(s.cosZenith)
		nextPass()
		s.onClouds = seen.times(sunlight(mass.Mul(k(cloudDensity))))
		s.onGround = seen.times(sunlight(mass.Mul(groundDensityRows.Load())))
		nextPass()
		s.sky = seen.times(skyAbove(s.cosZenith))
	}
	s.onGround = s.onGround.scale(cloudShadow())
	return s
}
