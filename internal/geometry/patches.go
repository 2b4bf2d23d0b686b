package geometry

import (
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"
)

// Patch is a box of the map, with bounds on the footprints of the pixels that show any of it. Its u is not wrapped, but
// runs on from the view's centre. Bounds that are loose cost time, and bounds that are wrong leave holes in the picture.
type Patch struct {
	Min, Max    mgl64.Vec2 // in u and v
	Least, Most Footprint
}

// Footprint is the size of a pixel on the map, as footprint.glsl works it out. As bounds, its Area is not its Size's.
type Footprint struct {
	Size mgl64.Vec2
	Area float64
}

func upright(width, height float64) Footprint {
	return Footprint{mgl64.Vec2{width, height}, width * height}
}

// Middle is the direction of the patch's middle from the body's centre, and how many radians the rest reaches from it.
func (p *Patch) Middle() (direction mgl64.Vec3, reach float64) {
	middle, half := p.Min.Add(p.Max).Mul(0.5), p.Max.Sub(p.Min).Mul(0.5)
	sinLon, cosLon := math.Sincos(2 * math.Pi * (middle[0] - 0.5))
	cosLat, sinLat := math.Sincos(math.Pi * middle[1])
	widest := min(cosLat+math.Pi*half[1]*math.Abs(sinLat), 1)
	return mgl64.Vec3{cosLat * sinLon, sinLat, cosLat * cosLon}, math.Pi * math.Hypot(2*half[0]*widest, half[1])
}

// cosLats are the least and the most in the patch.
func (p *Patch) cosLats() (least, most float64) {
	north, south := math.Sin(math.Pi*p.Min[1]), math.Sin(math.Pi*p.Max[1])
	if most = max(north, south); p.Min[1] < 0.5 && p.Max[1] > 0.5 {
		most = 1
	}
	return max(min(north, south), 1e-12), most
}

// Widened returns the patch with all that lies within so many radians of it on a globe.
func (p Patch) Widened(reach float64) Patch {
	p.Min[1], p.Max[1] = max(p.Min[1]-reach/math.Pi, 0), min(p.Max[1]+reach/math.Pi, 1)
	narrowest, _ := p.cosLats()
	across := min(reach/(2*math.Pi*narrowest), 0.5)
	p.Min[0], p.Max[0] = p.Min[0]-across, p.Max[0]+across
	return p
}

// CentreU is the u of the view's own longitude.
func (v *View) CentreU() float64 { return 0.5 + math.Remainder(v.Lon, 360)/360 }

// around is a part of the frame from the view's centre, y up, with the pixels that rounding and a smooth edge may add.
func (v *View) around(part image.Rectangle) (low, high mgl64.Vec2) {
	part = part.Inset(-hullMargin)
	return v.FromCentre(ToVec(image.Pt(part.Min.X, part.Max.Y))), v.FromCentre(ToVec(image.Pt(part.Max.X, part.Min.Y)))
}

// panelPatch is what a part of the frame shows of a map that fills the frame.
func panelPatch(v *View, part image.Rectangle) Patch {
	part = part.Inset(-hullMargin).Intersect(image.Rectangle{Max: v.Size})
	pixel := upright(1/float64(v.Size.X), 1/float64(v.Size.Y))
	uv := func(p image.Point) mgl64.Vec2 {
		return mgl64.Vec2{v.CentreU() - 0.5 + float64(p.X)*pixel.Size[0], float64(p.Y) * pixel.Size[1]}
	}
	return Patch{uv(part.Min), uv(part.Max), pixel, pixel}
}

func (fillsFrame) Patches(v View, part image.Rectangle, _ float64) []Patch {
	return []Patch{panelPatch(&v, part)}
}

// A sprite's map is always held whole.
func (sprite) Patches(View, image.Rectangle, float64) []Patch { return nil }

