package main

import "math"

const (
	maxSquareSide       = 3.3
	maxColumns, maxRows = 32.0, 8.0
	fadeStart           = 0.96
)

type footprint struct{ width, height, slant, poleFade f32 }

func loadFootprint() footprint {
	return footprint{loadAt("footprint", 0), loadAt("footprint", 1), loadAt("footprint", 2), loadAt("footprint", 3)}
}

func facing(z f32) f32 { return z.Max(uniform("minFacing")) }

func sphereFootprint(normalZ, eastZ, northZ, cosLat, perCosLat f32) {
	z, radius := facing(normalZ), uniform("radius")
	stretch := z.MulAdd(z, square(northZ))
	perRow := reciprocal(stretch.Sqrt())
	perPixel := perRow.Mul(uniform("perRadius")).Mul(k(1 / math.Pi))
	store("footprint",
		perPixel.Mul(perCosLat).Mul(k(0.5)).Min(k(1)),
		perPixel.Mul(stretch).Div(z).Min(k(1)),
		eastZ.Mul(northZ).Mul(square(perRow)).Mul(perCosLat.Min(radius)).Mul(k(-0.5)),
		saturate(k(2).SubProduct(cosLat, radius.Max(k(32)))))
}

func levelOfDetail(f footprint) f32 {
	columns, rows := f.width.Mul(fullSize().width), f.height.Mul(fullSize().height)
	twiceExcess := columns.Mul(rows).Sqrt().Mul(k(2 / maxSquareSide)).Max(columns.Mul(k(2 / maxColumns))).Max(rows.Mul(k(2 / maxRows)))

	bits := twiceExcess.Max(k(1)).Bits()
	level := bits.ShiftRight(23).Sub(n(127)).Float()
	fraction := bits.And(n(0x007fffff)).Or(n(0x3f000000)).FromBits()
	return level.Add(saturate(fraction.Sub(k(fadeStart)).Mul(k(1 / (1 - fadeStart))))).Min(texture.Field("lastLevel").Uniform())
}

func footprintInTexels() {
	f, size := loadFootprint(), fullSize()
	store("colour", f.width.Mul(size.width), f.height.Mul(size.height), levelOfDetail(f))
	store("alpha", f.slant.Mul(size.width).Div(size.height))
}
