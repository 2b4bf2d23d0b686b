package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"

	"github.com/terrella/terrella/internal/texels"
)

type picture interface {
	image.Image
	SubImage(image.Rectangle) image.Image
}

// pyramid is a map that can be halved.
type pyramid[T any] interface {
	halved() T
	columns() int
}

// writeTiles cuts every level into the tiles that texels.EmbeddedTiles reads. One of a single colour is a single pixel.
func writeTiles[T pyramid[T]](folder string, level T, draw func(T) picture) {
	check(os.MkdirAll(folder, 0o777))
	for index := 0; ; index, level = index+1, level.halved() {
		whole := draw(level)
		size := texels.Level{Width: whole.Bounds().Dx(), Height: whole.Bounds().Dy()}
		for i := range size.Tiles().X * size.Tiles().Y {
			at := image.Pt(i%size.Tiles().X, i/size.Tiles().X)
			bounds := size.TileBounds(at)
			if isPlain(whole, bounds) {
				bounds.Max = bounds.Min.Add(image.Pt(1, 1))
			}
			writeTile(filepath.Join(folder, texels.TileName(index, at)), whole.SubImage(bounds), size.Width)
		}
		if level.columns() == 1 {
			return
		}
	}
}

// writeTile leaves a PNG where make.sh is to make a JPEG: for the finest colours, which only close views read, and for the level
// that a web page carries. Both have to be small.
func writeTile(name string, tile image.Image, levelWidth int) {
	if colours, ok := tile.(*image.NRGBA); ok {
		if colours.Rect.Size() != image.Pt(1, 1) && (levelWidth == dayWidth || levelWidth == pageWidth) {
			var file bytes.Buffer
			check((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, tile))
			if check(os.WriteFile(name+".png", file.Bytes(), 0o666)); levelWidth == dayWidth {
				return
			}
		}
		tile = withPalette(colours)
	}
	check(os.WriteFile(name+".pnm", netpbm(tile), 0o666))
}

// netpbm makes a PGM. If its numbers pick from a palette, that follows as a PPM of one row.
func netpbm(tile image.Image) (file []byte) {
	size := tile.Bounds().Size()
	rows := func(pix []byte, stride, depth int) {
		file = fmt.Appendf(file, "P5 %d %d %d\n", size.X, size.Y, 1<<(8*depth)-1)
		for y := range size.Y {
			file = append(file, pix[y*stride:][:depth*size.X]...)
		}
	}
	switch t := tile.(type) {
	case *image.Gray:
		rows(t.Pix, t.Stride, 1)
	case *image.Gray16:
		rows(t.Pix, t.Stride, 2)
	case *image.Paletted:
		rows(t.Pix, t.Stride, 1)
		file = fmt.Appendf(file, "P6 %d 1 255\n", len(t.Palette))
		for _, entry := range t.Palette {
			c := entry.(color.RGBA)
			file = append(file, c.R, c.G, c.B)
		}
	}
	return file
}

func isPlain(picture image.Image, part image.Rectangle) bool {
	first := picture.At(part.Min.X, part.Min.Y)
	for i := range part.Dx() * part.Dy() {
		if picture.At(part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx()) != first {
			return false
		}
	}
	return true
}
