package cpu

import (
	"image"
	"math"
	"slices"

	"github.com/terrella/terrella/internal/frame"
	"github.com/terrella/terrella/internal/texels"
)

// summits is a coarse grid over a globe, of the highest ground within 1, 2, 4… cells. A ray towards the sun can stop once it is
// over that, which changes no pixel and spares most strides over plains and seas.
type summits struct {
	texture // each reach is a level, and all are of one size

	of    *texels.Texture
	level texels.Level
	seen  map[texels.TileID]bool
	peaks []uint32 // of each cell alone
}

const (
	gridColumns, gridRows = 256, 128
	gridCells             = gridColumns * gridRows
	gridReaches           = 5
)

// hasSummits reports whether a frame's heights suit the grid.
func hasSummits(f *frame.Frame) bool {
	return f.Uses[frame.LayerHeight] && f.IsGlobe && !f.Anchored && !f.Placed[frame.LayerHeight]
}

// load takes in any heights that are new. It lacks only those that no ray of the frame passes over.
func (s *summits) load(f *frame.Frame) {
	heights, excerpt := f.Textures[frame.LayerHeight], f.Excerpts[frame.LayerHeight]
	of, level := heights, heights.Levels[f.ShadowLevel]
	if excerpt != nil {
		of = excerpt.Of
	}
	known := len(s.seen)
	if of != s.of || level != s.level {
		*s, known = summits{of: of, level: level, seen: map[texels.TileID]bool{}, peaks: make([]uint32, gridCells)}, 0
	}
	if excerpt == nil {
		s.add(image.Rect(0, 0, level.Width, level.Height), texels.Tile{Texels: heights.Texels[level.Offset:], Stride: level.Stride()})
	} else {
		for bounds, tile := range excerpt.All(0) {
			s.add(bounds, tile)
		}
	}
	if len(s.seen) > known || s.Texels == nil {
		s.spread()
	}
	const margin = 1.001 // for rounding
	s.Scale[0] = float32(margin * heights.Scale * f.HeightScale)
	// A bilinear read takes in texels up to one column and one row away.
	s.Scale[1] = float32(math.Hypot(2*math.Pi/float64(level.Width), math.Pi/float64(level.Height)))
	s.Widths[0], s.Heights[0], s.LastLevel, s.LastQuad = gridColumns, gridRows, gridReaches-1, int32(len(s.Texels)-4)
}

// add counts each texel in the cell that holds its centre.
func (s *summits) add(bounds image.Rectangle, tile texels.Tile) {
	if s.seen[tile.ID] {
		return
	}
	s.seen[tile.ID] = true
	highest := make([]uint32, bounds.Dx())
	rowOf := func(y int) int { return (2*y + 1) * gridRows / (2 * s.level.Height) }
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if raise(highest, tile.Row(y-bounds.Min.Y)); y+1 < bounds.Max.Y && rowOf(y+1) == rowOf(y) {
			continue
		}
		for i, height := range highest {
			peak := &s.peaks[rowOf(y)*gridColumns+(2*(bounds.Min.X+i)+1)*gridColumns/(2*s.level.Width)]
			*peak = max(*peak, height)
		}
		clear(highest)
	}
}

// spread fills the levels from the peaks.
func (s *summits) spread() {
	const cell, lastQuad = math.Pi / gridRows, 3
	s.Texels = make([]uint32, gridReaches*gridCells+lastQuad)
	for level := range gridReaches {
		reach := 1 << level
		for y := range gridRows {
			row := s.Texels[level*gridCells+y*gridColumns:][:gridColumns]
			for near := max(y-reach, 0); near <= min(y+reach, gridRows-1); near++ {
				raise(row, s.peaks[near*gridColumns:])
			}
			columns := gridColumns / 2
			if fromPole := min(y, gridRows-1-y); reach < fromPole {
				columns = int(math.Ceil(math.Asin(math.Sin(float64(reach)*cell)/math.Sin(float64(fromPole)*cell)) / cell))
			}
			spreadRound(row, columns)
		}
	}
}

// spreadRound raises each cell of a parallel to the highest within so many columns.
func spreadRound(row []uint32, columns int) {
	for done := 0; done < columns; {
		step, twice := min(2*done+1, columns-done), slices.Concat(row, row)
		raise(row, twice[step:])
		raise(row, twice[len(row)-step:])
		done += step
	}
}

func raise(row, to []uint32) {
	for i, height := range to[:len(row)] {
		row[i] = max(row[i], height)
	}
}
