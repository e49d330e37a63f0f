//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Rows 0 and 1 have no hop upwards, so the first two of these 32-bit lanes are clear.
DATA fromRowTwo<>+8(SB)/8, $-1
DATA fromRowTwo<>+16(SB)/8, $-1
DATA fromRowTwo<>+24(SB)/8, $-1
GLOBL fromRowTwo<>(SB), RODATA|NOPTR, $32

DATA oddRow<>(SB)/8, $0xFFFFFFFF00000000
GLOBL oddRow<>(SB), RODATA|NOPTR, $8

DATA lowPairs<>(SB)/4, $0x33333333
GLOBL lowPairs<>(SB), RODATA|NOPTR, $4

DATA lowHalves<>(SB)/4, $0x0F0F0F0F
GLOBL lowHalves<>(SB), RODATA|NOPTR, $4

// The frame holds the lines, and then for each row its first hops in order.
#define COLUMNS (4*const_firstColumn)
#define HOPS 256

// EXCHANGE is the function exchange, on Y2 and Y3.
#define EXCHANGE(shift, mask) \
	VPSRLD $shift, Y2, Y4; \
	VPXOR  Y3, Y4, Y4;     \
	VPAND  mask, Y4, Y4;   \
	VPXOR  Y4, Y3, Y3;     \
	VPSLLD $shift, Y4, Y4; \
	VPXOR  Y4, Y2, Y2

// FLIP adds to counts what the hop at SI does to a line that it crosses.
#define FLIP(crossing, counts) \
	MOVBLZX crossing(SI), AX;        \
	MOVL    (SP)(AX*4), AX;          \
	SUBL    (R8)(AX*4), counts;      \
	XORL    lineHop_crossed(SI), AX; \
	ADDL    (R8)(AX*4), counts

#define COPY(at) \
	VMOVDQU at(DI), Y0; \
	VMOVDQU Y0, at(SP)

// func lookupBestLeafAVX2(p *LargePosition, board *LargeGame, height int, t *colourLines, enough game.Value) (best game.Value, scored, successors int)
TEXT ·lookupBestLeafAVX2(SB), NOSPLIT, $448-64
	MOVQ p+0(FP), SI
	MOVQ board+8(FP), DX
	MOVQ t+24(FP), DI
	LEAQ ·lineJumps(SB), R8
	COPY(COLUMNS)
	COPY((COLUMNS+32))
	COPY((COLUMNS+64))

	VPBROADCASTD LargeGame_columns(DX), Y14
	VPBROADCASTD (LargeGame_fits+largeFits_across)(DX), Y13
	VPBROADCASTD lowPairs<>(SB), Y12
	VPBROADCASTD lowHalves<>(SB), Y11
	VPBROADCASTD LargePosition_colour(SI), Y10
	VPBROADCASTQ oddRow<>(SB), Y0
	VPXOR        Y0, Y10, Y10         // the mover's colour in each of eight rows
	VPSRLD       $31, Y10, Y9         // its first column
	VMOVDQU      fromRowTwo<>(SB), Y8
	VPXOR        Y7, Y7, Y7
	XORL         CX, CX               // the first of the eight rows
	XORL         R9, R9               // the rows that are full
	XORL         R10, R10             // the rows without a hop

