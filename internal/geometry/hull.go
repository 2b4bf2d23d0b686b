package geometry

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

// hullSides is the most sides that a shape gives its hull. Thirty-two add 0.3% to a disc's area.
const hullSides = 32

// HullCorners is the most corners that a Hull has, once the frame has cut it.
const HullCorners = hullSides + 4

// Halo is how far past its outline a solid is drawn: so many radii or so many pixels, whichever is further.
type Halo struct{ Radii, Pixels float64 }

// Hull is a convex polygon in frame space, with every pixel that is drawn on well inside it.
type Hull struct {
	Corners [HullCorners]mgl64.Vec2
	Count   int // 0 if the shape misses the frame
}

// WholeFrame is the hull that leaves no pixel out.
func WholeFrame(size image.Point) Hull {
	right, bottom := float64(size.X+1), float64(size.Y+1)
	return Hull{Corners: [HullCorners]mgl64.Vec2{{-1, -1}, {right, -1}, {right, bottom}, {-1, bottom}}, Count: 4}
}

// cut keeps the points p of the hull for which outward · v.FromCentre(p) is at most reach (Sutherland and Hodgman,
// "Reentrant Polygon Clipping", 1974).
func (h *Hull) cut(v *View, outward mgl64.Vec2, reach float64) {
	whole := *h
	h.Count = 0
	keep := func(p mgl64.Vec2) {
		if h.Count < HullCorners { // only rounding can make a cut add more than one corner
			h.Corners[h.Count] = p
			h.Count++
		}
	}
	for i, b := range whole.Corners[:whole.Count] {
		a := whole.Corners[(i+whole.Count-1)%whole.Count]
		pastA, pastB := outward.Dot(v.FromCentre(a))-reach, outward.Dot(v.FromCentre(b))-reach
		if (pastA > 0) != (pastB > 0) {
			keep(a.Add(b.Sub(a).Mul(pastA / (pastA - pastB))))
		}
		if pastB <= 0 {
			keep(b)
		}
	}
}

// Bounds holds the hull's pixels.
func (h *Hull) Bounds() (box image.Rectangle) {
	for _, corner := range h.Corners[:h.Count] {
		pixel := image.Pt(int(corner[0]), int(corner[1]))
		box = box.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
	}
	return box
}

// BoundsBetween holds the hull's pixels in the rows from top up to bottom.
func (h *Hull) BoundsBetween(top, bottom int) image.Rectangle {
	var box image.Rectangle
	take := func(left, right int) { box = box.Union(image.Rect(left, top, right, bottom)) }
	whole := h.Bounds()
	take(h.Span(top, whole.Min.X, whole.Max.X))
	take(h.Span(bottom-1, whole.Min.X, whole.Max.X))
	for _, corner := range h.Corners[:h.Count] {
		if corner[1] >= float64(top) && corner[1] <= float64(bottom) {
			take(int(corner[0]), int(corner[0])+1)
		}
	}
	return box.Intersect(whole)
}

// Span returns the pixels of row y that lie within both the hull and left to right, as start up to end.
func (h *Hull) Span(y, left, right int) (start, end int) {
	centre := float64(y) + 0.5
	low, high := float64(right), float64(left)
	a := h.Corners[max(h.Count-1, 0)]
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
