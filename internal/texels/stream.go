package texels

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
)

// Reader is a scene.Windowed, where its methods are explained.
type Reader interface {
	ReadPicture(ctx context.Context, level int, window image.Rectangle) (image.Image, error)
	ReadHeights(ctx context.Context, level int, window image.Rectangle) ([]float32, error)
}

// Streamed is a map whose textures are made a tile at a time, as frames need them.
func Streamed(reader Reader, size image.Point, extent Extent, opaque bool) *Source {
	const tallest = 1.5 // nothing says how high it truly goes
	s := &Source{size: size, extent: extent.snapped(size), reader: reader, Tallest: tallest, opaque: func() bool { return opaque }}
	s.overview = sync.OnceValue(s.newOverview)
	s.picture = func() image.Image { return lazyPicture{s.overview()} }
	return s
}

// IsStreamed reports whether the map is read by window.
func (s *Source) IsStreamed() bool { return s != nil && s.reader != nil }

// stream makes the tiles of one texture of a streamed map.
type stream struct {
	*Source
	kind     Kind
	gain     float32  // of slopes: from a value to a texel's
	reads    *Texture // whose tiles hold the windows that this one's are made from
	backlog  backlog
	resident *resident // nil unless the map is built in

	mu         sync.Mutex
	plainTiles map[uint32]Tile
}

// IsStreamed reports whether the texture has no Texels, but only tiles.
func (t *Texture) IsStreamed() bool { return t.stream != nil }

// describe returns a texture of a streamed map, with no texels.
func (s *Source) describe(kind Kind) *Texture {
	if (kind == Alpha || kind == CloudColour) && s.Opaque() {
		return nil
	}
	t := &Texture{Encoding: MaskTexels, Scale: 1.0 / maskMax, stream: &stream{Source: s, kind: kind, plainTiles: map[uint32]Tile{}}}
	for size := s.size; ; size = halved(size) {
		if t.Levels = append(t.Levels, Level{Width: size.X, Height: size.Y}); size == image.Pt(1, 1) {
			break
		}
	}
	switch kind {
	case Colour, OpaqueColour, CloudColour:
		t.Encoding, t.Scale = ColourTexels, colourScale
	case Mask, CloudOpacity:
		t.Narrow = s.IsGrey
	case Heights:
		t.Greatest, t.stream.reads = s.Tallest, s.Texture(Recipe{Kind: plainHeights})
	case GlobeSlopes, WrappedSlopes, FlatSlopes:
		// Twice the cliff from black to white between two texels. Fourth roots leave gentle slopes their precision.
		steepest := 2 * max(float64(s.size.X)/s.extent.Width, float64(s.size.Y)/s.extent.Height)
		t.setSteepest(float32(steepest))
		t.stream.reads = s.Texture(Recipe{Kind: plainHeights})
	case NormalSlopes:
		t.setSteepest(1 / minOut)
	}
	if !s.Opaque() && slices.Contains([]Kind{Colour, OpaqueColour, Alpha, CloudOpacity, CloudColour}, kind) {
		t.stream.reads = s.Texture(Recipe{Kind: plainPicture})
	}
	if s.Files != nil {
		t.stream.resident = newResident(t)
	}
	return t
}

func (t *Texture) setSteepest(slope float32) {
	t.Encoding, t.stream.gain = SlopeTexels, signedPower(slopeMax)/slope
	t.Scale = 1 / float64(t.stream.gain)
}

// made is what the cache keeps: a tile, or a window as it was read, where that serves several tiles.
type made struct {
	Tile
	shared  bool // its texels are not the cache's to free
	picture image.Image
	heights []float32
}

// bytes is the memory that the cache would free. A window counts as if it had 32 bits a pixel.
func (m made) bytes() int {
	switch {
	case m.shared:
		return 0
	case m.picture != nil:
		return 4 * area(m.picture.Bounds())
	}
	return m.Tile.bytes() + 4*len(m.heights)
}

