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

// The shifts that bring each column of a small board to the top bits of its bytes.
DATA columnShifts<>+0(SB)/8, $7
DATA columnShifts<>+8(SB)/8, $6
DATA columnShifts<>+16(SB)/8, $5
DATA columnShifts<>+24(SB)/8, $4
DATA columnShifts<>+32(SB)/8, $3
DATA columnShifts<>+40(SB)/8, $2
DATA columnShifts<>+48(SB)/8, $1
GLOBL columnShifts<>(SB), RODATA|NOPTR, $64

// Read from the right place, this has the first 4, 3, 2 or 1 small positions set.
DATA firstLanes<>+0(SB)/8, $-1
DATA firstLanes<>+8(SB)/8, $-1
DATA firstLanes<>+16(SB)/8, $-1
DATA firstLanes<>+24(SB)/8, $-1
DATA firstLanes<>+32(SB)/8, $-1
DATA firstLanes<>+40(SB)/8, $-1
DATA firstLanes<>+48(SB)/8, $-1
DATA firstLanes<>+56(SB)/8, $-1
GLOBL firstLanes<>(SB), RODATA|NOPTR, $128

// Added to the lead of each row, this makes it positive. Eight of them are LEAD_BIAS.
DATA rowBias<>(SB)/4, $0x20202020
GLOBL rowBias<>(SB), RODATA|NOPTR, $4
#define LEAD_BIAS 256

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

// LEADS scores the four boards in Y0 for the colours in Y1. It leaves the signed lead of each row
// in the bytes of Y3, and the mover's single hops in Y0. Y12 and Y11 hold the fits.
#define LEADS \
	SPANS(Y12, 1, Y2, Y3, Y4); \
	SPANS(Y11, 8, Y5, Y6, Y7); \
	VPSLLQ  $32, Y7, Y7;       \
	VPOR    Y7, Y6, Y6;        \
	VPOR    Y2, Y5, Y0;        \
	VPAND   Y1, Y0, Y0;        \
	VPSHUFB Y3, Y15, Y3;       \
	TALLY_LOW(Y4, Y3);         \
	TALLY(Y2, Y3);             \
	TALLY(Y5, Y3);             \
	TALLY(Y6, Y3);             \
	VPSIGNB Y1, Y3, Y3 // a colour byte is 0x55 or 0xAA, so its sign is the sign that the row needs

// MATCH sets a bit of legal for each of 64 patterns at R8, from the first, that the lines in Y2 match.
#define MATCH(first, legal) \
	VPSHUFB   (patterns_line+first)(R8), Y2, Y3;      \
	VPSHUFB   (patterns_line+first+32)(R8), Y2, Y4;   \
	VPAND     (patterns_cells+first)(R8), Y3, Y3;     \
	VPAND     (patterns_cells+first+32)(R8), Y4, Y4;  \
	VPCMPEQB  (patterns_stones+first)(R8), Y3, Y3;    \
	VPCMPEQB  (patterns_stones+first+32)(R8), Y4, Y4; \
	VPMOVMSKB Y3, legal;                              \
	VPMOVMSKB Y4, AX;                                 \
	SHLQ      $32, AX;                                \
	ORQ       AX, legal

// UNLESS_SET replaces an empty word of jumps, and its changes, with another.
#define UNLESS_SET(word, changes, otherWord, otherChanges) \
	TESTQ   word, word;      \
	CMOVQEQ otherWord, word; \
	CMOVQEQ otherChanges, changes

