package output

import (
	"bytes"
	"hash/adler32"
	"sync"

	"github.com/klauspost/compress/flate"
)

const (
	filterSub = 1
	filterUp  = 2

	adlerOfNothing = 1
	adlerModulus   = 65521
)

var spareDeflaters = sync.Pool{New: func() any {
	z, _ := flate.NewWriter(nil, flate.BestSpeed)
	return z
}}

// deflateStrip filters and compresses a strip with no reference to any other, ending on a whole byte.
func deflateStrip(s *strip, channels int) {
	code, z, sum := bytes.NewBuffer(s.code[:0]), spareDeflaters.Get().(*flate.Writer), adler32.New()
	defer spareDeflaters.Put(z)
	z.Reset(code)
	line := make([]byte, 1+channels*s.Rect.Dx())
	for i := range s.Rect.Dy() {
		if row := packRow(s.row(i), channels); i == 0 {
			line[0] = filterSub
			subtractLeft(line[1:], row, channels)
		} else {
			line[0] = filterUp
			subtract(line[1:], row, s.row(i-1))
		}
		sum.Write(line)
		_, _ = z.Write(line)
	}
	z.Flush()
	s.code, s.checksum = code.Bytes(), sum.Sum32()
}

// joinAdler returns the Adler-32 of two runs of bytes, one after the other, given that of each.
func joinAdler(first, second uint32, secondLength int) uint32 {
	sum := uint64(first&0xffff) + adlerModulus - 1 // of the first run's bytes, without the initial 1
	a := (sum + uint64(second&0xffff)) % adlerModulus
	b := (uint64(first>>16) + uint64(second>>16) + sum*uint64(secondLength)) % adlerModulus
	return uint32(b<<16 | a)
}
