package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// LimitGarbage keeps the heap from growing to twice what is in use, where that is mostly pixels. Those have no pointers,
// so collecting them often costs next to nothing, and a flight leaves spent tiles behind it without end. A small heap may grow
// more, which spares a short run most of its collections. This is for programs, not libraries, and gives way to GOGC.
func LimitGarbage() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(mostGrowth)
		afterNextCollection()
	}
}

func afterNextCollection() {
	runtime.AddCleanup(new(*int), func(struct{}) {
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(heap)
		debug.SetGCPercent(growth(heap[0].Value.Uint64(), heap[1].Value.Uint64()))
		afterNextCollection()
	}, struct{}{})
}

const leastGrowth, mostGrowth = 10, 400 // per cent

// growth is the percentage that a heap may grow by, of which so many bytes have pointers.
func growth(live, scanned uint64) int {
	const garbage = 32 << 20 // bytes
	allowed := max(min(garbage+scanned, live), garbage)
	return int(min(max(100*allowed/max(live, 1), leastGrowth), mostGrowth))
}
