package encode

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/terrella/terrella/internal/memory"
)

func TestFewerFramesAreStartedWhenMemoryIsShort(t *testing.T) {
	c := Clip{Area: image.Rect(0, 0, 1920, 1080), End: 100}
	aheadWith := func(spare int64) int {
		defer memory.Begin()()
		all, _ := errors.AsType[memory.Shortage](memory.Check(math.MaxInt64))
		if all.Free < 1<<30 || memory.Check(all.Free-1<<29) != nil {
			t.Skip("memory is short already")
		}
		left, _ := errors.AsType[memory.Shortage](memory.Check(math.MaxInt64)) // which no longer changes
		_ = memory.Check(left.Free - spare)
		return c.stripsAhead(c.Area.Dy())
	}
	for spare, want := range map[int64]int{300e6: 7, 150e6: 3, 20e6: 2} {
		if got := aheadWith(spare); got != want {
			t.Errorf("with %d MB, %d frames are started ahead, want %d", spare/1e6, got, want)
		}
	}
}
