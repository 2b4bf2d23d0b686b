package picture

import (
	"context"
	"errors"
	"image"
	"image/draw"
	"io"
	"math"
	"math/bits"

	"github.com/terrella/terrella/internal/gdal"
	"github.com/terrella/terrella/picture/internal/geo"
	"github.com/terrella/terrella/picture/internal/tiff"
	"github.com/terrella/terrella/scene"
)

// HasManyBands reports whether a file is a TIFF with several bands of numbers, which are not the colours of one picture.
func (r Reader) HasManyBands(name string) bool {
	if gdal.FormatOf(r.Files, name) != gdal.TIFF {
		return false
	}
	in, err := r.openInput(context.Background(), name)
	if err != nil {
		return false
	}
	defer in.Close()
	return tiff.HasManyBands(in.reader(context.Background()))
}

// openConverted reads the GeoTIFF that GDAL makes of a file.
func (r Reader) openConverted(ctx context.Context, s *source, name string, format gdal.Format, options MapOptions) error {
	file, err := gdal.Open(r.Files, name, format)
	if err != nil {
		return err
	}
	defer file.Close()
	converted, err := file.GeoTIFF(ctx)
	if err != nil {
		return err
	}
	s.files = append(s.files, converted)
	size, err := converted.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	reader := func(context.Context) *io.SectionReader { return io.NewSectionReader(converted, 0, size) }
	return r.openTIFF(ctx, s, input{Closer: converted, reader: reader, isConverted: true}, name, options)
}

// openPartOfMBTiles cuts GDAL's copy of the highest zoom into tiles again, so that bounds limit it as they do any other set.
func (r Reader) openPartOfMBTiles(ctx context.Context, s *source, name string, options MapOptions) error {
	copied := source{name: s.name}
	err := r.openConverted(ctx, &copied, name, gdal.MBTiles, MapOptions{})
	if s.files, s.halving = append(s.files, copied.files...), nil; err != nil {
		return err
	}
	whole, p := copied.levels[0], copied.place
	pixels := func(metres float64) int {
		return int(math.Round(metres * float64(whole.Bounds.Dx()) / (p.Right - p.Left)))
	}
	world, corner := pixels(2*geo.MercatorEdge), image.Pt(pixels(geo.MercatorEdge+p.Left), pixels(geo.MercatorEdge-p.Top))
	zoom := bits.Len(uint(world / 512)) // which leaves a tile under 512 pixels wide
	side := world >> zoom
	return s.layTiles(Tiling{Side: side, MinZoom: zoom, MaxZoom: zoom}, options, func(ctx context.Context, _, x, y int) (image.Image, error) {
		square, at, part := image.Rect(0, 0, side, side), image.Pt(x, y).Mul(side).Sub(corner), whole
		if part.Bounds = whole.Bounds.Intersect(square.Add(at)); part.Bounds.Empty() {
			return nil, nil
		}
		tile, cells := image.NewNRGBA(square), part.Cells()
		for i := range cells.Dx() * cells.Dy() {
			cell := cells.Min.Add(image.Pt(i%cells.Dx(), i/cells.Dx()))
			img, err := copied.picture(ctx, 0, cell)
			if err != nil {
				return nil, err
			}
			draw.Draw(tile, whole.Cell(cell).Sub(at), img, img.Bounds().Min, draw.Src)
		}
		return tile, nil
	})
}

// reprojected is openConverted for a picture in a coordinate system that we do not know. Where GDAL does not know it either, the
// answer is otherwise.
func (r Reader) reprojected(ctx context.Context, s *source, in input, name string, options MapOptions, otherwise error) error {
	format := gdal.FormatOf(r.Files, name)
	if in.isConverted || format == 0 {
		return otherwise
	}
	if err := r.openConverted(ctx, s, name, format, options); err == nil || errors.Is(err, scene.ErrUnavailable) || ctx.Err() != nil {
		return err
	}
	return otherwise
}
