#include "ports/cpu/runtime/ExecutorLibrary.h"

// Not #embed, whose file ccache doesn't see.
asm(".pushsection .rodata\n"
    "xvccExecutorBegin: .incbin \"" XVCC_CPU_EXECUTOR "\"\n"
    "xvccExecutorEnd: .popsection");

extern "C" [[gnu::visibility("hidden")]] const std::byte xvccExecutorBegin[], xvccExecutorEnd[];

#ifdef XVCC_THREAD_LIBRARY
asm(".pushsection .rodata\n"
    "xvccThreadsBegin: .incbin \"" XVCC_THREAD_LIBRARY "\"\n"
    "xvccThreadsEnd: .popsection");

extern "C" [[gnu::visibility("hidden")]] const std::byte xvccThreadsBegin[], xvccThreadsEnd[];

std::span<const std::byte> xvcc::cpu::threadLibrary() { return {xvccThreadsBegin, xvccThreadsEnd}; }
#else
std::span<const std::byte> xvcc::cpu::threadLibrary() { return {}; }
#endif

std::span<const std::byte> xvcc::cpu::executorLibrary() {
  return {xvccExecutorBegin, xvccExecutorEnd};
}
