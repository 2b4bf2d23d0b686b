package foreign

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/scene"
)

// A sphere in any orientation is found by its thumbnail: the map is drawn from every direction, the picture is turned
// and mirrored every way, and each pair is correlated.
const (
	thumbnailSide = 28
	searchStep    = 6.0 // degrees; the nearest try is then within a thumbnail's pixel
)

// turn is a way to lay the picture on a thumbnail.
type turn struct {
	roll     float64
	mirrored bool
}

// orientations proposes the sphere's likeliest orientations, whatever their latitude, longitude, roll and handedness.
func (g *gauge) orientations(from hypothesis) []hypothesis {
	var turns []turn
	for angle := from.value[roll]; angle < from.value[roll]+360; angle += searchStep {
		turns = append(turns, turn{angle, false}, turn{angle, true})
	}
	return g.bestMatches([]hypothesis{from}, turns)
}

// distortedOrientations does likewise for a warped map and for other distances, but with the poles where they belong
// on screen, or swapped.
func (g *gauge) distortedOrientations(from hypothesis) []hypothesis {
	distorted := []hypothesis{from}
	distorted[0].warp = warps[0]
	for _, near := range []float64{0, 0.3, 0.6} {
		if h := from; h.free.has(nearness) && math.Abs(near-h.value[nearness]) > 0.15 {
			h.value[nearness] = near
			distorted = append(distorted, h)
		}
	}
	up := from.value[roll]
	return g.bestMatches(distorted, []turn{{up, false}, {up, true}, {up + 180, false}, {up + 180, true}})
}

// bestMatches gives the few best matches that are not neighbours, best first.
func (g *gauge) bestMatches(cameras []hypothesis, turns []turn) (best []hypothesis) {
	const few = 3
	pictures := make([][]float32, len(turns))
	for i, t := range turns {
		pictures[i] = features(g.thumbnail(&cameras[0], t))
	}
	type match struct {
		hypothesis
		likeness float64
	}
	sides := directions(searchStep)
	matches := make([]match, len(cameras)*len(sides))
	inParallel(len(matches), func(i int) {
		h, side := cameras[i/len(sides)], sides[i%len(sides)]
		s := g.staged(h)
		s.Size, s.Centre, s.Radius = image.Pt(thumbnailSide, thumbnailSide), nil, thumbnailSide/2
		s.Lat, s.Lon, s.Roll, s.Light = side[0], side[1], 0, scene.Unlit{}
		drawn := features(g.trace(s, scene.StageAlbedo))
		for k, t := range turns {
			if likeness := dot(drawn, pictures[k]); likeness > matches[i].likeness {
				h.value[lat], h.value[lon], h.value[roll], h.mirrored = side[0], side[1], t.roll, t.mirrored
				if t.mirrored {
					h.value[lon] = -side[1]
				}
				matches[i] = match{h, likeness}
			}
		}
	})
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, m := range matches {
		isNear := func(h hypothesis) bool {
			return h.layout == m.layout && degreesBetween(geometry.Direction(h.value[lat], h.value[lon]), geometry.Direction(m.value[lat], m.value[lon])) < 3*searchStep
		}
		if len(best) == few || m.likeness <= 0.7*matches[0].likeness {
			break
		}
		if !slices.ContainsFunc(best, isNear) {
			best = append(best, m.hypothesis)
		}
	}
	return best
}

// thumbnail is the picture's disc, with a turn undone. Its alpha is 0 where the picture has nothing to give.
func (g *gauge) thumbnail(h *hypothesis, t turn) plane {
	const fine = 3 // points a side in each pixel
	small := newPlane(image.Pt(thumbnailSide, thumbnailSide))
	toPicture := mgl64.Rotate2D(-mgl64.DegToRad(t.roll)).Mul(math.Exp(h.value[logRadius]) / g.cell[0])
	centre := h.centre().Sub(mgl64.Vec2{float64(g.window.Min.X), float64(g.window.Min.Y)}).Mul(1 / g.cell[0])
	for y := range fine * thumbnailSide {
		for x := range fine * thumbnailSide {
			disc := mgl64.Vec2{float64(2*x+1)/(fine*thumbnailSide) - 1, float64(2*y+1)/(fine*thumbnailSide) - 1}
			if t.mirrored {
				disc[0] = -disc[0]
			}
			at := centre.Add(toPicture.Mul2x1(disc))
			if cell := image.Pt(int(math.Floor(at[0])), int(math.Floor(at[1]))); disc.LenSqr() < 0.95 && cell.In(image.Rectangle{Max: g.size}) {
				light := *g.seen.at(cell.X, cell.Y)
				light[3] = 1
				addScaled(small.at(x/fine, y/fine), &light, 1.0/(fine*fine))
			}
		}
	}
	return small
}

// features are a thumbnail's local contrasts of brightness and of hue, which light and transfer curves leave much as
// they are. Each is softly clipped, so that a terminator does not outweigh the map, and the whole has length 1.
func features(small plane) []float32 {
	const dark = 0.002 // below this light, 8 bits hold little but rounding
	for i := range small.pix {
		c := &small.pix[i]
		if c[3] < 0.99 {
			*c = [4]float32{}
			continue
		}
		*c = [4]float32{logOf(brightness(c) + dark), (c[0] - c[2]) / (c[0] + c[2] + dark), 0, 1}
	}
	around := small.filtered(thumbnailBlur, thumbnailBlur)
	all := make([]float32, 0, 2*len(small.pix))
	for channel, weight := range [2]float32{1, 2} {
		for i := range small.pix {
			var contrast float32
			if c, mean := &small.pix[i], &around.pix[i]; c[3] > 0 {
				contrast = weight * (c[channel] - mean[channel]/mean[3])
			}
			all = append(all, contrast/(abs(contrast)+0.03))
		}
	}
	scale := float32(1 / math.Sqrt(dot(all, all)+1e-12))
	for i := range all {
		all[i] *= scale
	}
	return all
}

var thumbnailBlur = kernelTaps(thumbnailSide, 1, 1, 2, 2, 2, 1)

func logOf(x float32) float32 { return float32(math.Log(float64(x))) }
