package frame

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/scene"
)

// survey works out which tiles a part of a frame reads. Which levels a pixel reads never depends on the part, so that
// a crop has the whole frame's bytes.
type survey struct {
	*Frame
	extents  [LayerCount]texels.Extent
	part     image.Rectangle
	inPart   []geometry.Patch
	inFrame  []geometry.Patch // made when it is first needed
	poleRows []poleRow
}

// grain is the size of a patch, in pixels. Smaller ones would cost more time than the tiles that they save.
const grain = 128

// poleRow is the row of a level whose mean a layer fades to at a pole.
type poleRow struct {
	*texels.Excerpt
	layer Layer
	pole  int
}

// surveyed gives each windowed layer the tiles that it needs.
func (f Frame) surveyed(extents [LayerCount]texels.Extent, part image.Rectangle, reading *texels.Reading) (*Frame, error) {
	s := survey{Frame: &f, extents: extents, part: part, inPart: geometry.Of(f.Shape).Patches(f.View, part, grain)}
	for layer := range LayerCount {
		if !f.Windowed[layer] {
			continue
		}
		if err := s.excerpt(layer); err != nil {
			return nil, err
		}
	}
	all := slices.Clone(f.Excerpts[:])
	for _, row := range s.poleRows {
		all = append(all, row.Excerpt)
	}
	if err := reading.Fill(all); err != nil {
		return nil, err
	}
	for _, row := range s.poleRows {
		t, texels := f.Textures[row.layer], row.PoleRow(row.pole)
		if t.Poles[row.pole] = t.RowMean(texels); row.layer == LayerSlope {
			t.Tilts[row.pole] = t.Tilt(texels, row.pole, extents[row.layer])
		}
	}
	return &f, nil
}

func (s *survey) excerpt(layer Layer) error {
	t, patches := s.Textures[layer], s.patchesFor(layer, s.inPart)
	l := layout{t.Levels, s.extents[layer], s.Wraps[layer], s.Traits().Wraps, t.IsStreamed()}
	finest := s.finestLevel(layer, &l)
	e := t.Excerpt(finest, l.wraps, s.pivotOf(l.extent))
	s.Excerpts[layer], s.Textures[layer], l.levels = e, &e.Texture, e.Levels

	if layer == LayerHeight {
		s.ShadowLevel = 0
	}
	blends := s.Filter == scene.Sharp && layer != LayerHeight
	for i := range patches {
		l.texelsRead(&patches[i], blends, e, e.Want)
	}
	if blends && l.streamed && s.Traits().Polar {
		s.wantPoles(layer, t, &l, patches)
	}
	if s.Roaming {
		e.WantOverview()
	}
	const most = 1 << 29 // which leaves the vector code's indices room within int32
	if e.Span() > most {
		return fmt.Errorf("%dx%d pixels need too much of a map at once; draw the frame in smaller parts", s.part.Dx(), s.part.Dy())
	}
	if l.streamed && s.Shape == scene.Sphere && t.Encoding == texels.ColourTexels && !s.Roaming && e.IsMostlyUnread() {
		s.lookCloser(layer, &l, blends)
	}
	return nil
}

// lookCloser drops the tiles that only a patch's loose bounds asked for, which can be a third of them. That repays its time
// for a first frame's colours, which are the slowest to decode.
func (s *survey) lookCloser(layer Layer, l *layout, blends bool) {
	const halvings = 4
	e, halve := s.Excerpts[layer], geometry.Halver(s.View, s.part)
	choice := e.ChooseAgain()
	var visit func(seen []geometry.Patch, halvings int)
	visit = func(seen []geometry.Patch, halvings int) {
		for i := range seen {
			adds := false
			for _, p := range s.patchesFor(layer, seen[i:i+1]) {
				l.texelsRead(&p, blends, e, func(level int, r image.Rectangle) {
					if adds = adds || choice.Lacks(level, r); halvings == 0 {
						choice.Add(level, r)
					}
				})
			}
			if adds && halvings > 0 {
				visit(halve(seen[i]), halvings-1)
			}
		}
	}
	visit(s.inPart, halvings)
}

