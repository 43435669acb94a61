// The API as programs see it. Each call jumps through the table that ChooseRuntime.cpp picks, which
// is this copy's or that of another copy in the process. Link.cmake writes the two included files.
#include "identity.h"

.macro entry name
  .pushsection .data.rel.ro, "aw"
1:.quad \name\().own
  .popsection
  .globl \name
  .type \name, @function
\name:
  .cfi_startproc
  mov $(1b - xvccOwnTable), %r11d
  jmp dispatch
  .cfi_endproc
  .size \name, . - \name
.endm

  .section .data.rel.ro, "aw"
  .balign 8
  .globl xvccOwnTable
  .hidden xvccOwnTable
xvccOwnTable:

  .text
#include "entry_points.inc"

// No function of the API takes a floating-point argument, or a variable number of them.
dispatch:
  .cfi_startproc
  mov xvccChosenTable(%rip), %rax
  test %rax, %rax
  jz 1f
  jmp *(%rax,%r11)
1:
.irp register, rdi, rsi, rdx, rcx, r8, r9, r11
  push %\register
  .cfi_adjust_cfa_offset 8
.endr
  call xvccChooseTable
.irp register, r11, r9, r8, rcx, rdx, rsi, rdi
  pop %\register
  .cfi_adjust_cfa_offset -8
.endr
  jmp dispatch
  .cfi_endproc

// How other copies find this one's choice, even if the program exports no symbols.
  .section .note.xvcc.runtime, "a", @note
  .balign 4
  .globl xvccNote
  .hidden xvccNote
xvccNote:
  .long 16, 4, 1
  .ascii "xvcc"
  .asciz IDENTITY
  .long xvccChosenTable - .

  .section .note.GNU-stack, "", @progbits
