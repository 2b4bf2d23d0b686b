package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"github.com/terrella/terrella/internal/srgb"
)

// grid is a map of numbers from 0 to 1, which wraps from east to west.
type grid struct {
	width, height int
	values        []float32
}

// place is a point of a map, as a share of its width and of its height.
type place struct{ u, v float64 }

func (p place) lat() float64 { return 90 - 180*p.v }
func (p place) lon() float64 { return 360*p.u - 180 }

// newGrid takes its values at the texels' centres.
func newGrid(width int, value func(place) float64) grid {
	g := grid{width, max(width/2, 1), make([]float32, width*max(width/2, 1))}
	for i := range g.values {
		g.values[i] = float32(value(g.placeOf(i)))
	}
	return g
}

func (g grid) placeOf(index int) place {
	return place{(float64(index%g.width) + 0.5) / float64(g.width), (float64(index/g.width) + 0.5) / float64(g.height)}
}

func (g grid) columns() int { return g.width }

func (g grid) halved() grid {
	half := grid{g.width / 2, max(g.height/2, 1), make([]float32, g.width/2*max(g.height/2, 1))}
	for i := range half.values {
		x, y := i%half.width*2, i/half.width*2
		half.values[i] = float32(g.texel(x, y)+g.texel(x+1, y)+g.texel(x, y+1)+g.texel(x+1, y+1)) / 4
	}
	return half
}

// reduced halves the grid for as long as it stays so wide.
func (g grid) reduced(width int) grid {
	for g.width >= 2*width {
		g = g.halved()
	}
	return g
}

func gridOf(picture image.Image, value func(color.Color) float64) grid {
	size := picture.Bounds().Size()
	g := grid{size.X, size.Y, make([]float32, size.X*size.Y)}
	for i := range g.values {
		g.values[i] = float32(value(picture.At(i%size.X, i/size.X)))
	}
	return g
}

// numbersOf takes a picture's grey levels as they are, with no sRGB curve.
func numbersOf(picture image.Image) grid {
	return gridOf(picture, func(c color.Color) float64 { return float64(color.Gray16Model.Convert(c).(color.Gray16).Y) / 0xffff })
}

func (g grid) texel(x, y int) float64 {
	if x < 0 || x >= g.width {
		x = (x%g.width + g.width) % g.width
	}
	return float64(g.values[min(max(y, 0), g.height-1)*g.width+x])
}

// at reads the grid bilinearly.
func (g grid) at(p place) float64 {
	across, down := p.u*float64(g.width)-0.5, p.v*float64(g.height)-0.5
	x, y := int(math.Floor(across)), int(math.Floor(down))
	row := func(y int) float64 { return mix(g.texel(x, y), g.texel(x+1, y), across-float64(x)) }
	return mix(row(y), row(y+1), down-float64(y))
}

// around is the grid blurred over so many degrees of arc each way.
func (g grid) around(p place, degrees float64) float64 {
	const steps = 6
	reach, sum, weights := degrees/180, 0.0, 0.0
	for i := -steps; i <= steps; i++ {
		for j := -steps; j <= steps; j++ {
			x, y := float64(i)/steps, float64(j)/steps
			weight := math.Exp(-2 * (x*x + y*y))
			sum += weight * g.at(place{p.u + min(reach/2/math.Sin(math.Pi*p.v), 0.5)*x, p.v + reach*y})
			weights += weight
		}
	}
	return sum / weights
}

func (g grid) resized(width int, kernel *draw.Kernel) grid {
	from, to := image.NewGray16(image.Rect(0, 0, g.width, g.height)), image.NewGray16(image.Rect(0, 0, width, width/2))
	for i, value := range g.values {
		from.SetGray16(i%g.width, i/g.width, color.Gray16{Y: uint16(0xffff*saturate(float64(value)) + 0.5)})
	}
	kernel.Scale(to, to.Rect, from, from.Rect, draw.Src, nil)
	return numbersOf(to)
}

// filled keeps each value as far as it is trusted, and makes up the rest from the nearest that are. This is the pull and push
// of Gortler et al., "The Lumigraph" (1996).
func (g grid) filled(trust grid) grid {
	if g.width < 8 {
		return g
	}
	around := func(p place, value func(x, y int) float64) (sum float64) {
		x, y := int(p.u*float64(g.width)+0.5), int(p.v*float64(g.height)+0.5)
		return value(x-1, y-1) + value(x, y-1) + value(x-1, y) + value(x, y)
	}
	half := g.width / 4 * 2
	coarseTrust := newGrid(half, func(p place) float64 { return saturate(around(p, trust.texel)) })
	coarse := newGrid(half, func(p place) float64 {
		return around(p, func(x, y int) float64 { return g.texel(x, y) * trust.texel(x, y) }) / max(around(p, trust.texel), 1e-9)
	}).filled(coarseTrust)
	return newGrid(g.width, func(p place) float64 { return mix(coarse.at(p), g.at(p), trust.at(p)) })
}

func (g grid) grey(of func(value float64) float64) picture {
	picture := image.NewGray(image.Rect(0, 0, g.width, g.height))
	for i, value := range g.values {
		picture.Pix[i] = level(of(float64(value)))
	}
	return picture
}

// glow takes the values for linear light.
func (g grid) glow() picture { return g.grey(srgb.Encode) }

// opacities rounds to steps that look even, since a little cloud shows far more over the dark sea than over other cloud.
func (g grid) opacities() picture {
	const steps = 48
	return g.grey(func(opacity float64) float64 {
		return math.Pow(math.Round(steps*math.Sqrt(saturate(opacity)))/steps, 2)
	})
}

// shares rounds to sixteenths, which is all that 4×4 samples tell. At the full size it rounds to thirds, for half the bytes.
func (g grid) shares() picture {
	steps := 16.0
	if g.width == dayWidth {
		steps = 3
	}
	return g.grey(func(share float64) float64 { return math.Round(steps*share) / steps })
}

// inSteps rounds heights to 4 m, which is finer than the source is true, and makes a far smaller file.
func (g grid) inSteps() picture {
	const step = 32
	picture := image.NewGray16(image.Rect(0, 0, g.width, g.height))
	for i, height := range g.values {
		picture.SetGray16(i%g.width, i/g.width, color.Gray16{Y: step * uint16(0xffff*height/step+0.5)})
	}
	return picture
}

func level(share float64) uint8   { return uint8(255*saturate(share) + 0.5) }
func saturate(x float64) float64  { return mgl64.Clamp(x, 0, 1) }
func mix(a, b, t float64) float64 { return a + (b-a)*t }

func smoothstep(low, high, x float64) float64 {
	t := saturate((x - low) / (high - low))
	return t * t * (3 - 2*t)
}
