package vector

import (
	"fmt"
	"strings"
)

// form is one of AArch64's vector instructions, most of which Go's assembler lacks. They are written as numbers, each
// with its text beside it, and a test holds the two together with a disassembler.
type form struct {
	name  string
	bits  uint32 // with every operand 0, from Arm's Architecture Reference Manual (DDI 0487), section C7.2
	lanes string
}

var (
	fadd   = form{"fadd", 0x4e20d400, "4s"}
	fsub   = form{"fsub", 0x4ea0d400, "4s"}
	fmul   = form{"fmul", 0x6e20dc00, "4s"}
	fdiv   = form{"fdiv", 0x6e20fc00, "4s"}
	fmla   = form{"fmla", 0x4e20cc00, "4s"}
	fmls   = form{"fmls", 0x4ea0cc00, "4s"}
	fsqrt  = form{"fsqrt", 0x6ea1f800, "4s"}
	frintm = form{"frintm", 0x4e219800, "4s"}
	fcvtzs = form{"fcvtzs", 0x4ea1b800, "4s"}
	scvtf  = form{"scvtf", 0x4e21d800, "4s"}
	fcmgt  = form{"fcmgt", 0x6ea0e400, "4s"}
	facgt  = form{"facgt", 0x6ea0ec00, "4s"} // compares magnitudes

	add   = form{"add", 0x4ea08400, "4s"}
	sub   = form{"sub", 0x6ea08400, "4s"}
	mul   = form{"mul", 0x4ea09c00, "4s"}
	smin  = form{"smin", 0x4ea06c00, "4s"}
	smax  = form{"smax", 0x4ea06400, "4s"}
	umin  = form{"umin", 0x6ea06c00, "4s"}
	umaxp = form{"umaxp", 0x6ea0a400, "4s"} // of neighbouring lanes
	shl   = form{"shl", 0x4f005400, "4s"}
	sshr  = form{"sshr", 0x4f000400, "4s"}
)

// Go's assembler has these too, but one spelling and one order of operands is easier to read.
var (
	and    = form{"and", 0x4e201c00, "16b"}
	eor    = form{"eor", 0x6e201c00, "16b"}
	orr    = form{"orr", 0x4ea01c00, "16b"}
	bsl    = form{"bsl", 0x6e601c00, "16b"} // the result starts as the mask
	bit    = form{"bit", 0x6ea01c00, "16b"} // inserts where the mask is set
	bif    = form{"bif", 0x6ee01c00, "16b"} // and where it is clear
	zip1   = form{"zip1", 0x4e803800, "4s"}
	zip2   = form{"zip2", 0x4e807800, "4s"}
	zip1x2 = form{"zip1", 0x4ec03800, "2d"}
	zip2x2 = form{"zip2", 0x4ec07800, "2d"}
)

// q is one of the 32 vector registers.
type q uint32

// on is the instruction as a line for Go's assembler. The result comes first, as Arm writes it.
func (f form) on(registers ...q) string {
	var operands []string
	for i, r := range registers {
		f.bits |= uint32(r) << []int{0, 5, 16}[i]
		operands = append(operands, fmt.Sprintf("v%d.%s", r, f.lanes))
	}
	return fmt.Sprintf("WORD $%#08x // %s %s", f.bits, f.name, strings.Join(operands, ", "))
}

// by is on for a shift, of 1 to 31 bits.
func (f form) by(count uint32, result, x q) string {
	if f == shl {
		f.bits |= (32 + count) << 16
	} else {
		f.bits |= (64 - count) << 16
	}
	return fmt.Sprintf("%s, #%d", f.on(result, x), count)
}
