package vector

import "math"

// F is a float32 for each pixel.
type F struct{ v *value }

// I is an int32 for each pixel. Its arithmetic wraps.
type I struct{ v *value }

// Add is a + b.
func (a F) Add(b F) F { return floatOp(opAdd, a.v, b.v) }

// Sub is a − b.
func (a F) Sub(b F) F { return floatOp(opSub, a.v, b.v) }

// Mul is a × b.
func (a F) Mul(b F) F { return floatOp(opMul, a.v, b.v) }

// Div is a / b.
func (a F) Div(b F) F { return floatOp(opDiv, a.v, b.v) }

// MulAdd is a × b + c.
func (a F) MulAdd(b, c F) F { return floatOp(opMulAdd, a.v, b.v, c.v) }

// SubProduct is a − b × c.
func (a F) SubProduct(b, c F) F { return floatOp(opSubProduct, b.v, c.v, a.v) }

// Min is the lesser, or b if either is NaN.
func (a F) Min(b F) F { return floatOp(opMin, a.v, b.v) }

// Max is the greater, or b if either is NaN.
func (a F) Max(b F) F { return floatOp(opMax, a.v, b.v) }

// Abs is |a|.
func (a F) Abs() F { return a.Bits().And(N(math.MaxInt32)).FromBits() }

// Sqrt is √a.
func (a F) Sqrt() F { return floatOp(opSqrt, a.v) }

// Floor rounds down.
func (a F) Floor() F { return floatOp(opFloor, a.v) }

// Int rounds towards zero. In vector code, NaN and all that does not fit become the least integer.
func (a F) Int() I { return intOp(opToInt, 0, a.v) }

// Bits is a's IEEE 754 pattern.
func (a F) Bits() I {
	if current.lanes > 1 { // a register holds either
		return I(a)
	}
	return intOp(opBits, 0, a.v)
}

// FromBits is the inverse of Bits.
func (a I) FromBits() F {
	if current.lanes > 1 {
		return F(a)
	}
	return floatOp(opFromBits, a.v)
}

// Float is the nearest float.
func (a I) Float() F { return floatOp(opToFloat, a.v) }

// Add is a + b.
func (a I) Add(b I) I { return intOp(opAddInt, 0, a.v, b.v) }

// Sub is a − b.
func (a I) Sub(b I) I { return intOp(opSubInt, 0, a.v, b.v) }

// Mul is a × b.
func (a I) Mul(b I) I { return intOp(opMulInt, 0, a.v, b.v) }

// Min is the lesser.
func (a I) Min(b I) I { return intOp(opMinInt, 0, a.v, b.v) }

// Max is the greater.
func (a I) Max(b I) I { return intOp(opMaxInt, 0, a.v, b.v) }

// And is a & b.
func (a I) And(b I) I { return intOp(opAnd, 0, a.v, b.v) }

// Or is a | b.
func (a I) Or(b I) I { return intOp(opOr, 0, a.v, b.v) }

// Xor is a ^ b.
func (a I) Xor(b I) I { return intOp(opXor, 0, a.v, b.v) }

// ShiftLeft is a << bits.
func (a I) ShiftLeft(bits int) I { return intOp(opShiftLeft, bits, a.v) }

// ShiftRight is a >> bits, keeping the sign.
func (a I) ShiftRight(bits int) I { return intOp(opShiftRight, bits, a.v) }
