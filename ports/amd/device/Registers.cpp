// PTX's special registers and its queries about addresses, and sleeping.
#include "ports/amd/Services.h"
#include "ports/amd/device/Hardware.h"

namespace xvcc::amd {

[[gnu::weak]] uint32_t multiprocessors __asm__(XVCC_AMD_MULTIPROCESSORS_SYMBOL);

namespace {

/// Code object 5 passes the grid's size in blocks, then the block's size, before all else.
template <class T> uint32_t implicitArgument(int offset) {
  return *reinterpret_cast<const __attribute__((address_space(4))) T *>(implicitArguments() +
                                                                        offset);
}
uint32_t gridExtent(int axis) { return implicitArgument<uint32_t>(4 * axis); }
uint32_t blockExtent(int axis) { return implicitArgument<uint16_t>(12 + 2 * axis); }

} // namespace

XVCC_NVVM(uint32_t, read_ptx_sreg_tid_x)() { return workItemX(); }
XVCC_NVVM(uint32_t, read_ptx_sreg_tid_y)() { return workItemY(); }
XVCC_NVVM(uint32_t, read_ptx_sreg_tid_z)() { return workItemZ(); }
XVCC_NVVM(uint32_t, read_ptx_sreg_ctaid_x)() { return workGroupX(); }
XVCC_NVVM(uint32_t, read_ptx_sreg_ctaid_y)() { return workGroupY(); }
XVCC_NVVM(uint32_t, read_ptx_sreg_ctaid_z)() { return workGroupZ(); }
XVCC_NVVM(uint32_t, read_ptx_sreg_ntid_x)() { return blockExtent(0); }
XVCC_NVVM(uint32_t, read_ptx_sreg_ntid_y)() { return blockExtent(1); }
XVCC_NVVM(uint32_t, read_ptx_sreg_ntid_z)() { return blockExtent(2); }
XVCC_NVVM(uint32_t, read_ptx_sreg_nctaid_x)() { return gridExtent(0); }
XVCC_NVVM(uint32_t, read_ptx_sreg_nctaid_y)() { return gridExtent(1); }
XVCC_NVVM(uint32_t, read_ptx_sreg_nctaid_z)() { return gridExtent(2); }
XVCC_NVVM(uint32_t, read_ptx_sreg_laneid)() { return waveLane() % 32; }
XVCC_NVVM(uint32_t, read_ptx_sreg_warpsize)() { return 32; }

XVCC_NVVM(uint32_t, read_ptx_sreg_nsmid)() { return multiprocessors; }
/// Programs index arrays of `multiProcessorCount` with this, and the hardware's numbers have gaps.
/// So the blocks are dealt out in turn.
XVCC_NVVM(uint32_t, read_ptx_sreg_smid)() {
  return ((workGroupZ() * gridExtent(1) + workGroupY()) * gridExtent(0) + workGroupX()) %
         multiprocessors;
}

/// PTX allows any sleep from none to twice the request.
XVCC_NVVM(void, nanosleep)(uint32_t nanoseconds) {
  for (uint32_t slept = 128; slept <= nanoseconds && slept < 1000000; slept += 128)
    sleepFor(2);
}

XVCC_NVVM(bool, isspacep_shared)(const void *address) { return isShared(address); }
XVCC_NVVM(bool, isspacep_shared_cluster)(const void *address) { return isShared(address); }
XVCC_NVVM(bool, isspacep_local)(const void *address) { return isPrivate(address); }
XVCC_NVVM(bool, isspacep_global)(const void *address) {
  return !isShared(address) && !isPrivate(address);
}

} // namespace xvcc::amd
