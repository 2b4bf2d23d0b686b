package conformance

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/scene"
)

func TestCylinder(t *testing.T) {
	const radius, length, lon, roll, bump = 20, 50, 140, 70, 0.5
	onEveryBackend(t, func(b subject) {
		s := globe(scene.Plain(), 35)
		s.Shape, s.Radius, s.Length, s.Lon, s.Roll = scene.Cylinder, radius, length, lon, roll
		s.Height, s.Bump = greyMap(2, 200, func(_, v float64) float64 { return 1 - v }), bump
		uv, normals := b.trace(s, scene.StageUV), b.trace(s, scene.StageNormal)
		for p := range pixels(uv.Rect) {
			screenX, screenY, _, _ := onDisc(s, p)
			upright := mgl64.Rotate2D(-roll * degree).Mul2x1(mgl64.Vec2{screenX, screenY})
			x, v := upright[0], 0.5-upright[1]*radius/length
			if math.Abs(x) > 0.99 || math.Abs(v-0.5) > 0.45 {
				continue
			}
			b.near("u", p, uv.At(p.X, p.Y)[0], math.Mod((lon+math.Asin(x)/degree+180)/360, 1), 1e-6)
			b.near("v", p, uv.At(p.X, p.Y)[1], v, 1e-6)
			// The ground rises by bump radii over the whole length, towards the top.
			want := mgl64.Rotate3DZ(roll * degree).Mul3x1(mgl64.Vec3{x, -bump * radius / length, math.Sqrt(1 - x*x)}.Normalize())
			for i := range want {
				b.near("normal", p, normals.At(p.X, p.Y)[i], want[i], 1e-3)
			}
		}
	})
}

// The spherical law of cosines gives the sun's height anywhere. At an equinox it changes sign along two meridians.
func TestFlatMapDayAndNight(t *testing.T) {
	onEveryBackend(t, func(b subject) {
		for _, sun := range []scene.Sun{{Lat: 23.4, Lon: -75}, {Lat: 0, Lon: 30}} {
			s := scene.New(scene.FlatMap, scene.Plain())
			s.Size, s.Lon, s.Light, s.Ambient, s.Height = image.Pt(90, 45), 100, sun, 0, flat(1)
			light, uv := b.trace(s, scene.StageLight), b.trace(s, scene.StageUV)
			for p := range pixels(light.Rect) {
				lat, lon := (88-4*float64(p.Y))*degree, (100-178+4*float64(p.X))*degree
				cosine := math.Sin(lat)*math.Sin(sun.Lat*degree) + math.Cos(lat)*math.Cos(sun.Lat*degree)*math.Cos(lon-sun.Lon*degree)
				b.near("light", p, light.At(p.X, p.Y)[0], max(cosine, 0), 2e-6)
				b.near("alpha", p, light.At(p.X, p.Y)[3], 1, 0)
				b.near("u", p, uv.At(p.X, p.Y)[0], math.Mod(lon/(2*math.Pi)+0.5, 1), 1e-6)
			}
		}
	})
}

// The slope here is 16 levels of 65,536 a pixel: at 8 bits it would be terraces 16 pixels wide.
func TestReliefUnderALamp(t *testing.T) {
	const width, height, bump = 64, 40, 20
	ramp := greyMap(width, height, func(u, v float64) float64 { return 16 * (math.Floor(u*width) + math.Floor(v*height)) / 0xffff })
	onEveryBackend(t, func(b subject) {
		s := scene.New(scene.Relief, scene.Plain())
		s.Size, s.Height, s.Bump, s.Light, s.Ambient = image.Pt(width, height), ramp, bump, scene.Lamp{X: 10, Y: 30, Z: 25}, 0
		light := b.trace(s, scene.StageLight)
		rise := bump * 16.0 * width / 0xffff // to the right, and downwards
		normal := mgl64.Vec3{-rise, rise, 1}.Normalize()
		for p := range pixels(light.Rect.Inset(1)) {
			toLamp := mgl64.Vec3{10 - float64(p.X) - 0.5, float64(p.Y) + 0.5 - 30, 25}
			b.near("light", p, light.At(p.X, p.Y)[0], max(normal.Dot(toLamp.Normalize()), 0)*25*25/toLamp.LenSqr(), 1e-4)
		}
	})
}

func TestReliefKeepsItsPixelsAndClampsItsEdges(t *testing.T) {
	picture := noise(37, 23, false)
	onEveryBackend(t, func(b subject) {
		s := scene.New(scene.Relief, scene.NewMap(picture))
		s.Light = scene.Unlit{}
		b.same("unlit", b.render(s), picture, 1)

		s.Map, s.Size = greyMap(2, 1, func(u, _ float64) float64 { return step(u > 0.5) }), image.Pt(40, 1)
		for _, s.Filter = range []scene.Filter{scene.Sharp, scene.Bilinear, scene.Nearest} {
			img := b.render(s)
			b.near("left", image.Point{}, float32(img.NRGBAAt(0, 0).R), 0, 0)
			b.near("right", image.Point{}, float32(img.NRGBAAt(39, 0).R), 255, 0)
		}
	})
}
