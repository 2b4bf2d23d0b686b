package tiff

import (
	"math"

	"github.com/terrella/terrella/picture/internal/raster"
)

func (p *page) eachHeightRow(visit func(x, y int, heights []float64)) error {
	hasLevels, decode, size := p.hasLevels(), p.heightDecoder(), p.bits/8
	absent := p.noData // GDAL fills a block that it left out with no-data, or else with 0
	if !p.hasNoData {
		absent = 0
	}
	return p.eachRow(func() rowFunc {
		heights, levels := make([]float64, p.blockWidth), make([]uint16, p.blockWidth)
		return func(x, y, width int, planes [][]byte) {
			if hasLevels && planes != nil {
				raster.Unpack(levels[:width], planes[0], p.bits, p.order)
			}
			for i := range width {
				switch {
				case p.mask != nil && p.mask.Has(x+i, y):
					heights[i] = math.NaN()
				case planes == nil:
					heights[i] = absent
				case hasLevels:
					heights[i] = float64(levels[i])
				default:
					heights[i] = decode(planes[0][i*size:])
				}
			}
			visit(x, y, heights[:width])
		}
	})
}

// heightDecoder is for a page without levels. It returns nil for a kind of sample that we do not read.
func (p *page) heightDecoder() func([]byte) float64 {
	type kind struct {
		format sampleFormat
		bits   int
	}
	switch order := p.order; (kind{p.sampleFormat, p.bits}) {
	case kind{signed, 8}:
		return func(b []byte) float64 { return float64(int8(b[0])) }
	case kind{signed, 16}:
		return func(b []byte) float64 { return float64(int16(order.Uint16(b))) }
	case kind{signed, 32}:
		return func(b []byte) float64 { return float64(int32(order.Uint32(b))) }
	case kind{unsigned, 32}:
		return func(b []byte) float64 { return float64(order.Uint32(b)) }
	case kind{float, 16}:
		return func(b []byte) float64 { return raster.HalfFloat(order.Uint16(b)) }
	case kind{float, 32}:
		return func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	case kind{float, 64}:
		return func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
	}
	return nil
}
