// Package mosaic reads any window of a large picture that is stored in blocks, at any scale, as a grid of longitudes
// and latitudes. It holds a bounded number of blocks, and makes the levels that are not stored.
package mosaic

import (
	"cmp"
	"context"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/terrella/terrella/picture/internal/kept"
	"github.com/terrella/terrella/picture/internal/raster"
)

// A Level is the picture at one scale. Its blocks lie on a lattice that starts at pixel (0, 0).
type Level struct {
	Bounds    image.Rectangle // beyond them, the edge repeats
	BlockSize image.Point
	Scale     [2]float64 // the finest level's pixels to one of these, across and down

	// Read returns a cell of the lattice, or as much of it as is within Bounds. For nil, the next coarser level shows.
	Read func(ctx context.Context, cell image.Point) (*Block, error)
}

// A Source is the levels that are stored, the finest first.
type Source struct {
	Levels  []Level
	Format  Format
	Waiting int // how many more reads than there are cores to have under way, for the sake of a network

	// Halving is told how many blocks of a large level have been read, where the coarser ones are not stored.
	Halving func(done, total int64)
}

// A Mosaic is safe for many goroutines.
type Mosaic struct {
	Source
	layout  Layout
	helpers chan struct{}

	// A coarse level that is not stored takes a pass over the whole file, and must not be pushed out by that pass.
	cheap, dear *kept.Values[blockKey, *Block]

	firstGap int // the level that Halving is about, or -1
	halved   atomic.Int64
}

type blockKey struct {
	level int
	cell  image.Point
}

const (
	cheapBytes = 32 << 20
	stripBytes = 512 << 20 // the most that wide strips raise that to
	dearBytes  = 64 << 20
	madeSide   = 256 // of the blocks of a level that is not stored
)

// New reads nothing yet.
func New(source Source, layout Layout) *Mosaic {
	m := &Mosaic{Source: source, layout: layout, firstGap: -1, helpers: make(chan struct{}, runtime.GOMAXPROCS(0)+source.Waiting)}
	m.Levels = source.Levels[:1:1]
	for stored := source.Levels[1:]; ; {
		finer := m.Levels[len(m.Levels)-1]
		for len(stored) > 0 && stored[0].Scale[0] < 1.5*finer.Scale[0] {
			stored = stored[1:]
		}
		if len(stored) > 0 && stored[0].Scale[0] < 2.5*finer.Scale[0] {
			m.Levels = append(m.Levels, stored[0])
			continue
		} else if finer.Scale[0] > float64(max(layout.Grid.Size.X, layout.Grid.Size.Y)) {
			break
		}
		if m.firstGap < 0 && finer.Bounds.Dx()*finer.Bounds.Dy() > raster.Large {
			m.firstGap = len(m.Levels) - 1
		}
		m.Levels = append(m.Levels, finer.halved())
	}
	// Windows side by side need the same strips, so a few rows of windows must fit.
	block := m.Levels[0].BlockSize
	m.cheap = kept.New[blockKey](min(max(cheapBytes, m.Format.pixelSize()*block.X*(3*madeSide+2*block.Y)), stripBytes), (*Block).size)
	m.dear = kept.New[blockKey](dearBytes, (*Block).size)
	return m
}

// halved is the next level, where that is not stored. Strips stay strips, so that one pass decodes each once.
func (l Level) halved() Level {
	half := Level{Scale: [2]float64{2 * l.Scale[0], 2 * l.Scale[1]}, BlockSize: image.Pt(madeSide, madeSide)}
	half.Bounds = cells(l.Bounds, image.Pt(2, 2))
	if l.BlockSize.X >= l.Bounds.Dx() && l.BlockSize.X > 4*madeSide && l.Bounds.Min.X == 0 {
		half.BlockSize = image.Pt(half.Bounds.Dx(), max(l.BlockSize.Y/2, 4*madeSide*madeSide/half.Bounds.Dx(), 1))
	}
	return half
}

// cells are those of a lattice that a rectangle touches. No coordinate is negative.
func cells(rect image.Rectangle, size image.Point) image.Rectangle {
	return image.Rect(rect.Min.X/size.X, rect.Min.Y/size.Y, (rect.Max.X-1)/size.X+1, (rect.Max.Y-1)/size.Y+1)
}

// Cell returns the pixels of one of the lattice's cells.
func (l Level) Cell(cell image.Point) image.Rectangle {
	return image.Rectangle{Max: l.BlockSize}.Add(image.Pt(cell.X*l.BlockSize.X, cell.Y*l.BlockSize.Y))
}

// Cells returns the part of the lattice that has pixels.
func (l Level) Cells() image.Rectangle { return cells(l.Bounds, l.BlockSize) }

