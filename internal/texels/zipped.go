package texels

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

// EmbeddedTiles is an opaque map of the whole body, so many columns wide and half as high. It is a zip file, in the order of its
// names, with a picture for each tile of each level. That is called by its TileName, and is a .pnm, a .pnm.zst or else a .jpg.
// A tile of one colour may be one pixel. A palette, if there is one, gives the tiles' greys their colours.
func EmbeddedTiles(archive string, columns int, palette color.Palette) *Source {
	zipped := zippedTiles{
		sync.OnceValue(func() []*zip.File { return must(zip.NewReader(strings.NewReader(archive), int64(len(archive)))).File }), palette,
	}
	s := Streamed(zipped, image.Pt(columns, columns/2), Whole, true)
	s.Files = func() []File { return zipped.level(s.overviewLevel()) }
	return s
}

// TileName has no extension.
func TileName(level int, tile image.Point) string {
	return fmt.Sprintf("%d-%d-%d", level, tile.X, tile.Y)
}

// zippedTiles is a Reader of whole tiles, which is all that a stream asks for.
type zippedTiles struct {
	files   func() []*zip.File
	palette color.Palette
}

// find returns nil for a file that is not there.
func (z zippedTiles) find(name string) *zip.File {
	files := z.files()
	if i, found := slices.BinarySearchFunc(files, name, func(f *zip.File, name string) int { return strings.Compare(f.Name, name) }); found {
		return files[i]
	}
	return nil
}

func (z zippedTiles) level(index int, size image.Point) []File {
	level := Level{Width: size.X, Height: size.Y}
	all := make([]File, level.Tiles().X*level.Tiles().Y)
	inBands(TileSide*TileSide, len(all), func(start, end int) {
		for i := start; i < end; i++ {
			tile := image.Pt(i%level.Tiles().X, i/level.Tiles().X)
			all[i] = File{level.TileBounds(tile), z.forBrowsers(index, tile), z.palette}
		}
	})
	return all
}

// forBrowsers returns a tile's own JPEG. Failing that it makes a PNG, or a JPEG of one that is as busy as clouds are.
func (z zippedTiles) forBrowsers(level int, tile image.Point) []byte {
	if file := z.find(TileName(level, tile) + ".jpg"); file != nil {
		return contentOf(file)
	}
	const largestPNG, quality = 20 << 10, 90
	var file bytes.Buffer // which cannot fail
	picture := z.decode(level, tile)
	if _ = png.Encode(&file, picture); file.Len() > largestPNG {
		file.Reset()
		_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality})
	}
	return file.Bytes()
}

var unpacker = sync.OnceValue(func() *zstd.Decoder { return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))) })

func (z zippedTiles) decode(level int, tile image.Point) image.Image {
	name := TileName(level, tile)
	if file := z.find(name + ".pnm"); file != nil {
		return netpbm(contentOf(file))
	}
	file := z.find(name + ".pnm.zst")
	if file == nil {
		return must(jpeg.Decode(must(z.find(name + ".jpg").OpenRaw())))
	}
	packed := contentOf(file)
	var header zstd.Header
	_ = header.Decode(packed) // any fault comes again below
	return netpbm(must(unpacker().DecodeAll(packed, allocate[byte](int(header.FrameContentSize))[:0])))
}

func contentOf(file *zip.File) []byte {
	content, r := allocate[byte](int(file.UncompressedSize64)), must(file.Open())
	defer r.Close()
	must(io.ReadFull(r, content))
	return content
}

// netpbm shares the pixels of a PGM whose header is one line. A PPM may follow, as its palette.
func netpbm(file []byte) image.Image {
	var size image.Point
	var white int
	header, pix, _ := bytes.Cut(file, []byte{'\n'})
	must(fmt.Sscanf(string(header), "P5 %d %d %d", &size.X, &size.Y, &white))
	if white > 0xff {
		return &image.Gray16{Pix: pix, Stride: 2 * size.X, Rect: image.Rectangle{Max: size}}
	}
	_, colours, hasPalette := bytes.Cut(pix[size.X*size.Y:], []byte{'\n'})
	if pix = pix[:size.X*size.Y]; !hasPalette {
		return &image.Gray{Pix: pix, Stride: size.X, Rect: image.Rectangle{Max: size}}
	}
	palette := make(color.Palette, 0, len(colours)/3)
	for c := range slices.Chunk(colours, 3) {
		palette = append(palette, color.RGBA{c[0], c[1], c[2], 0xff})
	}
	return &image.Paletted{Pix: pix, Stride: size.X, Rect: image.Rectangle{Max: size}, Palette: palette}
}

func (z zippedTiles) ReadPicture(_ context.Context, level int, window image.Rectangle) (image.Image, error) {
	picture := z.decode(level, window.Min.Div(TileSide))
	if grey, ok := picture.(*image.Gray); ok && z.palette != nil {
		picture = &image.Paletted{Pix: grey.Pix, Stride: grey.Stride, Rect: grey.Rect, Palette: z.palette}
	}
	if picture.Bounds().Size() != window.Size() {
		return plain{picture, window}, nil
	}
	return picture, nil
}

func (z zippedTiles) ReadHeights(ctx context.Context, level int, window image.Rectangle) ([]float32, error) {
	picture, heights := must(z.ReadPicture(ctx, level, window)), allocate[float32](area(window))
	if deep, ok := picture.(*image.Gray16); ok {
		for i := range heights {
			heights[i] = float32(binary.BigEndian.Uint16(deep.Pix[2*i:2*i+2])) * (1.0 / 0xffff)
		}
		return heights, nil
	}
	read := newRowReader(picture)
	for y := range window.Dy() {
		for x, c := range read(y) {
			heights[y*window.Dx()+x] = luma(c)
		}
	}
	return heights, nil
}

// plain is one pixel, spread over a window.
type plain struct {
	image.Image
	window image.Rectangle
}

func (p plain) Bounds() image.Rectangle { return p.window }
func (p plain) At(int, int) color.Color { return p.Image.At(0, 0) }