// Patches are upright strips.
func (cylinder) Patches(v View, part image.Rectangle, _ float64) (patches []Patch) {
	low, high := v.around(part)
	turn := mgl64.Rotate2D(-Radians(v.Roll))
	middle, half := turn.Mul2x1(low.Add(high).Mul(0.5)), turn.Abs().Mul2x1(high.Sub(low).Mul(0.5))
	angle := func(x float64) float64 { return math.Asin(mgl64.Clamp(x/v.Radius, -1, 1)) }
	west, east := angle(middle[0]-half[0]), angle(middle[0]+half[0])
	north, south := max(0.5-(middle[1]+half[1])/v.Length, 0), min(0.5-(middle[1]-half[1])/v.Length, 1)
	footprint := func(angle float64) Footprint {
		return upright(1/(2*math.Pi*v.Radius*max(math.Cos(angle), edgeOn(1/v.Radius))), 1/v.Length)
	}
	const strips = 16
	for i := 0.0; i < strips && north < south && west < east; i++ {
		from, to := west+(east-west)*i/strips, west+(east-west)*(i+1)/strips
		patches = append(patches, Patch{
			mgl64.Vec2{v.CentreU() + from/(2*math.Pi), north}, mgl64.Vec2{v.CentreU() + to/(2*math.Pi), south},
			footprint(mgl64.Clamp(0, from, to)), footprint(max(-from, to)),
		})
	}
	return patches
}

// edgeOn is the floor of facing in footprint.glsl, for a pixel of so many radii.
func edgeOn(pixel float64) float64 { return math.Sqrt(pixel / (1 + pixel)) }

// Patches halves the globe until each piece is out of sight or small enough.
func (sphere) Patches(v View, part image.Rectangle, grain float64) []Patch {
	turn := v.CentreU() - 0.5
	v.Lon = 0
	s := lastSurvey.Load()
	if asked := (question{v, part, grain}); s == nil || s.question != asked {
		s = newSurvey(asked)
		s.visit(Patch{Max: mgl64.Vec2{1, 1}})
		lastSurvey.Store(s)
	}
	patches := slices.Clone(s.patches)
	for i := range patches {
		patches[i].Min[0], patches[i].Max[0] = patches[i].Min[0]+turn, patches[i].Max[0]+turn
	}
	return patches
}

// lastSurvey serves all the frames of a spin.
var lastSurvey atomic.Pointer[survey]

type question struct {
	view  View
	part  image.Rectangle
	grain float64
}

// Halver returns a function that cuts one of a sphere's patches in two, and gives the halves that may show. Their bounds are closer.
func Halver(v View, part image.Rectangle) func(Patch) []Patch {
	s := newSurvey(question{view: v, part: part})
	return func(p Patch) (shown []Patch) {
		for _, half := range p.halves(p.isWide()) {
			direction, reach := half.Middle()
			if seen, ok := s.look(s.BodyToView.Mul3x1(direction), reach); ok {
				narrowest, widest := half.cosLats()
				half.Least, half.Most = s.footprints(seen, span{narrowest, widest})
				shown = append(shown, half)
			}
		}
		return shown
	}
}

func (p *Patch) isWide() bool {
	_, widest := p.cosLats()
	return 2*(p.Max[0]-p.Min[0])*widest > p.Max[1]-p.Min[1]
}

// halves are the western and the eastern, or else the northern and the southern.
func (p *Patch) halves(sideBySide bool) [2]Patch {
	axis, before, after := 1, *p, *p
	if sideBySide {
		axis = 0
	}
	before.Max[axis] = (p.Min[axis] + p.Max[axis]) / 2
	after.Min[axis] = before.Max[axis]
	return [2]Patch{before, after}
}

func newSurvey(q question) *survey {
	s := &survey{question: q, Camera: q.view.Camera()}
	s.low, s.high = q.view.around(q.part)
	farthest := math.Hypot(max(-s.low[0], s.high[0]), max(-s.low[1], s.high[1]))
	s.leastEyeZ = 1 / math.Hypot(1, farthest*s.PerFocal)
	return s
}

// survey finds what a part of the frame shows of a sphere.
type survey struct {
	question
	Camera
	low, high mgl64.Vec2 // the part
	leastEyeZ float64    // the cosine from the camera's axis to the part's furthest ray
	patches   []Patch
}

// span is the least and the most that a number can be in a patch.
type span struct{ least, most float64 }

// sight is how the eye sees a patch.
type sight struct {
	pixel   span // in radii
	cosView span
	eyeZ    span // the cosine from the camera's axis to the ray
}

