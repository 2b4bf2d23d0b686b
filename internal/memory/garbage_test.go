package memory

import "testing"

func TestOnlyLargeHeapsOfPixelsAreCollectedSooner(t *testing.T) {
	const mb = 1 << 20
	for heap, want := range map[[2]uint64]int{
		{0, 0}: 400, {16 * mb, 0}: 200, {40 * mb, 20 * mb}: 100, {64 * mb, 0}: 50,
		{200 * mb, 0}: 16, {4000 * mb, mb}: 10, {400 * mb, 390 * mb}: 100, {400 * mb, 900 * mb}: 100,
	} {
		if got := growth(heap[0], heap[1]); got != want {
			t.Errorf("%v: got %d%%, want %d%%", heap, got, want)
		}
	}
}
