#include "ports/cpu/runtime/ExecutorLibrary.h"

// Not #embed, whose file ccache doesn't see.
asm(".pushsection .rodata\n"
    "xvccExecutorBegin: .incbin \"" XVCC_CPU_EXECUTOR "\"\n"
    "xvccExecutorEnd: .popsection");

extern "C" [[gnu::visibility("hidden")]] const std::byte xvccExecutorBegin[], xvccExecutorEnd[];

std::span<const std::byte> xvcc::cpu::executorLibrary() {
  return {xvccExecutorBegin, xvccExecutorEnd};
}
