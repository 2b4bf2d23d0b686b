package cpu

import "github.com/terrella/terrella/scene"

// pipeline is the twin of shade.glsl: it takes batches through the stages that one frame needs.
type pipeline struct {
	*stages
	frame    scene.Frame
	textures [scene.LayerCount]texture

	plan       func(b *batch, t *texture)
	prefetch   func(b *batch, t *texture, needed *rows1)
	readColour func(b *batch, t *texture, out *rows3, needed *rows1)
	readSlope  func(b *batch, t *texture, out *rows2, needed *rows1)
	readMask   func(b *batch, t *texture, out, needed *rows1)
}

// load readies the pipeline for p.frame.
func (p *pipeline) load() {
	for layer, texture := range p.frame.Textures {
		p.textures[layer].load(texture, p.frame.Wraps())
	}
	switch p.frame.Filter {
	case scene.Nearest:
		p.plan, p.prefetch = p.nearestPlan, p.nearestPrefetch
		p.readColour, p.readSlope, p.readMask = p.nearestColour, p.nearestSlope, p.nearestMask
	case scene.Bilinear:
		p.plan, p.prefetch = p.bilinearPlan, p.bilinearPrefetch
		p.readColour, p.readSlope, p.readMask = p.bilinearColour, p.bilinearSlope, p.bilinearMask
	default:
		p.plan, p.prefetch = p.sharpPlan, p.sharpPrefetch
		p.readColour, p.readSlope, p.readMask = p.sharpColour, p.sharpSlope, p.sharpMask
	}
}

// sample reads one layer into out. Layers of one size share the plan of where to read.
func sample[Rows any](p *pipeline, b *batch, layer scene.Layer, read func(*batch, *texture, *Rows, *rows1), out *Rows, needed *rows1) {
	t := &p.textures[layer]
	if b.planned != t.fullSize {
		b.planned = t.fullSize
		p.plan(b, t)
	}
	p.prefetch(b, t, needed)
	read(b, t, out, needed)
}

// shade leaves the picture in b.pixels, or for a traced frame, the stage's numbers in b.colour and b.alpha.
func (p *pipeline) shade(b *batch) {
	f := &p.frame
	p.surface(b)
	b.planned = scene.Level{}
	if f.Uses[scene.LayerBytes] {
		p.spriteBytes(b, &p.textures[scene.LayerBytes])
		return
	}
	p.surfaceStages(b)

	reachesAir := f.Show == scene.StageAir || f.Show == scene.StageColour
	if f.Traced && !reachesAir {
		return
	}
	if f.ShowsNumbers() {
		p.showNumbers(b)
	}
	p.cover(b)
	if reachesAir && f.HasAir {
		p.throughAir(b)
	}
	switch {
	case f.Traced && f.Show == scene.StageAir:
		return
	case f.ShowsNumbers():
		p.colourOfNumbers(b)
	case f.HasAir && f.Backdrop[3] == 0:
		p.colourOfHalo(b)
	default:
		p.colourOfLight(b)
	}
	p.toLevels(b)
}

func (p *pipeline) surface(b *batch) {
	switch f := &p.frame; {
	case f.Shape == scene.Sphere:
		p.sphere(b)
		p.sphereUV(b)
		if f.Filter == scene.Sharp || f.Show == scene.StageFootprint || f.Uses[scene.LayerSlope] || f.Uses[scene.LayerClouds] {
			p.sphereFrame(b)
		}
	case f.Shape == scene.Cylinder:
		p.cylinder(b)
	case f.Shape == scene.FlatMap:
		p.flatMap(b)
	case f.Shape == scene.Sprite && f.Filter == scene.Nearest:
		p.spriteTexel(b)
	default:
		p.panel(b)
	}
}

func (p *pipeline) surfaceStages(b *batch) {
	switch p.frame.Show {
	case scene.StageCoverage:
		b.colour, b.alpha = rows3{b.coverage[0]}, rows1{}
	case scene.StageUV:
		b.colour, b.alpha = rows3{b.uv[0], b.uv[1]}, rows1{}
	case scene.StageFootprint:
		p.footprintInTexels(b, &p.textures[scene.LayerColour])
	case scene.StageAlbedo:
		p.albedo(b)
	case scene.StageNormal:
		b.colour, b.alpha = *p.normal(b, &b.coverage), rows1{}
	default:
		p.albedo(b)
		p.light(b)
	}
}

func (p *pipeline) albedo(b *batch) {
	sample(p, b, scene.LayerColour, p.readColour, &b.colour, &b.coverage)
	if p.frame.Uses[scene.LayerAlpha] {
		sample(p, b, scene.LayerAlpha, p.readMask, &b.alpha, &b.coverage)
	} else {
		p.opaque(b)
	}
}

// normal also samples the water.
func (p *pipeline) normal(b *batch, needed *rows1) *rows3 {
	if p.frame.Uses[scene.LayerWater] {
		sample(p, b, scene.LayerWater, p.readMask, &b.water, needed)
		p.landAndWater(b, needed)
		needed = &b.land
	}
	if !p.frame.Uses[scene.LayerSlope] {
		return &b.smooth
	}
	sample(p, b, scene.LayerSlope, p.readSlope, &b.slope, needed)
	p.bumpNormal(b)
	return &b.normal
}

func (p *pipeline) light(b *batch) {
	switch f := &p.frame; {
	case f.Lighting == scene.NoLight:
	case f.Lighting == scene.PointLight:
		p.lampLight(b, p.normal(b, &b.coverage))
	case f.HasAir || f.Uses[scene.LayerWater] || f.Uses[scene.LayerClouds] || f.Uses[scene.LayerNight]:
		p.planet(b)
	default:
		p.matteLight(b, p.normal(b, &b.coverage))
	}
}

func (p *pipeline) planet(b *batch) {
	p.dayAndNight(b)
	normal := p.normal(b, &b.day)
	if p.frame.Uses[scene.LayerNight] {
		sample(p, b, scene.LayerNight, p.readColour, &b.night, &b.dark)
	}
	if p.frame.Uses[scene.LayerClouds] {
		sample(p, b, scene.LayerClouds, p.readMask, &b.cloud, &b.coverage)
		p.towardsSun(b) // last, since it overwrites uv and the plan
		clouds := &p.textures[scene.LayerClouds]
		p.plan(b, clouds)
		p.readMask(b, clouds, &b.shade, &b.day) // whose texels the clouds have just brought in
	}
	if p.frame.HasAir {
		p.planetLightInAir(b, normal)
	} else {
		p.planetLight(b, normal)
	}
}
