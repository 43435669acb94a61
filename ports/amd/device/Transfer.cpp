// Copies and fills as a kernel, which unlike HIP's own does nothing after a failure.
#include "ports/amd/Services.h"
#include "ports/amd/device/Hardware.h"

namespace xvcc::amd {

XVCC_NVVM(uint32_t, read_ptx_sreg_nctaid_x)();
XVCC_NVVM(uint32_t, read_ptx_sreg_nctaid_y)();

namespace {

template <uint32_t size> void write(const Transfer &transfer, uint64_t row, uint64_t column) {
  char *to = static_cast<char *>(transfer.to) + row * transfer.toPitch + column;
  if (const auto *from = static_cast<const char *>(transfer.from))
    __builtin_memcpy(to, from + row * transfer.fromPitch + column, size);
  else
    __builtin_memset(to, transfer.byte, size);
}

} // namespace

XVCC_NVVM(void, transfer)(const Transfer &transfer) {
  constexpr uint64_t piece = Transfer::bytesPerThread;
  uint64_t thread = workGroupX() * Transfer::threadsPerBlock + workItemX();
  uint64_t threads = __xvcc_amd_read_ptx_sreg_nctaid_x() * uint64_t{Transfer::threadsPerBlock};
  uint64_t whole = transfer.width / piece * piece;
  for (uint64_t row = workGroupY(); row < transfer.height;
       row += __xvcc_amd_read_ptx_sreg_nctaid_y()) {
    for (uint64_t column = thread * piece; column < whole; column += threads * piece)
      write<piece>(transfer, row, column);
    if (whole + thread < transfer.width)
      write<1>(transfer, row, whole + thread);
  }
}

} // namespace xvcc::amd