func (s *survey) visit(p Patch) {
	direction, reach := p.Middle()
	seen, ok := s.look(s.BodyToView.Mul3x1(direction), reach)
	if !ok {
		return
	}
	narrowest, widest := p.cosLats()
	facing := max(seen.cosView.most, 0.5) // a patch on the limb looks thin, but takes in tiles that lie far behind it
	isLarge := 2*reach/s.Polar*math.Sqrt(facing/seen.eyeZ.least) > s.grain*seen.pixel.least ||
		4*reach*s.PerFocal > seen.pixel.least // or so wide from the eye that its bounds say little
	// Columns crowd together towards a pole, and footprints widen to match.
	tapers := widest > 2*narrowest && math.Pi*(p.Max[1]-p.Min[1]) > seen.pixel.least
	if !isLarge && !tapers {
		p.Least, p.Most = s.footprints(seen, span{narrowest, widest})
		s.patches = append(s.patches, p)
		return
	}
	for _, half := range p.halves(isLarge && p.isWide()) {
		s.visit(half)
	}
}

// look bounds the ground whose normals lie within so many radians of one. It reports whether any of that may show.
func (s *survey) look(normal mgl64.Vec3, reach float64) (_ sight, shows bool) {
	point, radius := s.Squashed(s.Squashed(normal).Normalize()), reach/s.Polar
	// over bounds a linear function of position on that ground, which curves down from its tangents.
	over := func(here float64, gradient mgl64.Vec3) span {
		up := gradient.Dot(normal)
		along, sag := radius*math.Sqrt(max(gradient.LenSqr()-up*up, 0)), -up*radius*reach/2
		return span{here - along + min(sag, 0), here + along + max(sag, 0)}
	}
	toEye := s.ScaledEye().Sub(point.Mul(s.PerFocal))
	for axis := range 2 {
		past := func(edge float64) span { // right of an edge of the part, or above it
			gradient := mgl64.Vec3{0, 0, edge * s.PerFocal}
			gradient[axis] = 1
			return over(point[axis]-s.Aim[axis]-edge*s.PixelSizeAt(point), gradient)
		}
		if past(s.low[axis]).most < 0 || past(s.high[axis]).least > 0 {
			return sight{}, false
		}
	}
	pixel := over(s.PixelSizeAt(point), mgl64.Vec3{0, 0, -s.PerFocal})
	distance := span{toEye.Len() - radius*s.PerFocal, toEye.Len() + radius*s.PerFocal} // times PerFocal, as pixel is
	// The eye's height over a tangent plane is this, over a length from 1 to 1 / Polar.
	eye := s.Stretched(s.Stretched(s.ScaledEye()))
	rise := over(eye.Dot(point)-s.PerFocal, eye)
	if rise.most < 0 || pixel.most <= 0 {
		return sight{}, false
	}
	const tiny = 1e-30
	distance.least = max(distance.least, tiny)
	pixel.least = max(pixel.least, distance.least*s.leastEyeZ)
	return sight{
		pixel:   pixel,
		cosView: span{rise.least * s.Polar / distance.most, min(rise.most/distance.least, 1)},
		eyeZ:    span{max(pixel.least/distance.most, s.leastEyeZ), min(pixel.most/distance.least, 1)},
	}, true
}

// footprints bounds sphereFootprint in footprint.glsl.
func (s *survey) footprints(seen sight, cosLat span) (least, most Footprint) {
	pixel, floor := seen.pixel, span{edgeOn(seen.pixel.least), edgeOn(seen.pixel.most)}
	if seen.cosView.least < floor.most+s.PerFocal { // on the outline, a pixel's size comes from a ray that may miss
		pixel = span{pixel.least / (1 + 2*s.PerFocal), 2 * (pixel.most + 4*s.PerFocal*s.PerFocal)}
		floor = span{edgeOn(pixel.least), edgeOn(pixel.most)}
	}
	facing := span{max(seen.cosView.least, floor.least), max(seen.cosView.most, floor.most)}
	stretch := math.Hypot(1, floor.most) // the most that the root of the GLSL's can be
	steps := func(pixel, bendAt, cosLat float64) (across, down float64) {
		polar := s.Polar * s.Polar
		bend := math.Sqrt(polar + (1-polar)*bendAt*bendAt)
		return pixel * bend / (2 * math.Pi * cosLat), pixel * bend * bend * bend / (math.Pi * polar)
	}
	across, down := steps(pixel.least, cosLat.least, cosLat.most)
	least = Footprint{mgl64.Vec2{across / stretch, down}.Mul(seen.eyeZ.least), across * down * seen.eyeZ.least / facing.most}
	across, down = steps(pixel.most, cosLat.most, cosLat.least)
	return least, Footprint{mgl64.Vec2{across, down * stretch}.Mul(1 / facing.least), across * down * seen.eyeZ.most / facing.least}
}
