package texels

import (
	"image"
	"image/color"
)

// What package picture loads may have any of these methods.
type (
	// A byteRows works out its pixels a row at a time, as 8-bit RGBA with straight alpha.
	byteRows interface{ ReadRow(y int, pix []uint8) }

	// A wordRows does that through a table for each of red, green and blue, whose entries it joins.
	wordRows interface {
		RowsThrough(entries *[3][256]uint32) func(y int, words []uint32)
	}

	deepPixels interface{ NRGBA64At(x, y int) color.NRGBA64 }

	// A view shows sRGB colours, which are not its file's numbers, and knows what else the file says.
	view interface {
		Stored() image.Image
		Heights() image.Image // with any voids filled
	}

	// An unplaceable says why its file is no grid of longitudes and latitudes, or gives nil.
	unplaceable interface{ Unplaced() error }

	// A holed gives a copy of itself whose voids are transparent, or nil if it has none.
	holed interface{ Cleared() image.Image }
)

// partFor returns what a kind of texture reads of a picture.
func partFor(kind Kind, picture image.Image) image.Image {
	if v, ok := picture.(view); ok {
		switch kind {
		case GlobeSlopes, WrappedSlopes, FlatSlopes, Heights:
			return v.Heights()
		case Alpha, Mask, CloudOpacity, NormalSlopes:
			return v.Stored()
		}
	}
	return picture
}

// Unplaced says why the picture cannot be laid on a body, or is nil.
func (s *Source) Unplaced() error { return s.unplaced }
