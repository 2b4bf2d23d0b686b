package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// ScaleHeight is the rise, in radii, over which the air thins by a factor of e. Earth's is 0.0013; a little
	// more keeps the limb visible at ordinary sizes.
	ScaleHeight = 0.002

	// AirTop is where the air ends, in scale heights. What lies above would not light one 8-bit level.
	AirTop = 13
)

// Air holds what single scattering needs. Parallel rays meet the sun at one angle all over the frame, so the phase
// function is one number for each channel.
type Air struct {
	Extinction mgl64.Vec3 // the optical depth straight up from the ground, for red, green and blue
	Glow       mgl64.Vec3 // the radiance of endless air in full sun; a white surface that faces the sun has 1
	Falloff    float64    // the halo's scale height, in pixels
	Depth      float64    // how far the halo reaches past the disc, in pixels
}

func newAir(strength, radius float64, toLight mgl64.Vec3) Air {
	rayleigh := mgl64.Vec3{0.026, 0.062, 0.15} // the inverse fourth power of 680, 550 and 440 nm
	const haze, hazeAsymmetry = 0.005, 0.7
	// Light that scatters more than once is left out of the model, and would be mostly blue.
	multipleScattering := mgl64.Vec3{0.85, 1.3, 1.65}

	cosAngle := -toLight[2]
	rayleighPhase := 0.75 * (1 + cosAngle*cosAngle)
	// Henyey and Greenstein, "Diffuse radiation in the galaxy" (1941).
	const g = hazeAsymmetry
	hazePhase := (1 - g*g) / math.Pow(1+g*g-2*g*cosAngle, 1.5)

	// A halo that fell off within a fraction of a pixel would flicker along the outline.
	air := Air{Falloff: max(ScaleHeight*radius, 0.2)}
	air.Depth = AirTop * air.Falloff
	for i, molecules := range rayleigh {
		air.Extinction[i] = strength * (molecules + haze)
		air.Glow[i] = (molecules*rayleighPhase*multipleScattering[i] + haze*hazePhase) / (4 * (molecules + haze))
	}
	return air
}