// finestLevel is the first that a layer may read.
func (s *survey) finestLevel(layer Layer, l *layout) (level int) {
	if layer == LayerHeight {
		level = s.ShadowLevel
	}
	if !l.streamed {
		return level
	}
	const perPixel, least = 8, 1 << 22 // texels
	budget := max(perPixel*s.View.Size.X*s.View.Size.Y, least)
	switch {
	case layer == LayerHeight:
		return l.affordable(level, s.patchesFor(layer, s.wholeFrame()), budget)
	case s.Filter != scene.Sharp:
		level = l.singleLevel(s.patchesFor(layer, s.wholeFrame()), budget)
	case layer == LayerWater:
		level = s.finestWater(l)
	}
	// A cloud's shadow falls tens of kilometres from it, and all between the two is read.
	const finestClouds = 1 << 17 // columns round the body
	for (layer == LayerClouds || layer == LayerTint) && level < len(l.levels)-1 && float64(l.levels[level].Width) > finestClouds*l.extent.Width {
		level++
	}
	return level
}

// finestWater lets a texel be larger than a pixel, since water only dulls bumps and adds a glint. The vector code plans its reads
// of like layers together, so it stops at the size of Earth's clouds and heights, and short of that goes with a colour map of its own size.
func (s *survey) finestWater(l *layout) (level int) {
	const pixels, coarseEnough = 1.7, 2048 // columns round the body
	for level+1 < len(l.levels) {
		texel, pixel := s.texelAndPixel(l.levels[level+1], l.extent)
		if texel > pixels*pixel || float64(l.levels[level+1].Width) < coarseEnough*l.extent.Width {
			break
		}
		level++
	}
	colour, isCoarse := s.Textures[LayerColour], float64(l.levels[level].Width) < 2*coarseEnough*l.extent.Width
	if !isCoarse && s.Streamed[LayerColour] && colour.Levels[0].Width == l.levels[0].Width && s.extents[LayerColour] == l.extent {
		return 0
	}
	return level
}

func (s *survey) wholeFrame() []geometry.Patch {
	const across = 16
	if s.inFrame == nil {
		s.inFrame = geometry.Of(s.Shape).Patches(s.View, s.Bounds(), max(float64(max(s.View.Size.X, s.View.Size.Y))/across, grain))
	}
	return s.inFrame
}

// patchesFor turns the ground that is seen into that on which a layer is read.
func (s *survey) patchesFor(layer Layer, seen []geometry.Patch) (read []geometry.Patch) {
	if layer != LayerNight && layer != LayerClouds && layer != LayerHeight {
		return seen
	}
	const cloudShadow = 0.011 // radians, at its longest: see towardsSun in planet.glsl
	sun, flatness := s.ViewToBody.Mul3x1(s.ToLight), 1-s.View.Flattening
	for _, p := range seen {
		up, reach := p.Middle()
		lowestSun := up.Dot(sun) - reach
		switch {
		case layer == LayerClouds:
			p = p.Widened(cloudShadow / (flatness * flatness))
		case layer == LayerHeight && s.IsGlobe:
			p = p.Widened(s.longestShadow(lowestSun))
		case layer == LayerHeight:
			way := mgl64.Vec2{1, s.PanelSize[0] / s.PanelSize[1]}.Mul(s.longestRay())
			p.Min, p.Max = p.Min.Sub(way), p.Max.Add(way)
		case lowestSun > 1e-3: // the lights are off
			continue
		}
		read = append(read, p)
	}
	return read
}

// wantPoles asks for a row beside each pole that is near, from a level that the filter reads there anyway.
func (s *survey) wantPoles(layer Layer, t *texels.Texture, l *layout, patches []geometry.Patch) {
	const narrowest, widest = 256, 8192 // columns round the body
	columns := l.extent.Width * mgl64.Clamp(narrowest/(s.PoleSharpness*s.View.Camera().PixelSize), narrowest, widest)
	level := slices.IndexFunc(t.Levels, func(l texels.Level) bool { return float64(l.Width) <= max(columns, 1) })
	for pole := range 2 {
		fades := func(p geometry.Patch) (onLayer bool) {
			fromPole := math.Pi * [2]float64{p.Min[1], 1 - p.Max[1]}[pole]
			pixel := math.Pi * p.Most.Size[1] / (1 - s.View.Flattening)
			if fromPole < 2.1*min(max(pixel, 1/s.PoleSharpness), 1.0/32) { // see poleFade in footprint.glsl
				l.texelsUnder(&p, 0, mgl64.Vec2{}, func(image.Rectangle) { onLayer = true })
			}
			return onLayer
		}
		if slices.ContainsFunc(patches, fades) {
			row := poleRow{t.Excerpt(level, l.wraps, mgl64.Vec2{}), layer, pole}
			y := pole * (row.Levels[0].Height - 1)
			row.Want(0, image.Rect(0, y, row.Levels[0].Width, y+1))
			s.poleRows = append(s.poleRows, row)
		}
	}
}