// make reads and encodes one tile.
func (s *stream) make(ctx context.Context, key tileKey) (m made, err error) {
	bounds := key.bounds()
	var fill rowFiller
	switch s.kind {
	case plainHeights:
		m.heights, err = s.readHeights(ctx, key.level, bounds)
		return m, err
	case plainPicture:
		m.picture, err = s.readPicture(ctx, key.level, bounds)
		return m, err
	case Heights:
		fill, err = s.heightsFiller(ctx, key)
	case GlobeSlopes, WrappedSlopes, FlatSlopes:
		fill, err = s.slopesFiller(ctx, key)
	default:
		var picture image.Image
		if picture, err = s.pictureOf(ctx, key); err != nil {
			return m, err
		}
		if p, ok := picture.(plain); ok {
			var texel [1]uint32
			s.pictureFiller(p.Image)(0, texel[:])
			if m.Tile, m.shared = s.plainTile(texel[0]); m.shared {
				return m, nil
			}
		}
		if m.Tile = s.packedTile(picture); m.ID != 0 {
			return m, nil
		}
		fill = s.pictureFiller(picture)
	}
	if err != nil {
		return m, err
	}
	tile := newTile(bounds.Size())
	for y := range bounds.Dy() {
		fill(y, tile.Row(y)[:tile.Stride])
	}
	if slices.Equal(tile.Texels[1:], tile.Texels[:len(tile.Texels)-1]) {
		m.Tile, m.shared = s.plainTile(tile.Texels[0])
	}
	if !m.shared {
		m.Tile = tile
	}
	return m, nil
}

// packedTile keeps a picture's own bytes, if it has one for each pixel and not the same throughout. Otherwise it returns no tile.
func (s *stream) packedTile(picture image.Image) Tile {
	var indices []uint8
	var each image.Image
	switch p := picture.(type) {
	case *image.Gray:
		indices, each = p.Pix, &image.Gray{Pix: everyByte[:], Stride: len(everyByte), Rect: image.Rect(0, 0, len(everyByte), 1)}
	case *image.Paletted:
		indices, each = p.Pix, entriesOf(p.Palette)
	}
	if len(indices) != area(picture.Bounds()) || bytes.Equal(indices[1:], indices[:len(indices)-1]) { // a part would keep the whole alive
		return Tile{}
	}
	table := new([256]uint32)
	s.pictureFiller(each)(0, table[:each.Bounds().Dx()])
	return Tile{Stride: picture.Bounds().Dx(), ID: newIDs(1), packed: &packed{indices: indices, table: table}}
}

// plainTile lets the tiles that have one value throughout share their texels, as at sea or in a mask. It has room for few values.
func (s *stream) plainTile(texel uint32) (_ Tile, ok bool) {
	const most = 8
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.plainTiles[texel]; !ok && len(s.plainTiles) < most {
		s.plainTiles[texel] = Tile{Texels: slices.Repeat([]uint32{texel}, TileSide*TileSide), Stride: TileSide, ID: newIDs(1), isPlain: true}
	}
	tile, ok := s.plainTiles[texel]
	return tile, ok
}

func (s *Source) readPicture(ctx context.Context, level int, window image.Rectangle) (image.Image, error) {
	picture, err := s.reader.ReadPicture(ctx, level, window)
	if err == nil && soundSize(picture) != window.Size() {
		err = fmt.Errorf("a map gave %v pixels for the window %v of level %d", soundSize(picture), window, level)
	}
	return picture, err
}

func (s *Source) readHeights(ctx context.Context, level int, window image.Rectangle) ([]float32, error) {
	heights, err := s.reader.ReadHeights(ctx, level, window)
	if err == nil && len(heights) != area(window) {
		err = fmt.Errorf("a map gave %d heights for the window %v of level %d", len(heights), window, level)
	}
	return heights, err
}

func (s *stream) pictureOf(ctx context.Context, key tileKey) (image.Image, error) {
	if s.reads == nil {
		return s.readPicture(ctx, key.level, key.bounds())
	}
	m, err := cache.get(ctx, tileKey{s.reads, key.level, key.at})
	return m.picture, err
}

func (s *stream) pictureFiller(picture image.Image) rowFiller {
	switch picture = partFor(s.kind, picture); s.kind {
	case Colour, CloudColour:
		return colourFiller(picture, !s.Opaque() && !isOpaque(picture))
	case OpaqueColour:
		return colourFiller(withoutAlpha{picture}, false)
	case NormalSlopes:
		return slopeFiller(slopesOfNormals(threeChannels)(picture), picture.Bounds().Dx(), s.gain)
	}
	return maskFiller(picture, shareOf(s.kind, s.Opaque()))
}

func (s *stream) heightsFiller(ctx context.Context, key tileKey) (rowFiller, error) {
	m, err := cache.get(ctx, tileKey{s.reads, key.level, key.at})
	return func(y int, texels []uint32) {
		for x, height := range m.heights[y*len(texels):][:len(texels)] {
			if height > 0 { // and so no void
				texels[x] = uint32(float32(min(height, float32(s.Tallest))*maskMax) + 0.5)
			}
		}
	}, err
}
