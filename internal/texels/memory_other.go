//go:build !linux

package texels

func allocate[T byte | uint32 | float32](count int) []T { return make([]T, count) }

func lastingTexels(count int) []uint32 { return make([]uint32, count) }

// Discard would give the memory of texels back.
func Discard([]uint32) {}
