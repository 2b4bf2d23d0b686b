package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"regexp"
	"strconv"

	"github.com/terrella/terrella/internal/folder"
	"github.com/terrella/terrella/internal/gdal"
	"github.com/terrella/terrella/picture/internal/decode"
	"github.com/terrella/terrella/picture/internal/geo"
	"github.com/terrella/terrella/picture/internal/mosaic"
	"github.com/terrella/terrella/picture/internal/pmtiles"
	"github.com/terrella/terrella/picture/internal/raster"
	"github.com/terrella/terrella/picture/internal/tiff"
	"github.com/terrella/terrella/scene"
)

// A TIFF in longitude and latitude is read whole up to these sizes, in pixels. That takes little time, and gives
// truer coarse levels than the overviews that GDAL makes by default.
var (
	wholeWithOverviews = 4096 * 4096
	wholeWithout       = 8192 * 4096
)

const (
	halvingAdvice  = "reading it at full size, since it lacks overviews; gdaladdo -r average FILE adds them"
	lowZoomAdvice  = "reading all of its lowest zoom; a set that goes down to zoom 0 is quicker"
	packedAdvice   = "reading it at full size, since overviews cannot hold packed heights; a one-band COG of metres is quicker"
	scanningAdvice = "reading all of it for its least and greatest values; gdalinfo -stats FILE saves them"
)

func (r Reader) openFile(ctx context.Context, s *source, name string, options MapOptions) error {
	in, err := r.openInput(ctx, name)
	if errors.Is(err, ErrWhole) && options.Encoding != 0 {
		return r.openWhole(ctx, s, name, options)
	} else if err != nil {
		return err
	}
	s.files, s.isRemote = []io.Closer{in}, in.isRemote
	head, _ := io.ReadAll(io.LimitReader(in.reader(ctx), 8)) // a failure comes again when it is read whole
	switch format := gdal.FormatOf(r.Files, name); {
	case format == gdal.MBTiles && options.Bounds != nil:
		return r.openPartOfMBTiles(ctx, s, name, options)
	case format == gdal.MBTiles || format == gdal.GeoPackage || format == gdal.JPEG2000:
		return r.openConverted(ctx, s, name, format, options)
	case pmtiles.Match(head):
		return s.openArchive(ctx, in, options)
	case tiff.Match(head):
		return r.openTIFF(ctx, s, in, name, options)
	}
	if place, _ := geo.Locate(r.beside(in), s.name, geo.Reference{}, image.Pt(1, 1)); options.Encoding != 0 || options.Bounds == nil && place != nil && place.Projection != nil {
		return r.openWhole(ctx, s, name, options)
	} else if options.Bounds == nil && place != nil && place.Unknown != nil {
		return r.reprojected(ctx, s, in, name, options, ErrWhole)
	}
	return ErrWhole
}

// beside is where a file's sidecars are. A server is asked for nothing but what the user named.
func (r Reader) beside(in input) fs.FS {
	if in.isRemote || in.isConverted {
		return decode.NoFiles
	}
	return r.Files
}

func placeOf(e *scene.Extent) geo.Place {
	if e == nil {
		return geo.Place{Left: -180, Top: 90, Right: 180, Bottom: -90}
	} else if e.East < e.West {
		return geo.Place{Left: e.West, Top: e.North, Right: e.East + 360, Bottom: e.South}
	}
	return geo.Place{Left: e.West, Top: e.North, Right: e.East, Bottom: e.South}
}

// openWhole is for a picture that must be resampled or unpacked, and whose format has no tiles.
func (r Reader) openWhole(ctx context.Context, s *source, name string, options MapOptions) error {
	file, err := r.open(ctx, name)
	if err != nil {
		return errors.Unwrap(err) // which has the name
	}
	defer file.Close()
	img, err := file.Frame(0)
	if err != nil {
		return errors.Unwrap(err)
	}
	s.place = placeOf(options.Bounds)
	placed, isPlaced := img.(scene.Placed)
	if isPlaced {
		img = placed.Image
	}
	switch lost, isLost := img.(interface{ Unplaced() error }); {
	case options.Bounds != nil:
	case isPlaced:
		s.place, s.isPlaced = placeOf(&placed.Extent), true
	case file.Projected() != nil:
		s.place, s.isPlaced = *file.Projected(), true
	case isLost && lost.Unplaced() != nil:
		return fmt.Errorf("cannot be laid on a body, as %w", lost.Unplaced())
	}
	s.levels = []mosaic.Level{{Bounds: img.Bounds(), BlockSize: img.Bounds().Size(), Scale: [2]float64{1, 1}}}
	s.halving = nil // it has all been read
	s.deep, s.translucent = raster.IsDeep(decode.Stored(img)), !raster.IsOpaque(img)
	s.picture = func(context.Context, int, image.Point) (image.Image, error) { return img, nil }
	return nil
}