// FIND_JUMPS finds the legal jumps on the board that fills Y9, by the patterns at R8, and
// counts them in CX. It queues them for NEXT_JUMP as three words of bits, R11 to R13, whose
// changes are at R8 to R10. Empty words are closed up, and the last is repeated to fill the queue.
#define FIND_JUMPS \
	VPSLLVQ      columnShifts<>+0(SB), Y9, Y2;  \
	VPSLLVQ      columnShifts<>+32(SB), Y9, Y3; \
	VPMOVMSKB    Y2, AX;                        \
	VPMOVMSKB    Y3, CX;                        \
	SHLQ         $32, CX;                       \
	ORQ          CX, AX;                        \
	VMOVQ        AX, X2;                        \
	VPBROADCASTQ X2, Y2;                        \
	VPBLENDD     $0x33, Y9, Y2, Y2;             \
	MATCH(0, R11);                              \
	MATCH(64, R12);                             \
	MATCH(128, R13);                            \
	POPCNTQ      R11, CX;                       \
	POPCNTQ      R12, AX;                       \
	ADDQ         AX, CX;                        \
	POPCNTQ      R13, AX;                       \
	ADDQ         AX, CX;                        \
	LEAQ         (patterns_changes+1024)(R8), R10; \
	LEAQ         (patterns_changes+512)(R8), R9;   \
	ADDQ         $patterns_changes, R8;         \
	UNLESS_SET(R12, R9, R13, R10);              \
	UNLESS_SET(R11, R8, R12, R9);               \
	CMOVQEQ      R13, R12;                      \
	CMOVQEQ      R10, R9;                       \
	UNLESS_SET(R12, R9, R11, R8);               \
	UNLESS_SET(R13, R10, R12, R9)

// NEXT_JUMP takes the changes of the next jump from the queue, with no branch.
// Past the last jump it repeats some of the earlier ones.
#define NEXT_JUMP(changes) \
	TZCNTQ  R11, AX;             \
	VPBROADCASTQ (R8)(AX*8), changes; \
	BLSRQ   R11, R11;            \
	CMOVQEQ R12, R11;            \
	CMOVQEQ R9, R8;              \
	CMOVQEQ R13, R12;            \
	CMOVQEQ R10, R9

// func smallJumpsAVX2(out *[mostSmallJumps]SmallPosition, p *SmallPosition, jumps *patterns) int
TEXT ·smallJumpsAVX2(SB), NOSPLIT, $0-32
	MOVQ         out+0(FP), DI
	MOVQ         p+8(FP), SI
	MOVQ         jumps+16(FP), R8
	VPBROADCASTQ SmallPosition_stones(SI), Y9
	VPBROADCASTQ SmallPosition_colour(SI), Y1
	VPCMPEQD     Y0, Y0, Y0
	VPXOR        Y0, Y1, Y1 // the opponent's colour
	FIND_JUMPS
	MOVQ         CX, ret+24(FP)
	TESTQ        CX, CX
	JEQ          done

four:
	NEXT_JUMP(Y2)
	NEXT_JUMP(Y3)
	NEXT_JUMP(Y4)
	NEXT_JUMP(Y5)
	VPBLENDD $0xF0, Y3, Y2, Y2
	VPBLENDD $0xF0, Y5, Y4, Y4
	VPXOR    Y9, Y2, Y2
	VPXOR    Y9, Y4, Y4
	VPBLENDD $0xCC, Y1, Y2, Y2
	VPBLENDD $0xCC, Y1, Y4, Y4
	VMOVDQU  Y2, (DI)
	VMOVDQU  Y4, 32(DI)
	ADDQ     $64, DI
	SUBQ     $4, CX
	JGT      four

done:
	VZEROUPPER
	RET

// func smallBestLeafAVX2(p *SmallPosition, jumps *patterns, fits *smallFits, enough game.Value) (best game.Value, scored, successors int)
TEXT ·smallBestLeafAVX2(SB), NOSPLIT, $64-56
	MOVQ           p+0(FP), SI
	MOVQ           jumps+8(FP), R8
	VPBROADCASTQ   SmallPosition_stones(SI), Y9
	FIND_JUMPS
	MOVQ           CX, successors+48(FP)
	TESTQ          CX, CX
	JEQ            unscored
	MOVQ           fits+16(FP), AX
	VBROADCASTI128 nibbleLead<>(SB), Y15
	VPBROADCASTD   lowNibbles<>(SB), Y14
	VPBROADCASTQ   smallFits_across(AX), Y12
	VPBROADCASTQ   smallFits_down(AX), Y11
	VPBROADCASTQ   SmallPosition_colour(SI), Y1
	VPCMPEQD       Y10, Y10, Y10 // in each lane, the lowest lead
	VPXOR          Y10, Y1, Y1   // the colour of the mover in a leaf
	VPBROADCASTD   rowBias<>(SB), Y0
	VMOVDQU        Y0, 32(SP)

	// A leaf stops the loop if its biased lead is below this. One with no jump is given 0.
	MOVL         $(LEAD_BIAS+1), AX
	MOVL         $1, BX
	SUBL         enough+24(FP), AX
	CMOVLLE      BX, AX
	VMOVD        AX, X0
	VPBROADCASTQ X0, Y0
	VMOVDQU      Y0, 0(SP)
	XORL         BX, BX

