package kernels

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRunsAreOfNeighboursWithOneCell(t *testing.T) {
	b, random := new(Batch), rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		b.Count = 1 + random.Int32N(RowLanes)
		cells, cell := b.Runs[cellsRow][:b.Count], float32(0)
		for i := range b.Runs[cellsRow] {
			if random.IntN(1+round%9) == 0 {
				cell = float32(random.IntN(1 + round%50))
			}
			b.Runs[cellsRow][i] = cell
		}
		want := slices.Compact(slices.Clone(cells))
		for _, list := range []func(*Batch){listRuns, ListRuns} {
			b.Runs[numbersRow], b.Runs[runCellsRow] = Row{}, Row{}
			list(b)
			if got := b.Runs[runCellsRow][:b.RunCount()]; !slices.Equal(got, want) {
				t.Fatalf("%v has the runs %v", cells, got)
			}
			for i, cell := range cells {
				if run := math.Float32bits(b.Runs[numbersRow][i]); want[run] != cell {
					t.Fatalf("pixel %d of %v is in run %d", i, cells, run)
				}
			}
		}
	}
}
