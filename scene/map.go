package scene

import (
	"image"
	"image/color"
	"sync"
)

// Map is a picture that a scene uses for colour, heights, normals or a mask. It builds the textures for each use
// once, when a frame first needs them, so share it between frames, scenes, renderers and goroutines.
type Map struct {
	size    image.Point
	picture func() image.Image

	mu       sync.Mutex
	textures map[recipe]func() *Texture
	scaled   *Map
}

// NewMap wraps a picture, which must not change afterwards. As colour it is read as sRGB; in every other use, as
// plain numbers.
func NewMap(picture image.Image) *Map {
	return &Map{size: soundSize(picture), picture: func() image.Image { return picture }}
}

// Plain returns a white map.
func Plain() *Map {
	return NewMap(&image.Gray{Pix: []uint8{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
}

// Size returns the picture's width and height.
func (m *Map) Size() image.Point {
	if m == nil {
		return image.Point{}
	}
	return m.size
}

// Picture returns what the map was made from. Do not change it.
func (m *Map) Picture() image.Image { return m.picture() }

// soundSize is the picture's size, or zero, which Validate refuses, if it is nil or shorter than its bounds claim.
func soundSize(picture image.Image) (size image.Point) {
	defer func() { _ = recover() }()
	bounds := picture.Bounds()
	picture.At(bounds.Min.X, bounds.Min.Y).RGBA()
	picture.At(bounds.Max.X-1, bounds.Max.Y-1).RGBA()
	return bounds.Size()
}

// recipe names one of a map's textures.
type recipe struct {
	kind       textureKind
	background color.NRGBA // under a bytesTexture
}

type textureKind int

const (
	colourTexture textureKind = iota
	alphaTexture              // nil for an opaque picture
	maskTexture
	bytesTexture
	globeSlopes   // of heights; u wraps, and rows shorten towards the poles
	wrappedSlopes // of heights; u wraps
	flatSlopes    // of heights; edges clamp
	normalSlopes
)

func (m *Map) started(r recipe) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.textures[r] != nil
}

func (m *Map) texture(r recipe) *Texture {
	m.mu.Lock()
	if m.textures == nil {
		m.textures = map[recipe]func() *Texture{}
	}
	build := m.textures[r]
	if build == nil {
		build = sync.OnceValue(func() *Texture { return r.build(m.picture()) })
		m.textures[r] = build
	}
	m.mu.Unlock()
	return build()
}

func (r recipe) build(picture image.Image) *Texture {
	switch r.kind {
	case colourTexture:
		return newColourTexture(picture)
	case alphaTexture:
		if isOpaque(picture) {
			return nil
		}
		return newMaskTexture(picture, func(c color.NRGBA64) float32 { return float32(c.A) / 0xffff })
	case maskTexture:
		// Clouds come both as grey on black and as white with alpha.
		return newMaskTexture(picture, func(c color.NRGBA64) float32 { return luma(c) * float32(c.A) / 0xffff })
	case bytesTexture:
		return newBytesTexture(picture, r.background)
	case normalSlopes:
		return newSlopeTexture(picture, slopesOfNormals)
	}
	return newSlopeTexture(picture, slopesOfHeights(r.kind))
}

// enlarged returns the map as the pixel-art filter reads it.
func (m *Map) enlarged() *Map {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.scaled == nil {
		m.scaled = NewMap(enlarge(m.picture()))
	}
	return m.scaled
}