// block returns nil where there is nothing.
func (m *Mosaic) block(ctx context.Context, level int, cell image.Point) (*Block, error) {
	l, held := m.Levels[level], m.cheap
	if l.Read == nil && l.Bounds.Dx()*l.Bounds.Dy() <= dearBytes*2/3/m.Format.pixelSize() {
		held = m.dear
	}
	return held.Get(ctx, blockKey{level, cell}, func() (b *Block, err error) {
		defer raster.Contain(&err)
		rect := l.Cell(cell).Intersect(l.Bounds)
		if l.Read == nil {
			return m.rescaled(ctx, level-1, level, rect)
		}
		if b, err = l.Read(ctx, cell); err == nil && level == m.firstGap && m.Halving != nil {
			if done, total := m.halved.Add(1), int64(l.Cells().Dx()*l.Cells().Dy()); done <= total {
				m.Halving(done, total)
			}
		}
		return b, err
	})
}

// rescaled makes a part of one level from another.
func (m *Mosaic) rescaled(ctx context.Context, from, to int, rect image.Rectangle) (*Block, error) {
	edge := func(axis int) func(float64) float64 {
		return func(at float64) float64 { return at * m.Levels[to].Scale[axis] / m.Levels[from].Scale[axis] }
	}
	return m.resample(ctx, from, rect, tapsOf(rect.Min.X, rect.Max.X, edge(0)), tapsOf(rect.Min.Y, rect.Max.Y, edge(1)))
}

// gather returns the pixels of a level that stand for a rectangle, or nil if there are none. Those are the nearest
// ones within its bounds, except that a whole turn goes on round.
func (m *Mosaic) gather(ctx context.Context, level int, rect image.Rectangle) (*Block, error) {
	l, inside := m.Levels[level], rect
	inside.Min, inside.Max = nearest(rect.Min, l.Bounds), nearest(rect.Max.Sub(image.Pt(1, 1)), l.Bounds).Add(image.Pt(1, 1))
	if m.layout.wraps {
		inside.Min.X, inside.Max.X = rect.Min.X, rect.Max.X
	}
	type piece struct{ cell, shift image.Point }
	var pieces []piece
	for turn := -2; turn <= 2; turn++ {
		shift := image.Pt(turn*l.Bounds.Dx(), 0)
		if part := inside.Sub(shift).Intersect(l.Bounds); !part.Empty() {
			touched := cells(part, l.BlockSize)
			for i := range touched.Dx() * touched.Dy() {
				pieces = append(pieces, piece{touched.Min.Add(image.Pt(i%touched.Dx(), i/touched.Dx())), shift})
			}
		}
	}
	patch := sync.OnceValue(func() *Block { return emptyBlock(m.Format, inside) })
	var only *Block
	missing := make([]image.Rectangle, len(pieces))
	err := m.each(ctx, len(pieces), func(ctx context.Context, i int) error {
		b, err := m.block(ctx, level, pieces[i].cell)
		switch {
		case b == nil:
			missing[i] = l.Cell(pieces[i].cell).Intersect(l.Bounds).Add(pieces[i].shift).Intersect(inside)
		case len(pieces) == 1:
			only = b.movedBy(pieces[0].shift).part(inside)
		default:
			patch().paste(b.part(b.rect.Intersect(l.Bounds)).movedBy(pieces[i].shift))
		}
		return err
	})
	if err != nil || only != nil {
		return only, err
	}
	parent, err := m.parentOf(ctx, level, missing)
	if err != nil || !slices.ContainsFunc(missing, image.Rectangle.Empty) {
		return parent, err
	}
	for i := 0; parent != nil && i < len(missing); i++ {
		if !missing[i].Empty() {
			patch().paste(parent.part(missing[i]))
		}
	}
	return patch(), nil
}

// parentOf enlarges the next level over the parts that one lacks, or returns nil. It takes them all at once and no more, or
// the work would multiply with every level that is missing.
func (m *Mosaic) parentOf(ctx context.Context, level int, missing []image.Rectangle) (*Block, error) {
	var all image.Rectangle
	for _, part := range missing {
		all = all.Union(part)
	}
	if all.Empty() || m.Levels[level].Read == nil || level+1 == len(m.Levels) || m.Levels[level+1].Read == nil {
		return nil, nil
	}
	return m.rescaled(ctx, level+1, level, all)
}

func nearest(p image.Point, in image.Rectangle) image.Point {
	return image.Pt(min(max(p.X, in.Min.X), in.Max.X-1), min(max(p.Y, in.Min.Y), in.Max.Y-1))
}

// each shares work with any helpers that are idle. It never waits for one, since the work may call it again.
func (m *Mosaic) each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	drain := func() error {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			if err := work(ctx, i); err != nil {
				next.Store(int64(n))
				return err
			}
		}
		return nil
	}
	for range min(n-1, cap(m.helpers)) {
		select {
		case m.helpers <- struct{}{}:
			group.Go(func() error {
				defer func() { <-m.helpers }()
				return drain()
			})
		default:
		}
	}
	err := drain()
	return cmp.Or(err, group.Wait())
}
