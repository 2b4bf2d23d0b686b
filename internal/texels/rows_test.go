package texels

import (
	"runtime"
	"testing"
)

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
