package texels

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// allocate asks for huge pages. Filling a large map otherwise costs a page fault for every 1,024 texels. Tiles are made one
// after another, so the advice goes for the whole of each huge page that one touches.
func allocate[T byte | uint32 | float32](count int) []T {
	values := make([]T, count)
	if count >= TileSide*TileSide {
		from, to := uintptr(unsafe.Pointer(&values[0]))&^(hugePage-1), uintptr(unsafe.Pointer(&values[count-1]))|(hugePage-1)
		if advised.Swap(to) != to || to-from > hugePage { // the call holds up every thread's page faults
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, to+1-from, unix.MADV_HUGEPAGE) // only advice: they work without it
		}
	}
	return values
}

var advised atomic.Uintptr // the end of the last huge page

// lastingTexels are never freed, and take no memory until they are written. Go would clear them all, if it reused any.
func lastingTexels(count int) []uint32 {
	bytes, err := unix.Mmap(-1, 0, 4*count, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return NewTexels(count)
	}
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE)
	return unsafe.Slice((*uint32)(unsafe.Pointer(&bytes[0])), count)
}

// Discard gives the memory of texels back until they are next written. Any of them may turn to 0.
func Discard(texels []uint32) {
	if len(texels) == 0 {
		return
	}
	start := uintptr(unsafe.Pointer(&texels[0]))
	if from, to := (start+hugePage-1)&^(hugePage-1), (start+4*uintptr(len(texels)))&^(hugePage-1); from < to {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_DONTNEED)
	}
	runtime.KeepAlive(texels)
}
