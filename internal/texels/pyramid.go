package texels

import (
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// overlap says how a texel of a level is made from the level before, along one axis. A level is at least half the
// size of the last, so a texel overlaps at most three.
type overlap struct {
	first   int
	weights [3]float32
}

// overlaps shares from texels among to by length, so that odd sizes neither shift the map nor lose its edge.
func overlaps(from, to int) []overlap {
	all := make([]overlap, to)
	for i := range all {
		start, end := int64(i)*int64(from), int64(i+1)*int64(from) // in units of 1/to of a source texel
		first := start / int64(to)
		all[i].first = int(first)
		for k := range int64(3) {
			shared := min(end, (first+k+1)*int64(to)) - max(start, (first+k)*int64(to))
			all[i].weights[k] = float32(max(shared, 0)) / float32(from)
		}
	}
	return all
}

// Reduced returns the texture with at most so many texels a side, in the same proportions. It must be in memory.
func (t *Texture) Reduced(side int) *Texture {
	size := image.Pt(t.Levels[0].Width, t.Levels[0].Height)
	longer := max(size.X, size.Y)
	if longer <= side {
		return t
	}
	from := t.Levels[slices.IndexFunc(t.Levels, func(l Level) bool { return max(l.Width, l.Height) <= 2*side })]
	small := *t
	small.Levels = nil
	small.allocate(image.Pt((size.X*side-1)/longer+1, (size.Y*side-1)/longer+1))
	small.fill(small.Levels[0], t.overlapReducer(from, small.Levels[0]))
	small.reduce()
	return &small
}

// reducer makes each texel of level to the mean of its area in level from.
func (t *Texture) reducer(from, to Level) func() rowFiller {
	if from.Width%2 != 0 || from.Height%2 != 0 {
		return t.overlapReducer(from, to)
	}
	halve := func(y int, texels []uint32) { t.Encoding.halve(texels, t.row(from, 2*y), t.row(from, 2*y+1)) }
	return func() rowFiller { return halve }
}

// overlapReducer suits any sizes.
func (t *Texture) overlapReducer(from, to Level) func() rowFiller {
	columns, rows := overlaps(from.Width, to.Width), overlaps(from.Height, to.Height)
	return func() rowFiller {
		wide, narrow := make([]value, from.Width+2), make([]value, to.Width)
		return func(y int, texels []uint32) {
			clear(wide)
			for k, weight := range rows[y].weights {
				if weight > 0 {
					t.Encoding.accumulate(wide, t.row(from, rows[y].first+k), weight)
				}
			}
			for x := range narrow {
				v, w, mean := (*[3]value)(wide[columns[x].first:]), &columns[x].weights, &narrow[x]
				mean[0] = float32(w[0]*v[0][0]) + float32(w[1]*v[1][0]) + float32(w[2]*v[2][0])
				mean[1] = float32(w[0]*v[0][1]) + float32(w[1]*v[1][1]) + float32(w[2]*v[2][1])
				mean[2] = float32(w[0]*v[0][2]) + float32(w[1]*v[1][2]) + float32(w[2]*v[2][2])
			}
			t.Encoding.encode(texels, narrow)
		}
	}
}

// halve is the short way to the same bits, where each texel covers exactly four.
func (e Encoding) halve(texels, upper, lower []uint32) {
	for x := range texels {
		a, b, c, d := upper[2*x], lower[2*x], upper[2*x+1], lower[2*x+1]
		switch {
		case e == MaskTexels:
			texels[x] = (a + b + c + d + 2) / 4
		case (a^b)|(a^c)|(a^d) == 0: // as over most of a sea
			texels[x] = a
		case e == ColourTexels:
			texels[x] = colourMean(a, b, c, d) | colourMean(a>>10, b>>10, c>>10, d>>10)<<10 | colourMean(a>>20, b>>20, c>>20, d>>20)<<20
		default:
			texels[x] = slopeMean(a, b, c, d) | slopeMean(a>>16, b>>16, c>>16, d>>16)<<16
		}
	}
}

// colourMean and slopeMean take the lowest field of four texels.
func colourMean(a, b, c, d uint32) uint32 {
	a, b, c, d = a&colourMax, b&colourMax, c&colourMax, d&colourMax
	return root(float32(a*a+b*b+c*c+d*d) / 4)
}

func slopeMean(a, b, c, d uint32) uint32 {
	slope := func(texel uint32) float32 { return float32(signedPower(float32(int16(texel)))) }
	return signedRoot((slope(a) + slope(b) + (slope(c) + slope(d))) / 4)
}

// inBands shares a picture's rows among the cores, where there are enough pixels to repay it.
func inBands(width, height int, work func(top, bottom int)) {
	const pixelsPerBand = 1 << 15
	bands := min(runtime.GOMAXPROCS(0), height, 1+width*height/pixelsPerBand)
	var wg sync.WaitGroup
	for band := range bands {
		wg.Go(func() { work(band*height/bands, (band+1)*height/bands) })
	}
	wg.Wait()
}

// RunAll shares small jobs among the cores.
func RunAll(jobs []func()) {
	var taken atomic.Int64
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		wg.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(jobs); i = int(taken.Add(1)) - 1 {
				jobs[i]()
			}
		})
	}
	wg.Wait()
}
