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

// Grow makes the room at least so large, and keeps its words, though it may move them. It maps its own memory, since Go would
// clear all of any that it reused, and keep a tenth as much again in reserve.
func (r *Room) Grow(words int) {
	if words <= len(r.Words) {
		return
	}
	size := (4*words + hugePage - 1) &^ (hugePage - 1)
	var bytes []byte
	var err error
	if r.Words == nil {
		bytes, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	} else {
		bytes, err = unix.Mremap(BytesOf(r.Words), size, unix.MREMAP_MAYMOVE) // which refuses Go's own
	}
	if err != nil {
		r.Words = append(r.Words, make([]uint32, words-len(r.Words))...)
		return
	}
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE)
	r.unmap.Stop()
	r.Words, r.unmap = unsafe.Slice((*uint32)(unsafe.Pointer(&bytes[0])), size/4), runtime.AddCleanup(r, func(bytes []byte) { _ = unix.Munmap(bytes) }, bytes)
}

// DiscardFrom gives back the memory of the words from one on, until they are next written. Any of them may turn to 0.
func (r *Room) DiscardFrom(word int) {
	if r == nil || word >= len(r.Words) {
		return
	}
	start, end := uintptr(unsafe.Pointer(&r.Words[word])), uintptr(unsafe.Pointer(&r.Words[len(r.Words)-1]))
	if from, to := (start+hugePage-1)&^(hugePage-1), (end+4)&^(hugePage-1); from < to {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_DONTNEED)
	}
	runtime.KeepAlive(r)
}
