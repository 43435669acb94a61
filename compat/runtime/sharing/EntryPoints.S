// The API as programs see it. Each call jumps through the table that ChooseRuntime.cpp picks, which
// is this copy's or that of another copy in the process.
// The build defines IDENTITY, which is the same for copies whose tables match.
.set slot, 0
.macro entry name
  .globl \name
  .type \name, @function
\name:
  .cfi_startproc
  mov $slot, %r11d
  jmp dispatch
  .cfi_endproc
  .size \name, . - \name
  .set slot, slot + 8
.endm

  .text
#define XVCC_CALL(Result, name, parameters) entry name
#define XVCC_STREAM_CALL(Result, name, suffix, parameters) entry name; entry name##suffix
#define XVCC_COMPILER_CALL XVCC_CALL
#include "compat/runtime/api.def"
#define XVCC_DRIVER_CALL(name, since, parameters) entry xvcc_##name; entry xvcc_##name##_ptsz
#include "compat/runtime/driver.def"

// No call that works takes a floating-point argument, or a variable number of them.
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