four:
	NEXT_JUMP(Y2)
	NEXT_JUMP(Y3)
	NEXT_JUMP(Y4)
	NEXT_JUMP(Y5)
	VPBLENDD  $0x0C, Y3, Y2, Y2
	VPBLENDD  $0xC0, Y5, Y4, Y4
	VPBLENDD  $0xF0, Y4, Y2, Y0
	VPXOR     Y9, Y0, Y0
	LEADS
	VPXOR     Y7, Y7, Y7
	VPCMPEQQ  Y7, Y0, Y0
	VPADDB    32(SP), Y3, Y3
	VPSADBW   Y7, Y3, Y3
	VPANDN    Y3, Y0, Y3
	VMOVDQU   0(SP), Y0
	VPCMPGTD  Y3, Y0, Y0
	VMOVMSKPS Y0, AX
	TESTL     AX, AX
	JNE       stopped
	VPMINUD   Y3, Y10, Y10
	ADDQ      $4, BX
	CMPQ      BX, CX
	JLT       four

	VEXTRACTI128 $1, Y10, X0
	VPMINUD      X10, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPMINUD      X1, X0, X0
	VMOVD        X0, DX
	MOVL         $LEAD_BIAS, AX
	SUBL         DX, AX
	MOVL         AX, best+32(FP)
	MOVQ         CX, scored+40(FP)
	VZEROUPPER
	RET

stopped:
	TZCNTL  AX, AX // twice the lane
	VMOVDQU Y3, 0(SP)
	MOVL    (SP)(AX*4), DX
	TESTL   DX, DX
	JEQ     unscored
	SHRL    $1, AX
	LEAQ    1(BX)(AX*1), BX
	MOVL    $LEAD_BIAS, AX
	SUBL    DX, AX
	MOVL    AX, best+32(FP)
	MOVQ    BX, scored+40(FP)
	VZEROUPPER
	RET

unscored:
	MOVL $0, best+32(FP)
	MOVQ $0, scored+40(FP)
	MOVQ $0, successors+48(FP)
	VZEROUPPER
	RET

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
	LEAQ           firstLanes<>+64(SB), DX
	SHLQ           $4, CX // the bytes that are left
	MOVL           $64, R8

four:
	// A masked load reads nothing past the last position, and gives an empty board there.
	MOVQ        CX, AX
	CMPQ        AX, R8
	CMOVQGT     R8, AX
	NEGQ        AX
	VMOVDQU     (DX)(AX*1), Y2
	VMOVDQU     32(DX)(AX*1), Y3
	VPMASKMOVQ  (SI), Y2, Y2
	VPMASKMOVQ  32(SI), Y3, Y3
	VPUNPCKLQDQ Y3, Y2, Y0
	VPUNPCKHQDQ Y3, Y2, Y1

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
	ADDQ    R8, SI
	SUBQ    R8, CX
	JGT     four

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
	CMPQ        BX, CX
	CMOVQGT     CX, BX
	LEAQ        (BX)(BX*1), AX
	VMOVDQU     (SI)(AX*8), Y1
	VPUNPCKLQDQ 32(SI)(AX*8), Y1, Y0 // the stones, in the order 0, 2, 1, 3
	VPUNPCKHQDQ 32(SI)(AX*8), Y1, Y1 // the colours
	LEADS

	// The sum of the unsigned bytes has the signed sum in its low byte.
	VPXOR     Y7, Y7, Y7
	VPCMPEQQ  Y7, Y0, Y0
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
	TZCNTL AX, AX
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
