package kernels

import (
	"math"
	"unsafe"
)

// The rows of Batch.Runs.
const (
	cellsRow    = iota // of each pixel
	numbersRow         // of each pixel's run, from 0
	runCellsRow        // of each run
)

// ListRuns finds the runs of pixels that have the same cell.
var ListRuns = listRuns

func listRuns(b *Batch) {
	rows := (*[len(b.Runs)][RowLanes]uint32)(unsafe.Pointer(&b.Runs))
	last, run := rows[cellsRow][0], uint32(0)
	for i, cell := range rows[cellsRow][:b.Count] {
		run += min(cell^last, 1)
		rows[runCellsRow][run%RowLanes], rows[numbersRow][i], last = cell, run, cell
	}
}

// RunCount is how many ListRuns found.
func (b *Batch) RunCount() int32 {
	return int32(math.Float32bits(b.Runs[numbersRow][uint32(b.Count-1)%RowLanes])%RowLanes) + 1
}
