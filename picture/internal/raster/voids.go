package raster

import (
	"encoding/binary"
	"image"
	"image/draw"
	"sync/atomic"
)

// Voids are the pixels of a picture that have no data. Goroutines may add to them at the same time.
type Voids struct {
	size image.Point
	bits []atomic.Uint32
	some atomic.Bool
}

// NewVoids returns none, for a picture of that size.
func NewVoids(size image.Point) *Voids {
	return &Voids{size: size, bits: make([]atomic.Uint32, (size.X*size.Y+31)/32)}
}

// Add marks a pixel.
func (v *Voids) Add(x, y int) {
	i := y*v.size.X + x
	if v.bits[i/32].Or(1 << (i % 32)); !v.some.Load() {
		v.some.Store(true)
	}
}

// Any reports whether a pixel is marked. It is false for nil.
func (v *Voids) Any() bool { return v != nil && v.some.Load() }

// Has reports whether that pixel is marked.
func (v *Voids) Has(x, y int) bool {
	i := y*v.size.X + x
	return v.bits[i/32].Load()>>(i%32)&1 != 0
}

// Clear returns an 8-bit copy of a picture, in which the voids are transparent.
func (v *Voids) Clear(img image.Image) image.Image {
	cleared := image.NewNRGBA(img.Bounds())
	for y := range v.size.Y {
		row := cleared.Pix[y*cleared.Stride:][:cleared.Stride]
		ReadRow(img, y, row)
		for x := range v.size.X {
			if v.Has(x, y) {
				clear(row[4*x:][:4])
			}
		}
	}
	return cleared
}

// Fill returns grey heights with a smooth skin over each void, which meets the ground around it with no step. If the
// picture wraps, its left and right edges are neighbours.
func (v *Voids) Fill(heights image.Image, wraps bool) image.Image {
	if !v.Any() {
		return heights
	}
	g := ground{image.NewGray16(heights.Bounds()), v, wraps}
	if deep, ok := heights.(*image.Gray16); ok {
		copy(g.Pix, deep.Pix)
	} else {
		draw.Draw(g.Gray16, g.Rect, heights, image.Point{}, draw.Src)
	}
	g.fill()
	return g.Gray16
}

type ground struct {
	*image.Gray16
	*Voids
	wraps bool
}

// at takes coordinates up to one pixel outside.
func (g ground) at(x, y int) int {
	if uint(x) >= uint(g.size.X) {
		if g.wraps {
			x = (x + g.size.X) % g.size.X
		}
		x = min(max(x, 0), g.size.X-1)
	}
	return int(binary.BigEndian.Uint16(g.Pix[min(max(y, 0), g.size.Y-1)*g.Stride+2*x:]))
}

func (g ground) set(x, y, height int) {
	binary.BigEndian.PutUint16(g.Pix[y*g.Stride+2*x:], uint16(height))
}

// fill solves Laplace's equation over the voids by multigrid: a half-size picture gives their broad shape, and a few
// sweeps of Gauss-Seidel ease that into the edges.
func (g ground) fill() {
	const sweeps = 8
	if !g.Any() || g.size == image.Pt(1, 1) {
		return
	}
	half := g.halved()
	half.fill()
	g.setVoids(func(x, y int) int {
		nearX, nearY, farX, farY := x/2, y/2, x/2+2*(x%2)-1, y/2+2*(y%2)-1
		return (9*half.at(nearX, nearY) + 3*half.at(farX, nearY) + 3*half.at(nearX, farY) + half.at(farX, farY) + 8) / 16
	})
	for sweep := range sweeps { // halves round up and down by turns, or the skin would creep
		g.setVoids(func(x, y int) int {
			return (g.at(x-1, y) + g.at(x+1, y) + g.at(x, y-1) + g.at(x, y+1) + 1 + sweep%2) / 4
		})
	}
}

func (g ground) setVoids(height func(x, y int) int) {
	for y := range g.size.Y {
		for x := range g.size.X {
			if g.Has(x, y) {
				g.set(x, y, height(x, y))
			}
		}
	}
}

// halved averages the known heights of each 2x2 block.
func (g ground) halved() ground {
	size := g.size.Add(image.Pt(1, 1)).Div(2)
	half := ground{image.NewGray16(image.Rectangle{Max: size}), NewVoids(size), g.wraps}
	for y := range size.Y {
		for x := range size.X {
			sum, known := 0, 0
			for i := range 4 {
				if x, y := min(2*x+i%2, g.size.X-1), min(2*y+i/2, g.size.Y-1); !g.Has(x, y) {
					sum, known = sum+g.at(x, y), known+1
				}
			}
			if known == 0 {
				half.Add(x, y)
			} else {
				half.set(x, y, (sum+known/2)/known)
			}
		}
	}
	return half
}
