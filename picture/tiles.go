package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/terrella/terrella/picture/internal/decode"
	"github.com/terrella/terrella/picture/internal/geo"
	"github.com/terrella/terrella/picture/internal/mosaic"
	"github.com/terrella/terrella/picture/internal/pmtiles"
	"github.com/terrella/terrella/picture/internal/raster"
	"github.com/terrella/terrella/scene"
)

// Tiles are square pictures in Web Mercator, numbered as on the web: zoom z has 2^z of them each way, with x counted
// from 180° west and y from the north. For a program's own map in longitude and latitude, see scene.Windowed.
type Tiles interface {
	// Tiling is called once.
	Tiling() Tiling

	// Tile returns nil for a tile that is missing, and its parent then shows. An error ends the frame. Several are
	// read at once, from different goroutines. The picture must not change afterwards.
	Tile(ctx context.Context, z, x, y int) (image.Image, error)
}

// A Tiling says which tiles there may be.
type Tiling struct {
	Side             int          // of a tile, in pixels; 0 is 256
	MinZoom, MaxZoom int          // lower zooms are made from MinZoom
	Extent           scene.Extent // zero is the whole world
	Opaque           bool         // no pixel is transparent, and MinZoom lacks no tile
}

// NewTileMap reads a program's own tiles.
func NewTileMap(tiles Tiles, options MapOptions) (*Map, error) {
	s := source{name: "tiles", isRemote: true} // for all that is known
	if err := s.layTiles(tiles.Tiling(), options, tiles.Tile); err != nil {
		return nil, decode.Named(s.name, err)
	}
	return newMap(s, options), nil
}

const (
	largestTile     = 4096    // pixels a side
	mostLowestTiles = 1 << 18 // the whole world at zoom 9
)

func (s *source) layTiles(t Tiling, options MapOptions, tile func(ctx context.Context, z, x, y int) (image.Image, error)) error {
	if t.Side = cmp.Or(t.Side, 256); t.Side < 1 || t.Side > largestTile {
		return fmt.Errorf("its tiles are %d pixels wide, and the limit is %d", t.Side, largestTile)
	}
	if t.MaxZoom = min(t.MaxZoom, int(math.Log2(scene.MaxWindowedSide/float64(t.Side)))); t.MinZoom < 0 || t.MinZoom > t.MaxZoom {
		return fmt.Errorf("its zooms, from %d to %d, are not ones that can be drawn", t.MinZoom, t.MaxZoom)
	}
	if options.Bounds != nil {
		t.Extent, t.Opaque = *options.Bounds, t.Opaque && t.Extent == scene.Extent{}
	}
	world := t.Side << t.MaxZoom
	bounds := mercatorPixels(t.Extent, world)
	if bounds.Empty() {
		return errors.New("its bounds hold no part of the world")
	}
	metres := func(pixel int) float64 { return geo.MercatorEdge * (2*float64(pixel)/float64(world) - 1) }
	s.place = geo.Place{
		Projection: geo.WebMercator{},
		Left:       metres(bounds.Min.X), Right: metres(bounds.Max.X), Top: -metres(bounds.Min.Y), Bottom: -metres(bounds.Max.Y),
	}
	for scale := 1; scale <= 1<<(t.MaxZoom-t.MinZoom); scale *= 2 {
		s.levels = append(s.levels, mosaic.Level{
			Bounds:    image.Rectangle{bounds.Min.Div(scale), bounds.Max.Add(image.Pt(scale-1, scale-1)).Div(scale)},
			BlockSize: image.Pt(t.Side, t.Side), Scale: [2]float64{float64(scale), float64(scale)},
		})
	}
	if lowest := s.levels[len(s.levels)-1].Cells().Size(); lowest.X*lowest.Y > mostLowestTiles {
		return fmt.Errorf("a view from afar would read %dx%d tiles, since its lowest zoom is %d; add lower zooms, or give narrower bounds", lowest.X, lowest.Y, t.MinZoom)
	}
	s.isTiles, s.translucent = true, !t.Opaque
	s.picture = func(ctx context.Context, level int, cell image.Point) (image.Image, error) {
		z := t.MaxZoom - level
		x := cell.X % (1 << z) // bounds may cross 180°
		img, err := tile(ctx, z, x, cell.Y)
		if err != nil {
			return nil, fmt.Errorf("tile %d/%d/%d: %w", z, x, cell.Y, err)
		} else if img == nil || img.Bounds().Size() == image.Pt(t.Side, t.Side) {
			return img, nil
		}
		// Some sets have a single pixel for a plain tile. Blending would spoil packed heights.
		fitted := image.NewNRGBA(image.Rect(0, 0, t.Side, t.Side))
		draw.NearestNeighbor.Scale(fitted, fitted.Rect, img, img.Bounds(), draw.Src, nil)
		return fitted, nil
	}
	return nil
}

