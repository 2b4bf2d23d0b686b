package frame

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/internal/texels"
)

// The sharp filter's limits, as in footprint.glsl.
const (
	maxSquareSide, maxColumns, maxRows = 3.3, 32, 8
	FadeStart                          = 0.96
)

// A streamed layer goes to the next level as if its footprints were StreamedHaste times as large, since every texel that
// it reads has first to be fetched and decoded. The levels then differ more, so the fade between them starts sooner.
const (
	StreamedHaste     = 1.375
	StreamedFadeStart = 0.85
)

// layout is how a layer's levels lie on the body.
type layout struct {
	levels   []texels.Level
	extent   texels.Extent
	wraps    bool // the layer's columns go all the way round
	repeats  bool // the shape's do
	streamed bool
}

// own takes a size from the body's uv to the layer's.
func (l *layout) own(size mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{size[0] / l.extent.Width, size[1] / l.extent.Height}
}

// inTexels takes a size or a place from the layer's uv to a level's texels.
func (l *layout) inTexels(own mgl64.Vec2, level int) mgl64.Vec2 {
	return mgl64.Vec2{own[0] * float64(l.levels[level].Width), own[1] * float64(l.levels[level].Height)}
}

// levelsFor bounds levelOfDetail in footprint.glsl, rounded down and up.
func (l *layout) levelsFor(p *geometry.Patch) (finest, coarsest int) {
	const rounding = 1.02
	haste, fade := 1.0, FadeStart
	if l.streamed {
		haste, fade = StreamedHaste, StreamedFadeStart
	}
	level := func(size mgl64.Vec2, area, gain float64) int {
		all := l.inTexels(mgl64.Vec2{1, 1}, 0)
		excess := max(math.Sqrt(area*all[0]*all[1])/maxSquareSide, size[0]*all[0]/maxColumns, size[1]*all[1]/maxRows)
		return min(math.Ilogb(max(2*gain*excess, 1)), len(l.levels)-1)
	}
	// A footprint is cut down to the whole layer's size, each way.
	cut := func(f geometry.Footprint) (size mgl64.Vec2, area float64) {
		size = l.own(f.Size)
		return mgl64.Vec2{min(size[0], 1), min(size[1], 1)}, min(f.Area/(l.extent.Width*l.extent.Height), 1)
	}
	least, leastArea := cut(p.Least)
	most, mostArea := cut(p.Most)
	return level(least, min(leastArea, least[0], least[1]), haste/rounding), level(most, mostArea, haste*rounding/fade)
}

// filterReach is how many texels of a level the sharp filter can read beyond a patch.
func (l *layout) filterReach(p *geometry.Patch, level int) mgl64.Vec2 {
	const slanted = 0.75 // of the widest footprint, from a slanted one's middle to its corner
	least, most := l.inTexels(l.own(p.Least.Size), level), l.inTexels(l.own(p.Most.Size), level)
	// One that is too long for the level's area is read from the next.
	longest := maxColumns + maxSquareSide*maxSquareSide/least[1]
	return mgl64.Vec2{slanted * min(most[0], longest, 2*float64(l.levels[level].Width)), min(most[1], maxRows) / 2}
}

// texelsRead goes through the rectangles that a patch's pixels may read: of the first level, or of all that a filter blends.
func (l *layout) texelsRead(p *geometry.Patch, blends bool, e *texels.Excerpt, visit func(level int, texels image.Rectangle)) {
	if !blends {
		l.texelsUnder(p, 0, mgl64.Vec2{}, func(r image.Rectangle) { visit(0, r) })
		return
	}
	for level, coarsest := l.levelsFor(p); level <= coarsest; level++ {
		if !e.WantsAll(level) { // as it soon does of the many coarse levels that the limb reads
			l.texelsUnder(p, level, l.filterReach(p, level), func(r image.Rectangle) { visit(level, r) })
		}
	}
}

// texelsUnder goes through the rectangles of a level that lie under a patch or within so many texels of it.
func (l *layout) texelsUnder(p *geometry.Patch, level int, reach mgl64.Vec2, visit func(image.Rectangle)) {
	const neighbours = 3 // which the cubic reads, and rounding
	size, corner := l.inTexels(mgl64.Vec2{1, 1}, level), mgl64.Vec2{l.extent.U, l.extent.V}
	reach = reach.Add(mgl64.Vec2{neighbours, neighbours})
	low, high := l.inTexels(l.own(p.Min.Sub(corner)), level), l.inTexels(l.own(p.Max.Sub(corner)), level)
	// A pixel just off the layer reads its edge.
	blur := l.inTexels(l.own(p.Most.Size), level).Add(mgl64.Vec2{neighbours, neighbours})
	if high[1]+blur[1] < 0 || low[1]-blur[1] > size[1] {
		return
	}
	between := func(low, high, limit float64) (from, to int) {
		return int(mgl64.Clamp(low, 0, limit-1)), int(mgl64.Clamp(high, 0, limit-1)) + 1
	}
	top, bottom := between(min(low[1], size[1])-reach[1], max(high[1], 0)+reach[1], size[1])
	if l.wraps {
		visit(image.Rect(int(math.Floor(low[0]-reach[0])), top, int(math.Floor(high[0]+reach[0]))+1, bottom))
		return
	}
	turn, turns := size[0]/l.extent.Width, 0.0
	if l.repeats {
		turns = 3 // which covers any layer and any patch
	}
	for shift := -turns; shift <= turns; shift++ {
		if west, east := low[0]+shift*turn, high[0]+shift*turn; east+blur[0] >= 0 && west-blur[0] <= size[0] {
			left, right := between(min(west, size[0])-reach[0], max(east, 0)+reach[0], size[0])
			visit(image.Rect(left, top, right, bottom))
		}
	}
}

// singleLevel is for a streamed layer whose pixels all read one level. It is the one that the nearest of them would
// choose, unless the patches would then take more than so many texels.
func (l *layout) singleLevel(patches []geometry.Patch, budget int) (level int) {
	level = len(l.levels) - 1
	for i := range patches {
		if finest, _ := l.levelsFor(&patches[i]); finest < level {
			l.texelsUnder(&patches[i], finest, mgl64.Vec2{}, func(image.Rectangle) { level = finest })
		}
	}
	return l.affordable(level, patches, budget)
}

// affordable is the first level from one on in which the patches lie within so many texels.
func (l *layout) affordable(level int, patches []geometry.Patch, budget int) int {
	for ; level < len(l.levels)-1; level++ {
		var all image.Rectangle
		for i := range patches {
			l.texelsUnder(&patches[i], level, mgl64.Vec2{}, func(r image.Rectangle) { all = all.Union(r) })
		}
		if min(all.Dx(), l.levels[level].Width)*all.Dy() <= budget {
			break
		}
	}
	return level
}
