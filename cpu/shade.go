package cpu

import (
	"slices"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/scene"
)

// This file is the twin of shade.glsl. It does not shade: it lists the stages, once for each frame.

// switches pick among a stage's variants, as macros do in the GLSL. internal/gen/interface.go explains them.
type switches struct {
	ownRays, flattened, anchored, globe                  bool
	lit, hasLamp, lunar, hasBumps, hasHeight, hasEclipse bool
	hasLayers, hasTint, hasAir, hasHalo, hasBackdrop     bool
	hasLongitudes, pseudocylindrical, upright            bool
}

func switchesOf(f *frame.Frame) switches {
	uses := func(layers ...frame.Layer) bool {
		return slices.ContainsFunc(layers, func(l frame.Layer) bool { return f.Uses[l] })
	}
	return switches{
		ownRays: f.Conic || f.Shape == scene.FlatMap, flattened: f.Flattened, anchored: f.Anchored, globe: f.IsGlobe,

		lit: f.Lighting != frame.NoLight, hasLamp: f.Lighting == frame.PointLight, lunar: f.Lunar,
		hasBumps: uses(frame.LayerSlope), hasHeight: uses(frame.LayerHeight), hasEclipse: f.HasEclipse,

		hasLayers: f.HasAir || f.HasEclipse || uses(frame.LayerWater, frame.LayerClouds, frame.LayerNight, frame.LayerRings),
		hasTint:   uses(frame.LayerTint), hasAir: f.HasAir, hasHalo: f.HasAir && f.Backdrop[3] == 0, hasBackdrop: uses(frame.LayerBackdrop),

		hasLongitudes: f.Traits().Wraps, pseudocylindrical: f.View.Projection.IsPseudocylindrical(), upright: f.Edges[2][0] == 0,
	}
}

// shade returns the rows that hold the result: the finished pixels, or for a traced frame the stage's numbers.
func (p *pipeline) shade() rowSet {
	const numbers = 1<<colourRows | 1<<alphaRows | 1<<coverageRows
	f := &p.frame
	p.hitAt()
	if f.Uses[frame.LayerBytes] {
		p.spriteBytes(&p.textures[frame.LayerBytes])
		return 1 << pixelsRows
	}
	p.surfaceStages()

	switch {
	case f.Traced && !f.ReachesAir():
		return numbers
	case f.ShowsNumbers():
		p.colourOfNumbers()
	default:
		if f.ReachesAir() && f.HasAir {
			p.airAt()
			p.throughAir()
		} else {
			p.cover()
		}
		if f.ReachesAir() && f.Uses[frame.LayerRings] {
			p.amongRings()
		}
		if f.Traced && f.Show == scene.StageAir {
			return numbers
		}
		if p.hasBackdrop {
			p.backdropUV()
			p.sample(frame.LayerBackdrop, placedLookup, rowsID(backdropRows))
		}
		p.colourOf()
	}
	return numbers | 1<<pixelsRows
}

func (p *pipeline) hitAt() {
	f := &p.frame
	byDefault(p, footprintRows, 1/f.PanelSize[0], 1/f.PanelSize[1])
	byDefault(p, normalRows, 0, 0, 1)
	byDefault(p, eastRows, 1, 0, 0)
	byDefault(p, northRows, 0, 1, 0)
	switch {
	case f.Shape == scene.Sphere:
		if f.Conic {
			p.conicAt()
		} else {
			p.discAt()
		}
		if p.spherePosition(); f.Anchored {
			p.anchoredUV()
		} else {
			p.sphereUV()
		}
		p.sphereFrame()
	case f.Shape == scene.Cylinder:
		p.cylinderAt()
	case f.Shape == scene.FlatMap:
		p.flatMapAt()
	case f.Shape == scene.Sprite && f.Filter == scene.Nearest:
		p.spriteAt()
	default:
		p.reliefAt()
	}
}

