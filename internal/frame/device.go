package frame

import (
	"image"
	"math"

	"github.com/terrella/terrella/internal/texels"
)

// On a device, the tiles of all windowed layers lie in the pages of one array texture, and a table finds them.
const (
	pagesAcross   = 4
	PagesPerLayer = pagesAcross * pagesAcross
	PagesSide     = pagesAcross * texels.TileSide // which OpenGL 3.3 promises
	TableWidth    = 256                           // as in tableAt in texels.glsl
)

// DescribeTextures sets all of u but its Tiling.
func (f *Frame) DescribeTextures(u *AtlasUniforms) {
	for layer, texture := range f.Textures {
		if texture != nil {
			u.LayerSize[layer] = image.Pt(texture.Levels[0].Width, texture.Levels[0].Height)
			u.LastLevel[layer], u.TexelScale[layer], u.Poles[layer] = len(texture.Levels)-1, texture.Scale, texture.Poles
		}
	}
}

// Tile is one that a frame reads, and the first place where it does.
type Tile struct {
	texels.Tile
	Layer  Layer
	Level  int
	Bounds image.Rectangle
}

// Tiles returns those of all the windowed layers.
func (f *Frame) Tiles() map[texels.TileID]Tile {
	tiles := map[texels.TileID]Tile{}
	for layer, e := range f.Excerpts {
		for level := 0; e != nil && level < len(e.Levels); level++ {
			for bounds, tile := range e.All(level) {
				if tile = tile.Unpacked(); len(tile.Texels) == texels.TileSide*texels.TileSide && tile.Stride == texels.TileSide { // it may stand for tiles of any size
					bounds.Max = bounds.Min.Add(image.Pt(texels.TileSide, texels.TileSide))
				}
				if _, listed := tiles[tile.ID]; !listed {
					tiles[tile.ID] = Tile{tile, Layer(layer), level, bounds}
				}
			}
		}
	}
	return tiles
}

// PageCorner is a page's entry in the table.
func PageCorner(page int) [4]int32 {
	i := int32(page)
	return [4]int32{i % pagesAcross * texels.TileSide, i % PagesPerLayer / pagesAcross * texels.TileSide, i / PagesPerLayer, 1}
}

// PageTable appends whole rows of the table that texels.glsl reads, and notes in u where each layer starts. A layer has three
// entries for each level, and then one for each tile of its windows.
func (f *Frame) PageTable(table [][4]int32, pageOf map[texels.TileID]int, u *AtlasUniforms) [][4]int32 {
	for layer, e := range f.Excerpts {
		if e != nil {
			u.Tiling[layer] = image.Pt(len(table), e.OverviewLevel())
			table = appendExcerpt(table, e, pageOf)
		}
	}
	return append(table, make([][4]int32, TableWidth-len(table)%TableWidth)...)
}

func appendExcerpt(table [][4]int32, e *texels.Excerpt, pageOf map[texels.TileID]int) [][4]int32 {
	bits := func(x float64) int32 { return int32(math.Float32bits(float32(x))) }
	entries := len(table) + 3*len(e.Windows)
	for level, w := range e.Windows {
		pivot, rest := e.PivotIn(level)
		table = append(table,
			[4]int32{int32(pivot.X), int32(pivot.Y), bits(rest[0]), bits(rest[1])},
			[4]int32{int32(w.Bounds.Min.X), int32(w.Bounds.Min.Y), int32(w.Bounds.Dx()), int32(w.Bounds.Dy())},
			[4]int32{int32(entries)})
		entries += len(w.Tiles)
	}
	for _, w := range e.Windows {
		for _, tile := range w.Tiles {
			if table = append(table, [4]int32{}); tile.ID != 0 {
				table[len(table)-1] = PageCorner(pageOf[tile.ID])
			}
		}
	}
	return table
}
