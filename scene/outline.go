package scene

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Inset is how far inside a round outline, in pixels, shading stays. On the outline itself the surface is edge on,
// and the least rounding would move the point far along it.
const Inset = 1.0 / 32

// Disc lets float32 code find R² − x² − y² at the limb, where the plain sum cancels to noise. With X, Y the whole
// pixels from Origin (y up), x = X + Offset.x and y = Y + Offset.y, and
//
//	R² − x² − y² = (Whole − X² − Y²) + (Rest − 2 X Offset.x − 2 Y Offset.y).
//
// The first bracket is exact in int32, and the second is small.
type Disc struct {
	Origin image.Point
	Offset mgl64.Vec2
	Whole  int32
	Rest   float64
	Reach  int32 // pixels; nothing is drawn this far out, and clamping X and Y to it prevents overflow
}

func newDisc(centre mgl64.Vec2, radius, outerRadius float64) Disc {
	origin := image.Pt(int(math.Floor(centre[0])), int(math.Floor(centre[1])))
	offset := mgl64.Vec2{float64(origin.X) + 0.5 - centre[0], centre[1] - float64(origin.Y) - 0.5}
	whole, rest := math.Modf(radius*radius - offset.LenSqr())
	return Disc{Origin: origin, Offset: offset, Whole: int32(whole), Rest: rest, Reach: int32(outerRadius) + 3}
}

// Ruler measures the distance from a straight edge in fixed point, so that every back end gets the same answer.
// Pixel i, j lies Ruler[0]·i + Ruler[1]·j + Ruler[2] units inside the edge, and a pixel is 1 << RulerBits units.
type Ruler [3]int64

// RulerBits is the number of fraction bits in a Ruler. Each of its two words holds half of them.
const RulerBits = 26

// Words splits the ruler for 32-bit lanes. The fine word's sum stays below 2³¹ across the largest frame. The coarse
// word's may wrap on the way, but is right wherever the distance is below 2¹⁸ pixels, as it is within the Hull.
func (r Ruler) Words() (coarse, fine [3]int32) {
	for i, term := range r {
		coarse[i], fine[i] = int32(term>>(RulerBits/2)), int32(term&(1<<(RulerBits/2)-1))
	}
	return coarse, fine
}

// newRuler measures along inward, in frame space, from an edge that lies depth pixels behind centre.
func newRuler(centre, inward mgl64.Vec2, depth float64) Ruler {
	// Even steps stay whole at half pixels, so a pixel exactly on a texel's edge measures exactly that.
	step := func(x float64) float64 { return 2 * math.Round(math.Ldexp(x, RulerBits-1)) }
	dx, dy := step(inward[0]), step(inward[1])
	origin := math.Ldexp(depth, RulerBits) + dx*(0.5-centre[0]) + dy*(0.5-centre[1])
	return Ruler{int64(dx), int64(dy), int64(math.Round(origin))}
}

// panelAxes returns the directions of a rolled rectangle's rows and columns, in frame space.
func panelAxes(roll float64) (right, down mgl64.Vec2) {
	sin, cos := sinCos(roll)
	return mgl64.Vec2{cos, -sin}, mgl64.Vec2{sin, cos}
}

func panelEdges(centre, size mgl64.Vec2, roll float64) [4]Ruler {
	right, down := panelAxes(roll)
	return [4]Ruler{
		newRuler(centre, right, size[0]/2), newRuler(centre, right.Mul(-1), size[0]/2),
		newRuler(centre, down, size[1]/2), newRuler(centre, down.Mul(-1), size[1]/2),
	}
}
