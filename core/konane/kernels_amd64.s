//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernels find jumps as the function spans does, and count them a nibble
// at a time by table. Colours alternate along a row, so the table gives even
// columns minus odd columns; the row's colour then decides the sign.
DATA nibbleLead<>+0(SB)/8, $0x0100020100FF0100
DATA nibbleLead<>+8(SB)/8, $0x00FF0100FFFE00FF
GLOBL nibbleLead<>(SB), RODATA|NOPTR, $16

DATA lowNibbles<>(SB)/4, $0x0F0F0F0F
GLOBL lowNibbles<>(SB), RODATA|NOPTR, $4

DATA unscored<>+0(SB)/4, $-32768
DATA unscored<>+8(SB)/4, $-32768
DATA unscored<>+16(SB)/4, $-32768
DATA unscored<>+24(SB)/4, $-32768
GLOBL unscored<>(SB), RODATA|NOPTR, $32

// The 32-bit lanes that hold the values of positions 0, 1, 2 and 3.
DATA inOrder<>+0(SB)/8, $0x0000000400000000
DATA inOrder<>+8(SB)/8, $0x0000000600000002
GLOBL inOrder<>(SB), RODATA|NOPTR, $32

DATA laneIndexes<>+0(SB)/8, $0x0000000100000000
DATA laneIndexes<>+8(SB)/8, $0x0000000300000002
GLOBL laneIndexes<>(SB), RODATA|NOPTR, $16

// Eight 32-bit lanes, of which the odd ones are set.
DATA oddRows<>(SB)/8, $0xFFFFFFFF00000000
GLOBL oddRows<>(SB), RODATA|NOPTR, $8

// TALLY_LOW adds to sum the lead of the low nibble of each byte of set, which it
// destroys. The top bit of each byte must be clear.
#define TALLY_LOW(set, sum) \
	VPSHUFB set, Y15, set; \
	VPADDB  set, sum, sum

// TALLY adds the lead of each byte of set to sum. It destroys set and Y13.
#define TALLY(set, sum) \
	VPSRLQ $4, set, Y13;  \
	VPAND  Y14, set, set; \
	VPAND  Y14, Y13, Y13; \
	TALLY_LOW(set, sum);  \
	TALLY_LOW(Y13, sum)

// SPANS finds the jumps of one, two and three hops along one axis of the four
// boards in Y0. It destroys Y8.
#define SPANS(fits, step, one, two, three) \
	VPSRLQ $(step), Y0, one;      \
	VPAND  fits, one, one;        \
	VPANDN one, Y0, two;          \
	VPSRLQ $(2*step), two, two;   \
	VPAND  one, two, two;         \
	VPSRLQ $(2*step), two, three; \
	VPAND  two, three, three;     \
	ENDS(2*step, one);            \
	ENDS(4*step, two);            \
	ENDS(6*step, three)

// ENDS keeps those spans of the given length that have a stone at just one end.
#define ENDS(length, spans) \
	VPSRLQ $(length), Y0, Y8; \
	VPXOR  Y0, Y8, Y8;        \
	VPAND  Y8, spans, spans

// LOAD_FOUR takes the four small positions from index BX. Their stones go to Y0
// and their colours to Y1, in the order 0, 2, 1, 3.
#define LOAD_FOUR \
	LEAQ        (BX)(BX*1), AX;       \
	VMOVDQU     (SI)(AX*8), Y1;       \
	VPUNPCKLQDQ 32(SI)(AX*8), Y1, Y0; \
	VPUNPCKHQDQ 32(SI)(AX*8), Y1, Y1

// func smallCountAVX2(positions *SmallPosition, n int, fits *smallFits) uint64
TEXT ·smallCountAVX2(SB), NOSPLIT, $0-32
	MOVQ           positions+0(FP), SI
	MOVQ           n+8(FP), CX
	MOVQ           fits+16(FP), AX
	VBROADCASTI128 nibbleLead<>(SB), Y15
	VPABSB         Y15, Y15 // the lead of one colour alone is its count
	VPBROADCASTD   lowNibbles<>(SB), Y14
	VPBROADCASTQ   smallFits_across(AX), Y12
	VPBROADCASTQ   smallFits_down(AX), Y11
	VPXOR          Y10, Y10, Y10 // the count
	VPXOR          Y9, Y9, Y9
	XORQ           BX, BX

