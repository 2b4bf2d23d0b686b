package warp

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"github.com/terrella/terrella/scene"
)

// rounds reports whether level is the nearest of a channel's levels to a share that is known to within slack.
func rounds[Level uint8 | uint16](level Level, share, slack float64) bool {
	top := float64(^Level(0))
	return math.Abs(float64(level)-top*share) <= 0.5+top*slack
}

func TestDisplaceHoldsOffsets(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, s := range bodies() {
		bake(t, Job{Scene: s, Format: Displace, Path: name})
		stored := readPNG[*image.RGBA](t, name) // the decoder's type for 8 bits with no alpha
		width, height := float64(s.Size.X), float64(s.Size.Y)
		share := func(offset float64) float64 { return 0.5 + offset/(2*max(width, height)) }
		eachPixel(s, func(p image.Point, want sample) {
			got := stored.RGBAAt(p.X, p.Y)
			right := got == color.RGBA{0, 128, 128, 255}
			if want.coverage > 0 {
				right = rounds(got.R, want.coverage, slack(s).coverage) &&
					rounds(got.G, share(want.v*height-float64(p.Y)-0.5), slack(s).v) &&
					rounds(got.B, share(want.u*width-float64(p.X)-0.5), slack(s).u)
			}
			if !right {
				t.Fatalf("%s at %v: got %v for %+v", name, p, got, want)
			}
		})
	}
}

func TestSTMapHoldsUV(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, s := range bodies() {
		bake(t, Job{Scene: s, Format: STMap, Path: name})
		stored := readPNG[*image.NRGBA64](t, name)
		eachPixel(s, func(p image.Point, want sample) {
			got := stored.NRGBA64At(p.X, p.Y)
			right := got == color.NRGBA64{}
			if want.coverage > 0 {
				right = got.B == 0 && rounds(got.R, want.u, slack(s).u) && rounds(got.G, 1-want.v, slack(s).v) &&
					rounds(got.A, want.coverage, slack(s).coverage)
			}
			if !right {
				t.Fatalf("%s at %v: got %v for %+v", name, p, got, want)
			}
		})
	}
}

func TestRemapHoldsTexelNumbers(t *testing.T) {
	holds := func(texel, texels int, share, slack float64) bool {
		return texel < texels && math.Abs((float64(texel)+0.5)/float64(texels)-share) <= 0.5/float64(texels)+slack
	}
	t.Chdir(t.TempDir())
	for name, s := range bodies() {
		for _, size := range []image.Point{{1, 1}, {2048, 1024}, {65535, 65535}} {
			bake(t, Job{Scene: s, Format: Remap, Path: name, MapSize: size})
			columns, rows := readPGM(t, name+"-x.pgm", s.Size), readPGM(t, name+"-y.pgm", s.Size)
			eachPixel(s, func(p image.Point, want sample) {
				got := image.Pt(columns(p), rows(p))
				right := got == image.Pt(65535, 65535)
				if want.coverage >= 0.5 {
					right = holds(got.X, size.X, want.u, slack(s).u) && holds(got.Y, size.Y, want.v, slack(s).v)
				}
				if !right {
					t.Fatalf("%s on a %v map at %v: got %v for %+v", name, size, p, got, want)
				}
			})
		}
	}
}

func readPGM(t *testing.T, path string, size image.Point) func(image.Point) int {
	t.Helper()
	file, err := os.ReadFile(path)
	samples, ok := bytes.CutPrefix(file, fmt.Appendf(nil, "P5\n%d %d\n65535\n", size.X, size.Y))
	if !ok || len(samples) != 2*size.X*size.Y {
		t.Fatalf("%s is no 16-bit PGM of %v (%v)", path, size, err)
	}
	return func(p image.Point) int { return int(binary.BigEndian.Uint16(samples[2*(p.Y*size.X+p.X):])) }
}

// The frame would take gigabytes to hold, and minutes to finish.
func TestInterruptLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range []Format{Displace, Remap, STMap} {
		job := Job{Scene: &scene.Scene{Size: image.Pt(scene.MaxSide, scene.MaxSide)}, Format: format, Path: "globe", MapSize: image.Pt(8, 4)}
		err := job.Write(ctx)
		if left, _ := os.ReadDir("."); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("%v: got error %v and files %v", format, err, left)
		}
	}
}
