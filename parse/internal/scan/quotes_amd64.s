#include "textflag.h"

// MATCH sets a bit of dst for each byte of the block in Y0 and Y1 that equals those of want.
#define MATCH(want, dst) \
	VPCMPEQB  want, Y0, Y2 \
	VPCMPEQB  want, Y1, Y3 \
	VPMOVMSKB Y2, dst      \
	VPMOVMSKB Y3, R10      \
	SHLQ      $32, R10     \
	ORQ       R10, dst

// TAKE moves the lowest bit of AX to the nth offset from R11. With no bit left, what it writes is not counted.
#define TAKE(n) \
	TZCNTQ AX, R10 \
	BLSRQ  AX, AX  \
	ADDL   R12, R10 \
	MOVL   R10, (4*n)(R11)

// func findQuotes(out, last *int32, text *byte, blocks int) int
TEXT ·findQuotes(SB), NOSPLIT, $0-40
	MOVQ         out+0(FP), DI
	MOVQ         last+8(FP), R9
	MOVQ         text+16(FP), SI
	MOVQ         blocks+24(FP), CX
	XORL         DX, DX                  // 1 if the block's first byte is escaped
	MOVL         $1, R12                 // the offset after that byte
	MOVQ         $0x5555555555555555, R8 // the even places
	MOVL         $0x22, AX
	VMOVD        AX, X4
	VPBROADCASTB X4, Y4                  // quotes
	MOVL         $0x5c, AX
	VMOVD        AX, X5
	VPBROADCASTB X5, Y5                  // backslashes

block:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MATCH(Y4, AX)
	MATCH(Y5, BX)
	ANDNQ   AX, DX, AX
	ANDNQ   BX, DX, BX

	// Adding its first bit to a run of backslashes sets the bit after the run. That byte
	// is escaped if the run's length is odd: if one of the two places is even, and one odd.
	LEAQ  (BX)(BX*1), R10
	ANDNQ BX, R10, R10    // the first bits of runs
	ANDNQ R10, R8, R11    // those at odd places
	ANDQ  R8, R10         // and at even ones
	ADDQ  BX, R10
	ANDNQ R10, R8, R10
	XORL  DX, DX
	ADDQ  BX, R11
	ADCL  $0, DX
	ANDQ  R8, R11
	ORQ   R11, R10
	ANDNQ AX, R10, AX
	JZ    next

	// Taking more offsets than there are costs less than a branch for each.
	MOVQ    DI, R11
	POPCNTQ AX, R10
	LEAQ    (DI)(R10*4), DI

offsets:
	TAKE(0)
	TAKE(1)
	TAKE(2)
	TAKE(3)
	TAKE(4)
	TAKE(5)
	TAKE(6)
	TAKE(7)
	TAKE(8)
	TAKE(9)
	TAKE(10)
	TAKE(11)
	ADDQ  $48, R11
	TESTQ AX, AX
	JNZ   offsets
	CMPQ  DI, R9
	JHI   done

next:
	ADDQ $64, SI
	ADDL $64, R12
	DECQ CX
	JNZ  block

done:
	VZEROUPPER
	SUBQ out+0(FP), DI
	SHRQ $2, DI
	MOVQ DI, ret+32(FP)
	RET
