package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// The switches. Package cpu sets them from the frame's variant.
const (
	ownRays       vector.Switch = "p.ownRays" // toEye and pixelSize differ from pixel to pixel
	isFlattened   vector.Switch = "p.flattened"
	isAnchored    vector.Switch = "p.anchored"
	hasLongitudes vector.Switch = "p.hasLongitudes"
	hasLamp       vector.Switch = "p.hasLamp"
	hasLayers     vector.Switch = "p.hasLayers" // any of water, clouds, night lights, air, rings and an eclipse
	hasAir        vector.Switch = "p.hasAir"
	hasHalo       vector.Switch = "p.hasHalo" // air on a clear background

	isPseudocylindrical vector.Switch = "p.pseudocylindrical"
	isUpright           vector.Switch = "p.upright" // a row of pixels runs along a parallel

	isLit       vector.Switch = "p.lit"
	isGlobe     vector.Switch = "p.globe"
	isLunar     vector.Switch = "p.lunar"
	hasBumps    vector.Switch = "p.hasBumps"
	hasHeight   vector.Switch = "p.hasHeight" // and so shadows
	hasEclipse  vector.Switch = "p.hasEclipse"
	hasTint     vector.Switch = "p.hasTint"
	hasBackdrop vector.Switch = "p.hasBackdrop" // a picture

	wraps      vector.Switch = "t.wraps"
	isPlaced   vector.Switch = "t.placed"
	isWindowed vector.Switch = "t.windowed"
	isNarrow   vector.Switch = "t.narrow" // its texels are bytes
	isNearest  vector.Switch = "t.nearest"
	isBilinear vector.Switch = "t.bilinear"

	plansForOthers vector.Switch = "t.plansForOthers" // and so for pixels that do not need it
)

type footprint struct{ width, height, slant, poleFade f32 }

// The GLSL's Hit. A stage loads the parts that it needs. Here u counts from the view's centre, so that no part changes
// in a spin. Each texture has its own turn, which makes up for that.
var (
	coverageRows  = vector.NewRows[f32]("coverage")
	outsideRows   = vector.NewRows[f32]("outside")
	pixelSizeRows = vector.NewRows[f32]("pixelSize")
	positionRows  = vector.NewRows[vec3]("position")
	normalRows    = vector.NewRows[vec3]("normal")
	eastRows      = vector.NewRows[vec3]("east")
	northRows     = vector.NewRows[vec3]("north")
	toEyeRows     = vector.NewRows[vec3]("toEye")
	cosLatRows    = vector.NewRows[f32]("cosLat")
	uvRows        = vector.NewRows[vec2]("uv")
	placeRows     = vector.NewRows[vec2]("place") // in an anchored frame; in any other, it is uv
	awayRows      = vector.NewRows[vec3]("away")
	footprintRows = vector.NewRows[footprint]("footprint")
)

func place() vec2 {
	if isAnchored.On() {
		return placeRows.Load()
	}
	return uvRows.Load()
}

func toEye() vec3 {
	if ownRays.On() {
		return toEyeRows.Load()
	}
	return vec3{k(0), k(0), k(1)}
}

func pixelSize() f32 {
	if ownRays.On() {
		return pixelSizeRows.Load()
	}
	return reciprocal(uniform(&u.Radius))
}

// The pixel so far. Stages from the albedo on work on it in place.
var (
	colourRows = vector.NewRows[vec3]("colour")
	alphaRows  = vector.NewRows[f32]("alpha")
	pixelsRows = vector.NewRows[i32]("pixels") // finished, as image.NRGBA's bytes
)

func storeColour(c vec3, alpha f32) {
	colourRows.Store(c)
	alphaRows.Store(alpha)
}

// What the layers hold at the hit.
var (
	slopeRows        = vector.NewRows[vec2]("slope")
	waterRows        = vector.NewRows[f32]("water")
	cloudsRows       = vector.NewRows[f32]("clouds")
	overlayRows      = vector.NewRows[vec3]("overlay")
	overlayAlphaRows = vector.NewRows[f32]("overlayAlpha")
	tintRows         = vector.NewRows[vec3]("tint")
	backdropRows     = vector.NewRows[vec3]("backdrop")
	nightRows        = vector.NewRows[vec3]("night")
)
