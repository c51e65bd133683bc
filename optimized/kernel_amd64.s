//go:build !purego

#include "textflag.h"

// SPLAT fills Y, whose low half is X, with the low byte of V. It clobbers AX.
#define SPLAT(V, X, Y) MOVL V, AX; VMOVD AX, X; VPBROADCASTB X, Y

// FOLD combines the 32 bytes of Y by OP into AX. It clobbers X0.
#define FOLD(OP, X, Y) \
	VEXTRACTI128 $1, Y, X0; OP X0, X, X; \
	VPSRLDQ $8, X, X0; OP X0, X, X; \
	VPSRLDQ $4, X, X0; OP X0, X, X; \
	VPSRLDQ $2, X, X0; OP X0, X, X; \
	VPSRLDQ $1, X, X0; OP X0, X, X; \
	VPEXTRB $0, X, AX

// func mergeAVX2(dst, src *grid, height int, backwards bool) uint8
TEXT ·mergeAVX2(SB), NOSPLIT, $0-33
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ height+16(FP), CX
	MOVQ $32, DX
	DECQ CX
	CMPB backwards+24(FP), $0
	JEQ  start
	MOVQ CX, AX
	SHLQ $5, AX
	ADDQ AX, SI
	NEGQ DX

start:
	VPXOR   Y7, Y7, Y7
	VPXOR   Y6, Y6, Y6 // the largest tile so far
	VMOVDQU (SI), Y5   // the open tile
	TESTQ   CX, CX
	JEQ     last

row:
	ADDQ     DX, SI
	VMOVDQU  (SI), Y0
	VPCMPEQB Y0, Y7, Y1 // empty
	VPCMPEQB Y0, Y5, Y2 // equal, as -1
	VPSUBB   Y2, Y5, Y3
	VPANDN   Y3, Y1, Y3 // pushed out
	VPAND    Y1, Y5, Y5
	VPANDN   Y0, Y2, Y0
	VPOR     Y0, Y5, Y5
	VMOVDQU  Y3, (DI)
	VPMAXUB  Y3, Y6, Y6
	ADDQ     $32, DI
	DECQ     CX
	JNE      row

last:
	VMOVDQU Y5, (DI)
	VPMAXUB Y5, Y6, Y6
	FOLD(VPMAXUB, X6, Y6)
	MOVB    AX, ret+32(FP)
	VZEROUPPER
	RET

// An exponent takes five bits, so a tile carries three bits of its rise in the
// top of its own byte. A second round, with the gaps counted again, serves the
// rises of 8 and 16.
//
// func compactAVX2(cells *grid, height int) int
TEXT ·compactAVX2(SB), NOSPLIT, $0-24
	MOVQ  cells+0(FP), DI
	MOVQ  height+8(FP), R8
	MOVQ  R8, R9
	SHLQ  $5, R9
	ADDQ  DI, R9         // the end of the rows
	VPXOR Y7, Y7, Y7
	SPLAT($0xE0, X8, Y8)
	MOVQ  $5, AX
	VMOVQ AX, X9         // how far this round's bits are from the top
	MOVQ  $32, DX        // the rise, in bytes

round:
	VPXOR Y5, Y5, Y5 // gaps
	VPXOR Y6, Y6, Y6 // every bit that some rise has
	MOVQ  DI, SI

tag:
	VPANDN   (SI), Y8, Y0
	VPCMPEQB Y0, Y7, Y1
	VPANDN   Y5, Y1, Y2
	VPSUBB   Y1, Y5, Y5
	VPOR     Y2, Y6, Y6
	VPSLLW   X9, Y2, Y2
	VPAND    Y8, Y2, Y2
	VPOR     Y2, Y0, Y0
	VMOVDQU  Y0, (SI)
	ADDQ     $32, SI
	CMPQ     SI, R9
	JB       tag

	FOLD(VPOR, X6, Y6)
	MOVQ AX, BX
	SHLQ $5, BX            // in bytes, as DX
	SPLAT($0x20, X4, Y4)   // the tag bit for DX
	MOVQ $3, CX

bit:
	TESTQ DX, BX
	JEQ   nextbit
	MOVQ  DI, R10
	LEAQ  (DI)(DX*1), SI

rise:
	VMOVDQU  (SI), Y0
	VPAND    Y4, Y0, Y1
	VPCMPEQB Y4, Y1, Y1
	VPAND    Y0, Y1, Y1
	VPXOR    Y1, Y0, Y0
	VMOVDQU  Y0, (SI)
	VPOR     (R10), Y1, Y1
	VMOVDQU  Y1, (R10)
	ADDQ     $32, SI
	ADDQ     $32, R10
	CMPQ     SI, R9
	JB       rise

nextbit:
	VPADDB Y4, Y4, Y4
	ADDQ   DX, DX
	DECQ   CX
	JNE    bit

	CMPQ  BX, DX
	JB    done
	MOVQ  $2, AX
	VMOVQ AX, X9
	JMP   round

done:
	FOLD(VPMINUB, X5, Y5)
	SUBQ    AX, R8
	MOVQ    $1, AX
	CMOVQEQ AX, R8
	MOVQ    R8, ret+16(FP)

untag:
	VPANDN  (DI), Y8, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	DECQ    R8
	JNE     untag
	VZEROUPPER
	RET

