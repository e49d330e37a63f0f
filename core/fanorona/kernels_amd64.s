//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A chain that can go on is kept as four words.
#define FOE 0
#define BLOCKED 8
#define WAYS 16
#define POINT 24
#define CHAIN 32

// There are two buffers, for the chains of one length and for those of the next. Each has room
// for a chain before its first, which is read and not used, and for one past its last.
#define BUFFER 16384
#define ROOM (BUFFER-2*CHAIN)

// PUSH adds a chain at DI if it can go on in any of the allowed ways, and moves DI past it.
// point is the offset of its pointMasks. It destroys occupied.
#define PUSH(foe, blocked, occupied, point, allowed) \
	VMOVQ     foe, X0;                                        \
	VMOVQ     occupied, X1;                                   \
	VPSHUFB   pointMasks_victimByte(R8)(point*1), X0, X0;     \
	VPSHUFB   pointMasks_landingByte(R8)(point*1), X1, X1;    \
	VPANDN    pointMasks_victimBit(R8)(point*1), X0, X0;      \
	VPAND     pointMasks_landingBit(R8)(point*1), X1, X1;     \
	VPOR      X1, X0, X0;                                     \
	VPCMPEQB  X2, X0, X0;                                     \
	VPMOVMSKB X0, occupied;                                   \
	MOVQ      foe, FOE(DI);                                   \
	MOVQ      blocked, BLOCKED(DI);                           \
	MOVQ      point, POINT(DI);                               \
	ANDL      allowed, occupied;                              \
	MOVQ      occupied, WAYS(DI);                             \
	LEAQ      CHAIN(DI), occupied;                            \
	CMOVQNE   occupied, DI;                                   \
	CMPQ      DI, R15;                                        \
	JHI       full

// func scanAVX2(batch *source, n int, t *kernelTables, few int) (turns, fewest int)
TEXT ·scanAVX2(SB), 0, $32784-48
	MOVQ  batch+0(FP), SI
	MOVQ  n+8(FP), R9
	MOVQ  t+16(FP), R8
	VPXOR X2, X2, X2
	LEAQ  (16+CHAIN)(SP), DI
	LEAQ  ROOM(DI), R15 // the end of the buffer that is being filled

source:
	MOVQ source_own(SI), BX
	MOVQ source_foe(SI), DX
	MOVQ source_captors(SI), R10

captor:
	TZCNTQ R10, CX
	SHLL   $6, CX
	LEAQ   (BX)(DX*1), AX
	PUSH(DX, BX, AX, CX, $-1)
	BLSRQ  R10, R10
	JNE    captor
	ADDQ   $source__size, SI
	DECQ   R9
	JNE    source

	LEAQ (16+CHAIN+BUFFER)(SP), R9 // the start of the buffer that is being read
	XORL R12, R12                  // turns
	MOVL $64, R13                  // fewest

length:
	// Swap the buffers. Reading backwards from DI makes each load wait for the stores that it needs.
	LEAQ -CHAIN(DI), SI
	MOVQ R9, DI
	LEAQ -ROOM(R15), R9
	LEAQ ROOM(DI), R15
	CMPQ SI, R9
	JCS  done
	MOVQ WAYS(SI), R10

capture:
	TZCNTL R10, AX
	MOVQ   POINT(SI), R11
	LEAQ   (R11)(AX*4), R11
	LEAQ   kernelTables_captures(R8)(R11*8), R11 // the kernelCapture
	MOVQ   FOE(SI), DX
	MOVQ   BLOCKED(SI), BX

	// Go on to the next way, or to the next chain if this was the last.
	LEAQ    -CHAIN(SI), AX
	BLSRL   R10, R10
	CMOVQEQ (WAYS-CHAIN)(SI), R10
	CMOVQEQ AX, SI

	// The run ends at the first point of the line that holds no enemy: the lowest such bit, or the highest.
	ANDNQ   kernelCapture_line(R11), DX, AX
	BLSMSKQ AX, CX
	ORQ     $1, AX
	LZCNTQ  AX, AX
	MOVQ    kernelCapture_down(R11), R14
	SARXQ   AX, R14, AX
	TESTQ   R14, R14
	CMOVQNE AX, CX
	ANDQ    kernelCapture_line(R11), CX
	ANDNQ   DX, CX, DX

	ORQ     kernelCapture_landing(R11), BX
	LEAQ    (BX)(DX*1), AX
	POPCNTQ DX, CX
	RORXQ   $1, AX, R14
	ANDNQ   DX, R14, R14
	ANDQ    kernelTables_right(R8), R14
	CMOVQEQ R14, CX
	CMPQ    CX, R13
	CMOVQLT CX, R13
	INCQ    R12

	MOVL kernelCapture_to(R11), CX
	PUSH(DX, BX, AX, CX, kernelCapture_allowed(R11))
	CMPQ SI, R9
	JCC  capture
	CMPQ R13, few+24(FP)
	JGT  length

done:
	MOVQ R12, turns+32(FP)
	MOVQ R13, fewest+40(FP)
	RET

full:
	MOVQ $0, turns+32(FP)
	MOVQ $0, fewest+40(FP)
	RET

// func captorsAVX2(own, foe uint64, t *kernelTables) uint64
TEXT ·captorsAVX2(SB), NOSPLIT, $0-32
	MOVQ         t+16(FP), AX
	VPBROADCASTQ own+0(FP), Y0
	VPBROADCASTQ foe+8(FP), Y1
	VMOVDQU      kernelTables_one(AX), Y6
	VMOVDQU      kernelTables_two(AX), Y7
	VPOR         Y0, Y1, Y2              // occupied
	VPSRLVQ      Y6, Y2, Y3
	VPANDN       kernelTables_trio(AX), Y3, Y3 // emptyMiddle
	VPSRLVQ      Y7, Y1, Y4              // foeLast
	VPSRLVQ      Y7, Y2, Y5
	VPANDN       Y1, Y5, Y5              // FS.
	VPANDN       Y4, Y2, Y2              // .SF
	VPOR         Y5, Y2, Y2
	VPAND        kernelTables_trio(AX), Y2, Y2
	VPSLLVQ      Y6, Y2, Y2
	VPAND        Y3, Y4, Y4              // S.F
	VPAND        Y3, Y1, Y1
	VPSLLVQ      Y7, Y1, Y1              // F.S
	VPOR         Y4, Y2, Y2
	VPOR         Y1, Y2, Y2
	VEXTRACTI128 $1, Y2, X1
	VPOR         X1, X2, X2
	VPSHUFD      $0x4E, X2, X1
	VPOR         X1, X2, X2
	VPAND        X0, X2, X2
	VMOVQ        X2, ret+24(FP)
	VZEROUPPER
	RET