func (r Reader) openTIFF(ctx context.Context, s *source, in input, name string, options MapOptions) error {
	file := in.reader(ctx)
	var overviews *io.SectionReader
	if !in.isRemote && !in.isConverted {
		if more, err := r.openInput(ctx, name+".ovr"); err == nil {
			s.files, overviews = append(s.files, more), more.reader(ctx)
		}
	}
	var pyramid *tiff.Pyramid
	if err := decode.Attempt("TIFF", file, func() (err error) {
		pyramid, err = tiff.OpenPyramid(file, overviews)
		return err
	}); err != nil {
		return err
	}
	finest := pyramid.Levels[0]
	var place *geo.Place
	var err error
	if s.place = placeOf(options.Bounds); options.Bounds == nil {
		if place, err = geo.Locate(r.beside(in), s.name, pyramid.Reference, finest.Size); place != nil {
			s.place, s.isPlaced = *place, true
		}
	}

	pixels, cellPixels := finest.Size.X*finest.Size.Y, finest.CellSize.X*finest.CellSize.Y
	isSmall := pixels <= wholeWithout && len(pyramid.Levels) == 1 || pixels <= wholeWithOverviews && !in.isRemote
	isAwkward := cellPixels > raster.Large || place == nil && pyramid.Orientation > 1
	switch fits := raster.CheckSize(int64(finest.Size.X), int64(finest.Size.Y), file.Size(), raster.AnyDensity) == nil; {
	case (err != nil || s.place.Unknown != nil && s.place.Projection == nil) && fits:
		return r.reprojected(ctx, s, in, name, options, ErrWhole) // which still serves as a relief, and has the fullest advice
	case err != nil:
		return fmt.Errorf("a file beside it cannot be read: %w", err)
	case s.place.Unknown != nil && s.place.Projection == nil:
		return r.reprojected(ctx, s, in, name, options,
			fmt.Errorf("cannot be laid on a body, as %w; reproject it: gdalwarp -t_srs EPSG:4326 -of COG in.tif out.tif", s.place.Unknown))
	case options.Encoding != 0 && (pyramid.Grey || pyramid.Elevation):
		return errors.New("has one band, so its heights are not packed into colours; drop the height encoding")
	case options.Encoding == 0 && s.place.Projection == nil && (isSmall && fits || isAwkward) && !in.isConverted:
		return ErrWhole
	case cellPixels > raster.MaxPixels:
		return raster.CheckSize(int64(finest.CellSize.X), int64(finest.CellSize.Y), file.Size(), raster.AnyDensity)
	}

	if s.halving = nil; !in.isConverted { // advice about a copy of ours would be of no use
		s.halving = r.progress(name, halvingAdvice)
	}
	if options.Encoding != 0 { // overviews round the channels one by one, which makes nonsense of what they hold
		pyramid.Levels, s.halving = pyramid.Levels[:1], r.progress(name, packedAdvice)
	}
	if pixels > wholeWithout {
		s.scanning, s.statedSpan = r.progress(name, scanningAdvice), statistics(pyramid.Metadata)
		if aux, err := folder.Open(r.beside(in), s.name+".aux.xml"); err == nil {
			text, _ := io.ReadAll(io.LimitReader(aux, 1<<20))
			s.files, s.statedSpan = append(s.files, aux), cmp.Or(statistics(text), s.statedSpan)
		}
	}
	s.readPyramid(pyramid, in, options)
	return nil
}

func (s *source) readPyramid(y *tiff.Pyramid, in input, options MapOptions) {
	full := y.Levels[0].Size
	for _, l := range y.Levels {
		s.levels = append(s.levels, mosaic.Level{
			Bounds: image.Rectangle{Max: l.Size}, BlockSize: l.CellSize,
			Scale: [2]float64{float64(full.X) / float64(l.Size.X), float64(full.Y) / float64(l.Size.Y)},
		})
	}
	s.deep, s.translucent, s.mayHaveVoids, s.hasPalette = y.Deep, y.Translucent, y.MayHaveVoids, y.Indexed
	during := func(ctx context.Context) tiff.Fetcher {
		return func(opened *io.SectionReader) *io.SectionReader {
			if in.isRemote {
				return in.reader(ctx)
			}
			return opened
		}
	}
	pixelsOf := func(level int, cell image.Point) image.Rectangle {
		return s.levels[level].Cell(cell).Intersect(s.levels[level].Bounds)
	}
	if y.OneBand && options.Encoding == 0 {
		s.scale, s.offset = y.Scale, y.Offset
		s.band = func(ctx context.Context, level int, cell image.Point) (n *raster.Numbers, err error) {
			err = decode.Attempt("TIFF", in.reader(ctx), func() (err error) {
				n, err = y.Levels[level].Numbers(during(ctx), pixelsOf(level, cell))
				return err
			})
			return n, err
		}
	}
	if y.Elevation {
		return
	}
	converter := y.Space.For(map[bool]int{true: 1, false: 3}[y.Grey])
	s.picture = func(ctx context.Context, level int, cell image.Point) (img image.Image, err error) {
		err = decode.Attempt("TIFF", in.reader(ctx), func() error {
			stored, voids, err := y.Levels[level].Colours(during(ctx), pixelsOf(level, cell))
			if err == nil {
				img = decode.Part(stored, converter, voids)
			}
			return err
		})
		return img, err
	}
}

var statistic = regexp.MustCompile(`"STATISTICS_(\w+)"[^>]*>\s*([^<\s]+)`)

// statistics finds a band's least and greatest values in GDAL's metadata, unless they come from a sample of it.
func statistics(metadata []byte) *[2]float64 {
	found := map[string]string{"SKIPFACTORX": "1", "SKIPFACTORY": "1"}
	for _, match := range statistic.FindAllSubmatch(metadata, -1) {
		found[string(match[1])] = string(match[2])
	}
	low, lowErr := strconv.ParseFloat(found["MINIMUM"], 32)
	high, highErr := strconv.ParseFloat(found["MAXIMUM"], 32)
	isExact := found["APPROXIMATE"] != "YES" && found["SKIPFACTORX"] == "1" && found["SKIPFACTORY"] == "1"
	if lowErr != nil || highErr != nil || !isExact || !(-raster.LargestNumber < low && low <= high && high < raster.LargestNumber) {
		return nil
	}
	return &[2]float64{low, high}
}