// Reading 32 bytes from offset 32-n gives a mask of the first n lanes.
DATA lanes<>+0(SB)/8, $-1
DATA lanes<>+8(SB)/8, $-1
DATA lanes<>+16(SB)/8, $-1
DATA lanes<>+24(SB)/8, $-1
GLOBL lanes<>(SB), RODATA|NOPTR, $64

// ZIP interleaves eight cells of rows R and R+1 into the low half of Y.
#define ZIP(R, X) VMOVQ (R*32)(SI), X; VMOVQ (R*32+32)(SI), X14; VPUNPCKLBW X14, X, X

// SPLIT interleaves A and B by OP's halves into A and T.
#define SPLIT(LO, HI, A, B, T) HI B, A, T; LO B, A, A

// STORE writes output rows R and R+1 from the halves A and B of both.
#define STORE(R, A, B) \
	SPLIT(VPUNPCKLQDQ, VPUNPCKHQDQ, A, B, Y14); \
	VPAND Y13, A, A; VMOVDQU A, (R*32)(DI); \
	VPAND Y13, Y14, Y14; VMOVDQU Y14, (R*32+32)(DI)

// Eight columns at a time. Rows 16 to 19 ride in the high halves, above rows 0
// to 3, so the same four rounds of interleaving put them in lanes 16 to 19.
//
// func transposeAVX2(dst, src *grid, height, width int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-32
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	LEAQ    lanes<>+32(SB), AX
	SUBQ    height+16(FP), AX
	VMOVDQU (AX), Y13
	MOVQ    width+24(FP), CX

strip:
	ZIP(0, X0)
	ZIP(2, X1)
	ZIP(4, X2)
	ZIP(6, X3)
	ZIP(8, X4)
	ZIP(10, X5)
	ZIP(12, X6)
	ZIP(14, X7)
	ZIP(16, X8)
	ZIP(18, X9)
	VINSERTI128 $1, X8, Y0, Y0
	VINSERTI128 $1, X9, Y1, Y1

	SPLIT(VPUNPCKLWD, VPUNPCKHWD, Y0, Y1, Y8)
	SPLIT(VPUNPCKLWD, VPUNPCKHWD, Y2, Y3, Y9)
	SPLIT(VPUNPCKLWD, VPUNPCKHWD, Y4, Y5, Y10)
	SPLIT(VPUNPCKLWD, VPUNPCKHWD, Y6, Y7, Y11)

	SPLIT(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y2, Y1)
	SPLIT(VPUNPCKLDQ, VPUNPCKHDQ, Y4, Y6, Y5)
	SPLIT(VPUNPCKLDQ, VPUNPCKHDQ, Y8, Y9, Y3)
	SPLIT(VPUNPCKLDQ, VPUNPCKHDQ, Y10, Y11, Y7)

	STORE(0, Y0, Y4)
	STORE(2, Y1, Y5)
	STORE(4, Y8, Y10)
	STORE(6, Y3, Y7)

	ADDQ $8, SI
	ADDQ $256, DI
	SUBQ $8, CX
	JGT  strip
	VZEROUPPER
	RET

// The weights 0, 1, 2, 4, ... 128, indexed by how far an exponent exceeds the floor.
DATA weights<>+0(SB)/8, $0x4020100804020100
DATA weights<>+8(SB)/8, $0x80
GLOBL weights<>(SB), RODATA|NOPTR, $16

// func weighAVX2(cells *grid, height int, floor uint8) int
TEXT ·weighAVX2(SB), NOSPLIT, $0-32
	MOVQ           cells+0(FP), SI
	MOVQ           height+8(FP), CX
	MOVBLZX        floor+16(FP), DX
	SPLAT(DX, X4, Y4)
	VBROADCASTI128 weights<>(SB), Y5
	VPXOR          Y6, Y6, Y6
	VPXOR          Y7, Y7, Y7

row:
	VMOVDQU  (SI), Y0
	VPSUBUSB Y4, Y0, Y0
	VPSHUFB  Y0, Y5, Y0
	VPSADBW  Y7, Y0, Y0
	VPADDQ   Y0, Y6, Y6
	ADDQ     $32, SI
	DECQ     CX
	JNE      row

	VEXTRACTI128 $1, Y6, X0
	VPADDQ       X0, X6, X6
	VPSRLDQ      $8, X6, X0
	VPADDQ       X0, X6, X6
	VMOVQ        X6, AX
	MOVQ         AX, ret+24(FP)
	VZEROUPPER
	RET

// func pairedAVX2(cells *grid, height int, exponent uint8) bool
TEXT ·pairedAVX2(SB), NOSPLIT, $0-25
	MOVQ    cells+0(FP), SI
	MOVQ    height+8(FP), CX
	MOVBLZX exponent+16(FP), DX
	SPLAT(DX, X4, Y4)
	VPXOR   Y7, Y7, Y7
	XORL    R8, R8 // above
	XORL    R9, R9 // pairs found

row:
	VMOVDQU   (SI), Y0
	VPCMPEQB  Y0, Y4, Y1
	VPCMPEQB  Y0, Y7, Y2
	VPMOVMSKB Y1, AX // such
	VPMOVMSKB Y2, BX // empty
	LEAL      (BX)(AX*2), DX
	ORL       R8, DX
	ANDL      AX, DX
	ORL       DX, R9
	ANDL      BX, R8
	ORL       AX, R8
	ADDQ      $32, SI
	DECQ      CX
	JNE       row

	TESTL R9, R9
	SETNE ret+24(FP)
	VZEROUPPER
	RET
