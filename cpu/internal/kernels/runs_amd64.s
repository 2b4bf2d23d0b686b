#include "go_asm.h"

#define ROW(number) (Rows_Runs+4*const_RowLanes*number)

// This is no stage, since what it does for a pixel depends on those before. AX is the batch, SI the pixel and CX its run.
TEXT ·listRunsAVX2(SB), $0-8
	MOVQ b+0(FP), AX
	LEAQ ·runsAmong(SB), BX
	XORL SI, SI
	XORL CX, CX

eight:
	VMOVDQU   ROW(const_cellsRow)(AX)(SI*4), Y0
	VPCMPEQD  (ROW(const_cellsRow)+4)(AX)(SI*4), Y0, Y1
	VMOVMSKPS Y1, DX
	LEAL      (DX)(DX*1), DI

	VPMOVZXBD eightRuns_lasts(BX)(DI*8), Y1
	VPERMD    Y0, Y1, Y0
	VMOVDQU   Y0, ROW(const_runCellsRow)(AX)(CX*4)

	VPMOVZXBD    eightRuns_numbers(BX)(DI*8), Y1
	VMOVD        CX, X0
	VPBROADCASTD X0, Y0
	VPADDD       Y0, Y1, Y0
	VMOVDQU      Y0, ROW(const_numbersRow)(AX)(SI*4)

	POPCNTL DX, DX
	ADDL    $8, CX
	SUBL    DX, CX
	ADDL    $8, SI
	CMPL    SI, Batch_Count(AX)
	JLT     eight
	VZEROUPPER
	RET
