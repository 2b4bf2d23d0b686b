// Package texels turns pictures into the pyramids of 32-bit texels that every back end reads.
//
// A product that is added to is written float32(x*y), or arm64 would fuse the two and get other texels than amd64.
package texels

import (
	"image"
	"image/color"
	"slices"
	"sync"
)

// Source is a picture, and the textures that have been built from it so far.
type Source struct {
	size     image.Point
	extent   Extent
	unplaced error
	picture  func() image.Image
	opaque   func() bool

	// Fade is for a map that is too coarse to be seen from near by, and had better go than turn to blobs. It says how many of
	// its texels a frame spans when it is gone, and when it is whole. Zero never fades.
	Fade struct{ Gone, Whole float64 }

	// Files returns those that make up the overview of a map that is compiled in, at 8 bits. It is nil for any other map.
	Files func() []File

	// IsGenerated marks a map that is worked out at any size, so that its own means nothing to a user.
	IsGenerated bool

	// Of a streamed map.
	IsGrey   bool    // every pixel is an opaque, 8-bit grey
	Tallest  float64 // the height at which its ground stops casting longer shadows
	reader   Reader
	overview func() *Source
	wholeMu  sync.Mutex
	whole    *Source

	mu              sync.Mutex
	textures        map[Recipe]func() *Texture
	enlarged, strip func() *Source
	onBody, cleared func() *Source // nil where they would give the same
}

// NewSource wraps a picture. Its size is zero if the picture is nil, or shorter than its bounds claim.
func NewSource(picture image.Image, extent Extent) *Source {
	s := Deferred(soundSize(picture), func() image.Image { return picture })
	if p, ok := picture.(unplaceable); ok && extent == Whole {
		s.unplaced = p.Unplaced()
	}
	s.extent = extent.snapped(s.size)
	s.deriveLayers(picture)
	return s
}

// Deferred is a map of the whole body, of a known size, which is not decoded until it is needed.
func Deferred(size image.Point, decode func() image.Image) *Source {
	s := &Source{size: size, extent: Whole, picture: sync.OnceValue(decode)}
	s.opaque = sync.OnceValue(func() bool { return isOpaque(s.picture()) })
	s.enlarged = sync.OnceValue(func() *Source { return NewSource(enlarge(s.picture()), Whole) })
	s.strip = sync.OnceValue(func() *Source { return NewSource(asStrip(s.picture()), Whole) })
	return s
}

func soundSize(picture image.Image) (size image.Point) {
	defer func() { _ = recover() }()
	bounds := picture.Bounds()
	picture.At(bounds.Min.X, bounds.Min.Y).RGBA()
	picture.At(bounds.Max.X-1, bounds.Max.Y-1).RGBA()
	return bounds.Size()
}

// Size returns the picture's width and height.
func (s *Source) Size() image.Point { return s.size }

// Extent is the part of the body that the picture covers.
func (s *Source) Extent() Extent { return s.extent }

// Opaque reports whether every pixel is.
func (s *Source) Opaque() bool { return s.opaque() }

// Picture returns what the textures are made from.
func (s *Source) Picture() image.Image { return s.picture() }

// Recipe names one of a picture's textures.
type Recipe struct {
	Kind       Kind
	Background color.NRGBA // under Bytes
}

// Kind is what a texture takes from its picture.
type Kind int

// The kinds.
const (
	Colour       Kind = iota
	OpaqueColour      // whatever its alpha
	Alpha             // nil for an opaque picture
	Mask              // brightness times alpha
	CloudOpacity      // alpha, or in an opaque picture, brightness
	CloudColour       // nil for white clouds
	Heights           // brightness
	Bytes
	GlobeSlopes   // of heights; u wraps, and rows shorten towards the poles
	WrappedSlopes // of heights; u wraps
	FlatSlopes    // of heights; edges clamp
	NormalSlopes

	plainPicture // windows of a streamed map, as they were read
	plainHeights
)

// Started reports whether a texture is built, or being built.
func (s *Source) Started(r Recipe) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.textures[r] != nil
}

// Texture builds a texture the first time that it is asked for.
func (s *Source) Texture(r Recipe) *Texture {
	s.mu.Lock()
	if s.textures == nil {
		s.textures = map[Recipe]func() *Texture{}
	}
	build := s.textures[r]
	if build == nil {
		build = sync.OnceValue(func() *Texture { return s.build(r) })
		s.textures[r] = build
	}
	s.mu.Unlock()
	return build()
}

func (s *Source) build(r Recipe) *Texture {
	switch { // these need no picture, which may not be decoded yet
	case s.IsStreamed():
		return s.describe(r.Kind)
	case (r.Kind == Alpha || r.Kind == CloudColour) && s.Opaque():
		return nil
	}
	picture := partFor(r.Kind, s.picture())
	switch kind := r.Kind; {
	case kind == CloudColour && isWhite(picture):
		return nil
	case kind == Colour, kind == CloudColour:
		return newColourTexture(picture, !s.Opaque())
	case kind == OpaqueColour:
		return newColourTexture(withoutAlpha{picture}, false)
	case kind == Alpha, kind == Mask, kind == CloudOpacity:
		return newMaskTexture(picture, shareOf(kind, kind == CloudOpacity && s.Opaque()))
	case kind == Heights:
		t := newMaskTexture(picture, luma)
		t.Greatest = float64(slices.Max(t.Texels)) * t.Scale
		return t
	case kind == Bytes:
		return newBytesTexture(picture, r.Background)
	case kind == NormalSlopes:
		return newSlopeTexture(picture, s.extent, slopesOfNormals(packingOf(picture)))
	case kind == FlatSlopes:
		return newSlopeTexture(picture, Whole, slopesOfHeights(kind, Whole))
	}
	return newSlopeTexture(picture, s.extent, slopesOfHeights(r.Kind, s.extent))
}

// Enlarged returns the picture as the pixel-art filter reads it.
func (s *Source) Enlarged() *Source { return s.enlarged() }

// Strip returns the picture as rings read it: one row, from their inner edge to their outer.
func (s *Source) Strip() *Source { return s.strip() }
