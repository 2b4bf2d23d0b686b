package texels

import (
	"image"
	"runtime"
	"testing"
)

// The viewer's stand-ins are the tiles of a narrow texture that are neither packed nor plain.
func TestNarrowRowsHaveTheTexelsOfEveryKindOfTile(t *testing.T) {
	greys := image.NewGray(image.Rect(0, 0, TileSide, 1))
	copy(greys.Pix, everyByte[:])
	s := Streamed(oneTile{picture: greys}, greys.Rect.Max, Whole, true).Texture(Recipe{Kind: Mask}).stream
	packed := s.packedTile(greys)
	plain, _ := s.plainTile(7 * NarrowStep)
	for name, tile := range map[string]Tile{"packed": packed, "unpacked": packed.Unpacked(), "plain": plain} {
		rows := Rows{Words: make([]uint32, TileSide), Narrow: true, Offset: 5, Round: TileSide}
		rows.Put(tile, greys.Rect)
		for x, got := range BytesOf(rows.Words)[rows.Offset:][:TileSide+Apron] {
			if want := tile.at(x%TileSide, 0); uint32(got)*NarrowStep != want {
				t.Fatalf("%s: column %d has %d, for a texel of %d", name, x, got, want)
			}
		}
	}
}

func TestARoomKeepsItsWordsAsItGrows(t *testing.T) {
	r := new(Room)
	for last, words := 0, 100; words < 1<<25; last, words = words-1, words*7 {
		r.Grow(words)
		runtime.GC() // which must not unmap it
		if r.Words[last] != uint32(last) || r.Words[words-1] != 0 {
			t.Fatalf("at %d words, word %d is %d, and the last is %d", words, last, r.Words[last], r.Words[words-1])
		}
		r.Words[words-1] = uint32(words - 1)
		r.DiscardFrom(words)
	}
	runtime.KeepAlive(r)
}