four:
	LOAD_FOUR
	VPAND   Y1, Y12, Y13
	SPANS(Y13, 1, Y2, Y3, Y4)
	VPAND   Y1, Y11, Y13
	SPANS(Y13, 8, Y5, Y6, Y7)
	VPSLLQ  $32, Y7, Y7
	VPOR    Y7, Y6, Y6
	VPSHUFB Y3, Y15, Y0
	TALLY_LOW(Y4, Y0)
	TALLY(Y2, Y0)
	TALLY(Y5, Y0)
	TALLY(Y6, Y0)
	VPSADBW Y9, Y0, Y0
	VPADDQ  Y0, Y10, Y10
	ADDQ    $4, BX
	CMPQ    BX, CX
	JLT     four

	VEXTRACTI128 $1, Y10, X0
	VPADDQ       X10, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPADDQ       X1, X0, X0
	VMOVQ        X0, ret+24(FP)
	VZEROUPPER
	RET

// func smallMobilityAVX2(values *game.Value, positions *SmallPosition, n int, fits *smallFits, floor game.Value) int
TEXT ·smallMobilityAVX2(SB), NOSPLIT, $0-48
	MOVQ           values+0(FP), DI
	MOVQ           positions+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           fits+24(FP), AX
	VBROADCASTI128 nibbleLead<>(SB), Y15
	VPBROADCASTD   lowNibbles<>(SB), Y14
	VPBROADCASTQ   smallFits_across(AX), Y12
	VPBROADCASTQ   smallFits_down(AX), Y11
	LEAQ           floor+32(FP), AX
	VPBROADCASTD   (AX), X10
	VPCMPEQD       X9, X9, X9
	VPSRLD         $1, X9, X9 // in each lane, the least of value<<8 | index
	SUBQ           $4, CX     // the index of the last four, which may overlap the others
	XORQ           BX, BX

four:
	CMPQ    BX, CX
	CMOVQGT CX, BX
	LOAD_FOUR
	SPANS(Y12, 1, Y2, Y3, Y4)
	SPANS(Y11, 8, Y5, Y6, Y7)
	VPSLLQ  $32, Y7, Y7
	VPOR    Y7, Y6, Y6
	VPOR    Y2, Y5, Y0
	VPAND   Y1, Y0, Y0  // the mover's single hops
	VPSHUFB Y3, Y15, Y3 // the lead of each row
	TALLY_LOW(Y4, Y3)
	TALLY(Y2, Y3)
	TALLY(Y5, Y3)
	TALLY(Y6, Y3)

	// A colour byte is 0x55 or 0xAA, so its sign is the sign that the row needs.
	// The sum of the unsigned bytes has the signed sum in its low byte.
	VPXOR     Y7, Y7, Y7
	VPCMPEQQ  Y7, Y0, Y0
	VPSIGNB   Y1, Y3, Y3
	VPSADBW   Y7, Y3, Y3
	VPSLLD    $24, Y3, Y3
	VPSRAD    $24, Y3, Y3
	VPBLENDVB Y0, unscored<>(SB), Y3, Y3
	VMOVDQU   inOrder<>(SB), Y0
	VPERMD    Y3, Y0, Y0
	VMOVDQU   X0, (DI)(BX*4)

	VPCMPGTD  X10, X0, X1
	VMOVMSKPS X1, AX
	XORL      $0xF, AX // set where a value is at most floor
	JNE       floored

	VMOVD        BX, X1
	VPBROADCASTD X1, X1
	VPADDD       laneIndexes<>(SB), X1, X1
	VPSLLD       $8, X0, X0
	VPOR         X1, X0, X0
	VPMINSD      X0, X9, X9
	CMPQ         BX, CX
	LEAQ         4(BX), BX
	JNE          four

	VPSHUFD $0x4E, X9, X0
	VPMINSD X0, X9, X9
	VPSHUFD $0xB1, X9, X0
	VPMINSD X0, X9, X9
	VPEXTRB $0, X9, AX
	MOVQ    AX, ret+40(FP)
	VZEROUPPER
	RET

