package conformance

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/terrella/terrella/scene"
)

func sprite(img image.Image, roll float64, filter scene.Filter) *scene.Scene {
	s := scene.New(scene.Sprite, scene.NewMap(img))
	s.Roll, s.Filter = roll, filter
	return s
}

func TestLetteredSprite(t *testing.T) {
	letters := image.NewNRGBA(image.Rect(0, 0, 10, 10))
	for i := range 20 {
		letters.SetNRGBA(4+i%2, i/2, color.NRGBA{R: uint8('A' + i), A: 255})
	}
	onEveryBackend(t, func(b subject) {
		for roll, want := range map[float64]string{
			30: "...B...... ..AD...... ..CEF..... ...EH..... ....IJ.... ....KL.... .....MP... .....OPR.. ......QT.. ......S...",
			90: ".......... .......... .......... .......... BDFHJLNPRT ACEGIKMOQS .......... .......... .......... ..........",
		} {
			s := sprite(letters, roll, scene.Nearest)
			s.Size = image.Pt(10, 10)
			img, got := b.render(s), ""
			for p := range pixels(img.Rect) {
				got += string(rune(max(img.NRGBAAt(p.X, p.Y).R, '.')))
			}
			if got != strings.ReplaceAll(want, " ", "") {
				b.Errorf("at %g° got\n%s, want\n%s", roll, got, want)
			}
		}
	})
}

func TestNearestSpriteRoundsHalfUp(t *testing.T) {
	source := noise(24, 21, false)
	onEveryBackend(t, func(b subject) {
		for roll := 1.0; roll < 360; roll += 7 {
			img := b.render(sprite(source, roll, scene.Nearest))
			sin, cos := math.Sincos(roll * degree)
			for p := range pixels(img.Rect) {
				x, y := float64(p.X)+0.5-float64(img.Rect.Dx())/2, float64(p.Y)+0.5-float64(img.Rect.Dy())/2
				const tie = 1e-9 // float64's own rounding must not decide one
				want := source.NRGBAAt(int(math.Floor(12+x*cos-y*sin+tie)), int(math.Floor(10.5+x*sin+y*cos+tie)))
				if got := img.NRGBAAt(p.X, p.Y); got != want {
					b.Fatalf("at %g°, %v is %v, want %v", roll, p, got, want)
				}
			}
		}
	})
}

func TestQuarterTurnsAreLossless(t *testing.T) {
	onEveryBackend(t, func(b subject) {
		for _, size := range []image.Point{{1, 1}, {8, 8}, {7, 7}, {24, 21}, {21, 24}, {301, 2}, {65536, 1}} {
			for _, filter := range []scene.Filter{scene.Nearest, scene.PixelArt} {
				if filter == scene.PixelArt && size.X > 1000 {
					continue
				}
				source := noise(size.X, size.Y, false)
				half := b.render(sprite(b.render(sprite(source, 90, filter)), 90, filter))
				if !bytes.Equal(half.Pix, b.render(sprite(source, 180, filter)).Pix) ||
					!bytes.Equal(b.render(sprite(b.render(sprite(half, 270, filter)), -90, filter)).Pix, source.Pix) {
					b.Errorf("%v with %v does not come back whole", size, filter)
				}
			}
		}
	})
}

func TestFilteredSpritesHaveNoDarkFringe(t *testing.T) {
	dots := image.NewNRGBA(image.Rect(0, 0, 15, 12))
	for p := range pixels(dots.Rect) {
		if (p.X/2+p.Y/3)%2 == 0 {
			dots.SetNRGBA(p.X, p.Y, color.NRGBA{R: 255, G: 200, A: 255})
		}
	}
	onEveryBackend(t, func(b subject) {
		for _, filter := range []scene.Filter{scene.Bilinear, scene.Sharp} {
			img, soft := b.render(sprite(dots, 25, filter)), 0
			for p := range pixels(img.Rect) {
				if c := img.NRGBAAt(p.X, p.Y); c.A > 0 && c.A < 255 {
					soft++
					b.near("red", p, float32(c.R), 255, 0)
					b.near("green", p, float32(c.G), 200, 0)
				}
			}
			if soft < 50 {
				b.Errorf("%v left only %d soft pixels", filter, soft)
			}
		}
	})
}

// pieces counts the groups of opaque pixels that touch at a side or a corner.
func pieces(img *image.NRGBA) (count int) {
	seen := map[image.Point]bool{}
	var flood func(image.Point)
	flood = func(p image.Point) {
		if !seen[p] && img.NRGBAAt(p.X, p.Y).A > 0 {
			seen[p] = true
			for neighbour := range pixels(image.Rect(-1, -1, 2, 2).Add(p)) {
				flood(neighbour)
			}
		}
	}
	for p := range pixels(img.Rect) {
		if !seen[p] && img.NRGBAAt(p.X, p.Y).A > 0 {
			count++
			flood(p)
		}
	}
	return count
}

func TestPixelArtKeepsLinesJoined(t *testing.T) {
	ink := color.NRGBA{R: 30, G: 60, B: 90, A: 255}
	var lines []*scene.Map
	for _, slope := range []float64{0, 0.25, 1.0 / 3, 0.5, 0.75, 1} {
		for _, size := range []image.Point{{24, 24}, {25, 26}, {24, 27}} { // for other phases of the grid
			line := image.NewNRGBA(image.Rectangle{Max: size})
			for x := range 20 {
				line.SetNRGBA(2+x, 2+int(slope*float64(x)), ink)
			}
			lines = append(lines, scene.NewMap(line))
		}
	}
	onEveryBackend(t, func(b subject) {
		broken := map[scene.Filter]int{}
		for _, line := range lines {
			s := scene.New(scene.Sprite, line)
			for _, s.Filter = range []scene.Filter{scene.Nearest, scene.PixelArt} {
				for s.Roll = 1; s.Roll < 90; s.Roll += 2 {
					img := b.render(s)
					if pieces(img) != 1 {
						broken[s.Filter]++
					}
					for p := range pixels(img.Rect) {
						if c := img.NRGBAAt(p.X, p.Y); !slices.Contains([]color.NRGBA{ink, {}}, c) {
							b.Fatalf("%v made the new colour %v", s.Filter, c)
						}
					}
				}
			}
		}
		if broken[scene.PixelArt] > 0 || broken[scene.Nearest] == 0 {
			b.Errorf("broken lines: %v; want some with nearest and none with pixel-art", broken)
		}
	})
}