func (p *pipeline) surfaceStages() {
	switch p.frame.Show {
	case scene.StageCoverage:
		p.showCoverage()
	case scene.StageUV:
		p.showUV()
	case scene.StageFootprint:
		p.footprintInTexels(&p.textures[frame.LayerColour], p.lookUp(frame.LayerColour, p.place(), coverageRows).footprint)
	case scene.StageAlbedo:
		p.albedoAt()
	case scene.StageNormal:
		p.showNormal(p.bumps(coverageRows))
	default:
		if p.albedoAt(); p.lit {
			p.light()
		}
	}
}

func (p *pipeline) albedoAt() {
	p.opaque()
	sampleLayer(p, frame.LayerColour, coverageRows, colourRows)
	sampleLayer(p, frame.LayerAlpha, coverageRows, alphaRows)
	for i := range p.frame.Overlays {
		colour, alpha := frame.OverlayLayers(i)
		sampleLayer(p, colour, coverageRows, overlayRows)
		sampleLayer(p, alpha, coverageRows, overlayAlphaRows)
		p.textures[colour].Opacity = float32(p.frame.OverlayOpacity[i])
		p.overlayAt(&p.textures[colour])
	}
}

// bumps samples the water and the slopes, and returns the rows of the normal to shade with.
func (p *pipeline) bumps(needed rows1) rows3 {
	if sampleLayer(p, frame.LayerWater, needed, waterRows) {
		p.waterAt(needed)
		needed = landRows
	}
	if !sampleLayer(p, frame.LayerSlope, needed, slopeRows) {
		return normalRows
	}
	p.normalAt()
	return bumpedRows
}

func (p *pipeline) light() {
	sunlit := coverageRows
	if p.globe && (p.hasLayers || p.hasBumps) {
		p.dayAndNight()
		sunlit = dayRows
	}
	bumped := p.bumps(sunlit)
	sampleLayer(p, frame.LayerTint, coverageRows, tintRows)
	p.cloudOpacity()
	sampleLayer(p, frame.LayerNight, darkRows, nightRows) // last, so as not to part Earth's slopes and clouds, which share a plan
	p.shadows(sunlit)
	p.diffuse(bumped)
	if byDefault(p, glintRows); p.frame.Uses[frame.LayerWater] {
		p.glint()
	}
	p.sunAt()
	p.sunOnGround()
	p.lightAt()
}

// shadows adds what stands between the hit and the sun, other than clouds.
func (p *pipeline) shadows(sunlit rows1) {
	byDefault(p, sunSeenRows, 1, 1, 1)
	byDefault(p, unhiddenRows, 1)
	byDefault(p, groundDensityRows, 1)
	if p.hasEclipse || p.frame.Uses[frame.LayerRings] {
		p.sunSeen()
	}
	if p.frame.Uses[frame.LayerRings] {
		p.towardsRings()
		p.sample(frame.LayerRingsAlpha, placedLookup, rowsID(ringAlphaRows))
		p.ringShadow()
	}
	if byDefault(p, summitRows, p.frame.Summit); hasSummits(&p.frame) {
		p.nearSummit(&p.summits)
	}
	if p.hasHeight {
		p.terrainShadow(&p.textures[frame.LayerHeight], p.place(), sunlit)
	}
	if p.hasHeight && p.globe {
		p.hideShadows()
	}
}

func (p *pipeline) amongRings() {
	p.ringPatch()
	read := func() {
		p.sample(frame.LayerRings, placedLookup, rowsID(ringRows))
		p.sample(frame.LayerRingsAlpha, placedLookup, rowsID(ringAlphaRows))
	}
	p.nearRings()
	read()
	p.addNearRings()
	p.farRings()
	read()
	p.addFarRings()
}

// cloudOpacity samples the cloud over the hit, and the one between it and the sun.
func (p *pipeline) cloudOpacity() {
	byDefault(p, sunwardCloudsRows)
	if sampleLayer(p, frame.LayerClouds, coverageRows, cloudsRows) {
		p.towardsSun()
		p.sample(frame.LayerClouds, p.lookUp(frame.LayerClouds, sunwardUVRows, dayRows), rowsID(sunwardCloudsRows))
	}
}