floored:
	TZCNTL AX, AX // BSF on a processor that lacks it, to the same effect
	ADDQ   BX, AX
	MOVQ   AX, ret+40(FP)
	VZEROUPPER
	RET

// func largeMobilityAVX2(values *game.Value, positions *LargePosition, n int, fits *largeFits, height int, floor game.Value) int
TEXT ·largeMobilityAVX2(SB), NOSPLIT, $0-56
	MOVQ           values+0(FP), DI
	MOVQ           positions+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           fits+24(FP), R8
	MOVQ           height+32(FP), R9
	VBROADCASTI128 nibbleLead<>(SB), Y15
	VPBROADCASTD   lowNibbles<>(SB), Y14
	VPBROADCASTD   largeFits_across(R8), Y12
	VPBROADCASTQ   oddRows<>(SB), Y11
	VPCMPEQB       Y10, Y10, Y10
	VPABSB         Y10, Y10 // ones, to widen bytes with
	MOVL           unscored<>(SB), R10
	MOVL           $0x7FFFFFFF, R11 // the least value
	XORQ           DX, DX           // the index of the position

position:
	VPBROADCASTD LargePosition_colour(SI), Y9
	VPXOR        Y11, Y9, Y9 // the mover's colour in each of eight rows
	VPXOR        Y8, Y8, Y8  // the lead, in 16-bit parts
	VPXOR        Y7, Y7, Y7  // where jumps start
	XORQ         BX, BX      // the first of the eight rows

rows:
	VMOVDQU (SI)(BX*4), Y0
	VPXOR   Y1, Y1, Y1 // the lead of these rows, in bytes

	VPSRLD  $1, Y0, Y2
	VPAND   Y12, Y2, Y2 // open
	VPANDN  Y2, Y0, Y3  // onward
	VMOVDQA Y0, Y4      // far

across:
	VPSRLD $2, Y3, Y3
	VPSRLD $2, Y4, Y4
	VPXOR  Y0, Y4, Y5
	VPAND  Y2, Y5, Y5
	VPOR   Y5, Y7, Y7
	TALLY(Y5, Y1)
	VPAND  Y3, Y2, Y2
	VPTEST Y2, Y2
	JNE    across

	VMOVDQU 4(SI)(BX*4), Y2
	VPAND   (R8)(BX*4), Y2, Y2 // open
	MOVQ    BX, AX             // far

along:
	ADDQ    $2, AX
	VMOVDQU (SI)(AX*4), Y4
	VPXOR   Y0, Y4, Y5
	VPAND   Y2, Y5, Y5
	VPOR    Y5, Y7, Y7
	TALLY(Y5, Y1)
	VPANDN  Y2, Y4, Y2
	VPAND   4(SI)(AX*4), Y2, Y2
	VPAND   (R8)(AX*4), Y2, Y2
	VPTEST  Y2, Y2
	JNE     along

	VPSIGNB    Y9, Y1, Y1
	VPMADDUBSW Y1, Y10, Y1
	VPADDW     Y1, Y8, Y8
	ADDQ       $8, BX
	CMPQ       BX, R9
	JLT        rows

	VEXTRACTI128 $1, Y8, X1
	VPADDW       X1, X8, X8
	VPSHUFD      $0x4E, X8, X1
	VPADDW       X1, X8, X8
	VPSHUFD      $0xB1, X8, X1
	VPADDW       X1, X8, X8
	VPSRLD       $16, X8, X1
	VPADDW       X1, X8, X8
	VMOVD        X8, AX
	MOVWLSX      AX, AX
	VPTEST       Y9, Y7
	CMOVLEQ      R10, AX
	MOVL         AX, (DI)(DX*4)

	CMPL    AX, R11
	CMOVLLT AX, R11
	CMOVQLT DX, R12
	CMPL    AX, floor+40(FP)
	JLE     done
	ADDQ    $LargePosition__size, SI
	INCQ    DX
	CMPQ    DX, CX
	JLT     position

done:
	MOVQ R12, ret+48(FP)
	VZEROUPPER
	RET
