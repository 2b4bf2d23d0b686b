package cpu

type (
	row    [rowLanes]float32
	rowsID uint8

	rowsLayout struct {
		name   string
		offset uintptr
		count  int
	}
	batch struct {
		rows
		lanes     [rowLanes]int32
		listBytes int32
		list      [listWords]float32
		afterList [rowLanes]float32
		table     [16]float32
		count     int32
	}
	step     struct{ stage, reads, writes int }
	pipeline struct{}
)

func (*pipeline) add(step) {}