rows:
	VMOVDQU   (SI)(CX*4), Y0
	VPXOR     Y14, Y0, Y1
	VPXOR     (DI)(CX*4), Y1, Y2
	VMOVDQU   Y2, (SP)(CX*4)
	VPCMPEQD  Y7, Y1, Y1
	VMOVMSKPS Y1, AX
	SHLXL     CX, AX, AX
	ORL       AX, R9

	VPAND      Y10, Y0, Y1 // own
	VPSRLD     $1, Y0, Y4
	VPAND      Y13, Y4, Y4 // across
	VPSRLD     $2, Y0, Y2
	VPANDN     Y4, Y2, Y2  // right
	VPANDN     Y4, Y0, Y3
	VPSLLD     $2, Y3, Y3  // left
	VPMASKMOVD -4(SI)(CX*4), Y8, Y4
	VPMASKMOVD -8(SI)(CX*4), Y8, Y5
	VPANDN     Y4, Y5, Y4  // up
	VMOVDQU    8(SI)(CX*4), Y5
	VPANDN     4(SI)(CX*4), Y5, Y5
	VPAND      (LargeGame_fits+largeFits_down)(DX)(CX*4), Y5, Y5 // down
	VPAND      Y1, Y2, Y2
	VPAND      Y1, Y3, Y3
	VPAND      Y1, Y4, Y4
	VPAND      Y1, Y5, Y5
	VPADDD     Y2, Y2, Y2
	VPADDD     Y3, Y3, Y3
	VPOR       Y4, Y2, Y2
	VPOR       Y5, Y3, Y3
	VPSRLVD    Y9, Y2, Y2
	VPSRLVD    Y9, Y3, Y3

	VPOR      Y2, Y3, Y1
	VPCMPEQD  Y7, Y1, Y1
	VMOVMSKPS Y1, AX
	SHLXL     CX, AX, AX
	ORL       AX, R10

	EXCHANGE(2, Y12)
	EXCHANGE(4, Y11)
	VPUNPCKLBW   Y3, Y2, Y4
	VPUNPCKHBW   Y3, Y2, Y5
	VMOVDQU      X4, HOPS(SP)(CX*8)
	VMOVDQU      X5, (HOPS+16)(SP)(CX*8)
	VEXTRACTI128 $1, Y4, (HOPS+32)(SP)(CX*8)
	VEXTRACTI128 $1, Y5, (HOPS+48)(SP)(CX*8)
	VPCMPEQD     Y8, Y8, Y8
	ADDL         $8, CX
	CMPQ         CX, height+16(FP)
	JLT          rows

	VZEROUPPER
	MOVQ  height+16(FP), CX
	NOTL  R9
	NOTL  R10
	BZHIL CX, R9, R9
	BZHIL CX, R10, R10
	JEQ   unscored

	// Take the holes out of the columns, and count the jumps of each line that has one in R11.
	XORL  R11, R11
	XORL  R12, R12 // the columns with a hole
	BLSRL R9, R13  // not zero if more than one row has

holedRow:
	TZCNTL R9, AX
	BLSIL  R9, CX
	MOVL   (SP)(AX*4), BX
	ADDL   (R8)(BX*4), R11
	XORL   (DI)(AX*4), BX
	ORL    BX, R12

hole:
	TZCNTL BX, AX
	XORL   CX, COLUMNS(SP)(AX*4)
	BLSRL  BX, BX
	JNE    hole
	BLSRL  R9, R9
	JNE    holedRow

	BLSRL R12, AX
	ORL   AX, R13
	JEQ   unscored // a removal may be due

holedColumn:
	TZCNTL R12, AX
	MOVL   COLUMNS(SP)(AX*4), AX
	ADDL   (R8)(AX*4), R11
	BLSRL  R12, R12
	JNE    holedColumn

	MOVWLZX R11, AX
	MOVQ    AX, successors+56(FP)
	MOVL    $0x80000000, R13 // best; R12 counts the leaves
	MOVL    enough+32(FP), R14

row:
	TZCNTL R10, AX
	MOVQ   HOPS(SP)(AX*8), R9
	IMUL3L $(2*const_maxLookupSide*lineHop__size), AX, AX
	LEAQ   colourLines_hops(DI)(AX*1), R15

jump:
	TZCNTQ  R9, SI
	SHLL    $5, SI // lineHop__size
	ADDQ    R15, SI
	MOVBLZX lineHop_along(SI), AX
	MOVL    (SP)(AX*4), DX // stones
	MOVL    R11, BX        // passed
	SUBL    (R8)(DX*4), BX
	FLIP(lineHop_from, BX)

hop:
	XORL    lineHop_changes(SI), DX
	FLIP(lineHop_over, BX)
	MOVL    (R8)(DX*4), CX
	FLIP(lineHop_to, CX)
	ADDL    BX, CX
	MOVWLZX CX, AX
	SHRL    $16, CX
	JEQ     unscored
	INCL    R12
	SUBL    CX, AX
	CMPL    AX, R13
	CMOVLGT AX, R13
	CMPL    AX, R14
	JGE     done
	MOVL    lineHop_ahead(SI), AX
	ANDL    DX, AX
	CMPL    AX, lineHop_victim(SI)
	MOVQ    lineHop_next(SI), SI
	JEQ     hop
	BLSRQ   R9, R9
	JNE     jump
	BLSRL   R10, R10
	JNE     row

done:
	MOVL R13, best+40(FP)
	MOVQ R12, scored+48(FP)
	RET

unscored:
	MOVL $0, best+40(FP)
	MOVQ $0, scored+48(FP)
	MOVQ $0, successors+56(FP)
	RET
