package texels

import (
	"context"
	"image"
	"image/color"
	"image/draw"
)

// InMemory returns a streamed map at its full size, for the uses that have no windows. Any other it returns as it is.
func (s *Source) InMemory(r *Reading) (*Source, error) {
	if !s.IsStreamed() {
		return s, nil
	}
	s.wholeMu.Lock()
	defer s.wholeMu.Unlock()
	if s.whole == nil {
		picture, err := s.readLevel(r.context(), 0)
		if err != nil {
			return nil, err
		}
		s.whole = NewSource(picture, s.extent)
	}
	return s.whole, nil
}

// overviewSide is the most columns and rows of an overview.
const overviewSide = 4096

// Overview returns a streamed map at a size that is quick to read whole. Any other it returns as it is.
func (s *Source) Overview() *Source {
	if !s.IsStreamed() {
		return s
	}
	return s.overview()
}

// ReadOverview is Overview for a caller who can be told that it could not be read.
func (s *Source) ReadOverview(ctx context.Context) (*Source, error) {
	if !s.IsStreamed() {
		return s, nil
	}
	level, _ := s.overviewLevel()
	picture, err := s.readLevel(ctx, level)
	overview := NewSource(picture, s.extent)
	overview.Fade = s.Fade
	return overview, err
}

func (s *Source) overviewLevel() (level int, size image.Point) {
	for size = s.size; max(size.X, size.Y) > overviewSide; level++ {
		size = halved(size)
	}
	return level, size
}

// newOverview has nobody to tell of an error, so it is clear where it cannot be read.
func (s *Source) newOverview() *Source {
	level, size := s.overviewLevel()
	overview := Deferred(size, func() image.Image {
		picture, _ := s.readLevel(context.Background(), level)
		return picture
	})
	overview.extent, overview.opaque = s.extent, s.opaque
	return overview
}

// readLevel puts a level together, at 8 bits unless it is 16-bit grey.
func (s *Source) readLevel(ctx context.Context, index int) (image.Image, error) {
	level := Level{Width: (s.size.X-1)>>index + 1, Height: (s.size.Y-1)>>index + 1}
	bounds, tiles := image.Rect(0, 0, level.Width, level.Height), level.Tiles()
	first, err := s.readPicture(ctx, index, level.TileBounds(image.Point{}))
	if err != nil {
		return image.NewAlpha(bounds), err
	}
	var whole draw.Image
	switch model := first.ColorModel(); {
	case s.Opaque() && model == color.Gray16Model:
		whole = image.NewGray16(bounds)
	case s.Opaque(): // into which a JPEG is drawn far sooner
		whole = image.NewRGBA(bounds)
	default:
		whole = image.NewNRGBA(bounds)
	}
	return whole, inParallel(ctx, tiles.X*tiles.Y, func(ctx context.Context, i int) error {
		window := level.TileBounds(image.Pt(i%tiles.X, i/tiles.X))
		picture, err := s.readPicture(ctx, index, window)
		if p, ok := picture.(plain); ok {
			picture = image.NewUniform(p.At(0, 0))
		}
		if err == nil {
			paste(whole, window, picture)
		}
		return err
	})
}

// paste has a short way for a palette, whose colour image/draw works out again at every pixel.
func paste(whole draw.Image, window image.Rectangle, picture image.Image) {
	to, isRGBA := whole.(*image.RGBA)
	from, isPaletted := picture.(*image.Paletted)
	if !isRGBA || !isPaletted {
		draw.Draw(whole, window, picture, picture.Bounds().Min, draw.Src)
		return
	}
	colours := image.NewRGBA(image.Rect(0, 0, len(everyByte), 1))
	draw.Draw(colours, colours.Rect, entriesOf(from.Palette), image.Point{}, draw.Src)
	for y := range window.Dy() {
		row := to.Pix[to.PixOffset(window.Min.X, window.Min.Y+y):]
		for x, index := range from.Pix[y*from.Stride:][:window.Dx()] {
			*(*[4]uint8)(row[4*x:]) = [4]uint8(colours.Pix[4*int(index):])
		}
	}
}

// lazyPicture reads nothing until a pixel is asked for.
type lazyPicture struct{ of *Source }

func (p lazyPicture) Bounds() image.Rectangle { return image.Rectangle{Max: p.of.size} }
func (p lazyPicture) Opaque() bool            { return p.of.Opaque() }
func (p lazyPicture) ColorModel() color.Model { return p.of.Picture().ColorModel() }
func (p lazyPicture) At(x, y int) color.Color { return p.of.Picture().At(x, y) }