// mercatorPixels returns those that an extent covers, in a world of that many each way. Past 180° they run on.
func mercatorPixels(e scene.Extent, world int) image.Rectangle {
	const edge, rounding = 85, 0.05 // degrees, and pixels
	if e == (scene.Extent{}) {
		return image.Rect(0, 0, world, world)
	}
	p := placeOf(&e)
	column := func(lon float64) float64 { return (lon/360 + 0.5 - math.Floor(p.Left/360+0.5)) * float64(world) }
	row := func(lat float64) float64 {
		if math.Abs(lat) >= edge {
			return float64(world) * (1 - math.Copysign(1, lat)) / 2
		}
		_, y := geo.WebMercator{}.Project(0, lat)
		return float64(world) * (1 - y/geo.MercatorEdge) / 2
	}
	r := image.Rectangle{
		image.Pt(int(column(p.Left)+rounding), int(row(p.Top)+rounding)),
		image.Pt(int(math.Ceil(column(p.Right)-rounding)), int(math.Ceil(row(p.Bottom)-rounding))),
	}
	if p.Right-p.Left > 359.9 {
		r.Min.X, r.Max.X = 0, world
	}
	return r
}

// tilingLike takes the size of a set's tiles from one of them. A JPEG has no alpha, so a set with one at zoom 0 has
// something to show everywhere.
func tilingLike(sample []byte, minZoom int) (Tiling, error) {
	img, err := decode.Tile(sample)
	if err != nil {
		return Tiling{}, fmt.Errorf("its first tile: %w", err)
	}
	size := img.Bounds().Size()
	if size.X != size.Y {
		return Tiling{}, fmt.Errorf("its tiles are %dx%d pixels, and not square", size.X, size.Y)
	}
	const jpegStart = "\xff\xd8"
	return Tiling{Side: size.X, MinZoom: minZoom, Opaque: minZoom == 0 && string(sample[:2]) == jpegStart && raster.IsOpaque(img)}, nil
}

// decodingTiles takes a function that returns nil for a missing tile. An empty file is a broken one.
func decodingTiles(read func(ctx context.Context, z, x, y int) ([]byte, error)) func(context.Context, int, int, int) (image.Image, error) {
	return func(ctx context.Context, z, x, y int) (image.Image, error) {
		data, err := read(ctx, z, x, y)
		if data == nil || err != nil {
			return nil, err
		}
		return decode.Tile(data)
	}
}

func (s *source) openArchive(ctx context.Context, in input, options MapOptions) error {
	var archive *pmtiles.Archive
	var sample []byte
	if err := decode.Attempt("PMTiles", in.reader(ctx), func() (err error) {
		if archive, err = pmtiles.Open(in.reader(ctx)); err == nil {
			sample, err = archive.First(ctx, in.reader(ctx))
		}
		return err
	}); err != nil {
		return err
	}
	t, err := tilingLike(sample, int(archive.MinZoom))
	if err != nil {
		return err
	}
	const unit = 1e7
	t.MaxZoom = int(archive.MaxZoom)
	t.Extent = scene.Extent{
		West: float64(archive.West) / unit, South: float64(archive.South) / unit, East: float64(archive.East) / unit, North: float64(archive.North) / unit,
	}
	return s.layTiles(t, options, decodingTiles(func(ctx context.Context, z, x, y int) (data []byte, err error) {
		err = decode.Attempt("PMTiles", in.reader(ctx), func() (err error) {
			data, err = archive.Tile(ctx, in.reader(ctx), z, x, y)
			return err
		})
		return data, err
	}))
}
