package kernels

import "golang.org/x/sys/cpu"

// runsAmong says what runs eight pixels have. Its index has a bit for each that is like the next.
var runsAmong [1 << 8]eightRuns

type eightRuns struct {
	lasts   [8]uint8 // the last pixel of each run
	numbers [8]uint8 // of each pixel's run
}

func init() {
	for alike := range runsAmong {
		run := uint8(0)
		for pixel := range uint8(8) {
			runsAmong[alike].lasts[run], runsAmong[alike].numbers[pixel] = pixel, run
			run += uint8(^alike >> pixel & 1)
		}
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		ListRuns = listRunsAVX2
	}
}

//go:noescape
func listRunsAVX2(b *Batch)
