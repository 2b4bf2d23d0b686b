package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// HullCorners is the most corners that a Hull has. Thirty-two add 0.3% to a disc's area.
const HullCorners = 32

// Hull is a convex polygon in frame space, with every pixel that is drawn on well inside it.
type Hull struct {
	Corners [HullCorners]mgl64.Vec2
	Count   int
}

func discHull(centre mgl64.Vec2, radius float64) Hull {
	hull := Hull{Count: HullCorners}
	toCorner := radius / math.Cos(math.Pi/HullCorners)
	for i := range hull.Corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / HullCorners)
		hull.Corners[i] = centre.Add(mgl64.Vec2{cos, sin}.Mul(toCorner))
	}
	return hull
}

func panelHull(centre, size mgl64.Vec2, roll float64) Hull {
	const margin = 2 // pixels: the smooth edge, and a rasteriser's rounding
	right, down := panelAxes(roll)
	right, down = right.Mul(size[0]/2+margin), down.Mul(size[1]/2+margin)
	hull := Hull{Count: 4}
	for i, sign := range [4]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		hull.Corners[i] = centre.Add(right.Mul(sign[0])).Add(down.Mul(sign[1]))
	}
	return hull
}

// Span returns the pixels of row y that lie within both the hull and left to right, as start up to end.
func (h *Hull) Span(y, left, right int) (start, end int) {
	centre := float64(y) + 0.5
	low, high := float64(right), float64(left)
	a := h.Corners[h.Count-1]
	for _, b := range h.Corners[:h.Count] {
		if (a[1] < centre) != (b[1] < centre) {
			x := a[0] + (b[0]-a[0])*(centre-a[1])/(b[1]-a[1])
			low, high = min(low, x), max(high, x)
		}
		a = b
	}
	start = max(int(low), left)
	return start, max(min(int(high), right), start)
}
