//go:build !linux

package texels

func allocate[T byte | uint32 | float32](count int) []T { return make([]T, count) }

// NewRoom makes one of so many words.
func NewRoom(words int) *Room { return &Room{make([]uint32, words)} }

// DiscardFrom would give back the memory of the words from one on.
func (*Room) DiscardFrom(int) {}
