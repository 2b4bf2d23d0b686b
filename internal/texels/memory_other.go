//go:build !linux

package texels

func allocate[T byte | uint32 | float32](count int) []T { return make([]T, count) }

// Grow makes the room at least so large, and keeps its words, though it may move them.
func (r *Room) Grow(words int) {
	r.Words = append(r.Words, make([]uint32, max(words-len(r.Words), 0))...)
}

// DiscardFrom would give back the memory of the words from one on.
func (*Room) DiscardFrom(int) {}
