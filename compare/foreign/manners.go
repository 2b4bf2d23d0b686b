package foreign

import (
	"slices"
	"sync"

	"github.com/terrella/terrella/scene"
)

// manner is a way in which a correct renderer may differ from terrella. A fit may take any share of each.
type manner int

const (
	mipmapped manner = iota
	mipmappedAsStored
	bilinearAsStored
	roundedUp // each mipmap is half a level brighter than the last
	bilinear  // and nearest are terrella's own, on every layer
	nearest
	bumpsUnfiltered
	bumpsUnfaded
	blendedAsStored
	softer

	mannerCount = parameter(iota)
)

// study is a hypothesis drawn at the picture's own pixels: as terrella draws it, and in each manner.
type study struct {
	*grid
	of      hypothesis
	seen    *surface
	own     plane
	manners [mannerCount]plane // empty where one makes no difference to the scene
}

func (g *grid) study(h hypothesis) *study {
	t := &study{grid: g, of: h, seen: g.surfaceOf(h, nil)}
	s := g.staged(h)
	var albedos [bilinear]plane
	if h.warp == nil && s.Size == g.size {
		albedos = g.albedosByTexture(g.stage(s, scene.StageUV, h.layout), t.seen)
	}
	t.own = g.shade(t.seen, h)

	filteredBy := func(filter scene.Filter) *surface {
		other := h
		other.filter = filter
		return g.surfaceOf(other, nil)
	}
	unfiltered := sync.OnceValue(func() *surface { return filteredBy(scene.Bilinear) })
	bumpy := g.described.free.has(bumpEast)
	inParallel(int(mannerCount), func(i int) {
		other := *t.seen
		switch m := manner(i); {
		case m < bilinear && albedos[m].pix != nil:
			other.albedo = albedos[m]
			t.manners[m] = g.shade(&other, h)
		case m == bumpsUnfiltered && bumpy:
			other.facets = unfiltered().facets
			t.manners[m] = g.shade(&other, h)
		case m == bilinear:
			t.manners[m] = g.shade(unfiltered(), h)
		case m == nearest:
			t.manners[m] = g.shade(filteredBy(g.coarsest), h)
		case m == bumpsUnfaded && bumpy:
			t.manners[m] = g.displayed(g.lightOn(&other, h, unfadedBumps), h)
		case m == blendedAsStored:
			t.manners[m] = g.blendedAsStored(t.own)
		case m == softer:
			t.manners[m] = t.own.softened()
		}
	})
	return t
}

// albedosByTexture reads the colour map as shaders do, in the manners that terrella lacks.
func (g *grid) albedosByTexture(uv plane, seen *surface) (albedos [bilinear]plane) {
	t := g.textures()
	for m := range albedos {
		albedos[m] = plane{g.size, slices.Clone(seen.albedo.pix)}
	}
	light := func(stored vector) vector {
		return vector{decoded.at(stored.x), decoded.at(stored.y), decoded.at(stored.z)}
	}
	inParallel(g.size.Y, func(y int) {
		for x, at := range uv.row(y) {
			alpha, u, v := seen.albedo.at(x, y)[3], at[0], at[1]
			if alpha == 0 {
				continue
			}
			detail := t.linear.detailAt(uv, seen.coverage, x, y, float32(g.cell[0]))
			own, drift := vectorOf(seen.albedo.at(x, y)).times(1/alpha), detail/2/255
			for m, colour := range [len(albedos)]vector{
				mipmapped:         t.linear.trilinear(detail, u, v),
				mipmappedAsStored: light(t.stored.trilinear(detail, u, v)),
				bilinearAsStored:  light(t.stored.bilinear(0, u, v)),
				roundedUp:         light(vector{encoded.at(own.x) + drift, encoded.at(own.y) + drift, encoded.at(own.z) + drift}),
			} {
				*albedos[m].at(x, y) = [4]float32{alpha * colour.x, alpha * colour.y, alpha * colour.z, alpha}
			}
		}
	})
	return albedos
}

// blendedAsStored lays a picture over its opaque background again, but as a plain framebuffer does it: in sRGB values.
func (g *grid) blendedAsStored(own plane) plane {
	out := plane{g.size, slices.Clone(own.pix)}
	for i := range out.pix {
		cell, behind := &out.pix[i], &g.behind.pix[i]
		if alpha := cell[3]; alpha > 0.01 && alpha < 1 && behind[3] == 1 && g.scene.Atmosphere == 0 {
			for c, blended := range cell[:3] {
				colour := (blended - (1-alpha)*behind[c]) / alpha
				cell[c] = decoded.at(alpha*encoded.at(colour) + (1-alpha)*encoded.at(behind[c]))
			}
		}
	}
	return out
}
