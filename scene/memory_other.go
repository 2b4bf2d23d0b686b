//go:build !linux

package scene

func newTexels(count int) []uint32 { return make([]uint32, count) }
