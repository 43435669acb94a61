// Watches three calls from HIP to ROCr, of which the kernel driver is never told.
#include "tools/emulate/driver/Interposition.h"
#include "tools/emulate/driver/Kfd.h"

#include <dlfcn.h>

using namespace xvcc::emulate;

namespace {

void *rocr() { return dlopen("libhsa-runtime64.so.1", RTLD_LAZY | RTLD_NOLOAD); }

} // namespace

// The driver sees whole pages; the size asked for makes bounds exact.
XVCC_INTERPOSE int hsa_amd_memory_pool_allocate(uint64_t pool, size_t size, uint32_t flags,
                                                void **pointer) {
  static auto *next =
      lookUp<decltype(hsa_amd_memory_pool_allocate)>(rocr(), "hsa_amd_memory_pool_allocate");
  int status = next(pool, size, flags, pointer);
  if (status == 0)
    Kfd::instance().space.setRequestedSize(reinterpret_cast<uint64_t>(*pointer), size);
  return status;
}

// HIP rings a doorbell with this.
XVCC_INTERPOSE void hsa_signal_store_screlease(uint64_t signal, int64_t value) {
  static auto *next =
      lookUp<decltype(hsa_signal_store_screlease)>(rocr(), "hsa_signal_store_screlease");
  next(signal, value);
  Queue::wakeAll();
}

// HIP would spin while a kernel runs, and take a core from the emulator.
XVCC_INTERPOSE int64_t hsa_signal_wait_scacquire(uint64_t signal, int condition, int64_t value,
                                                 uint64_t timeout, int) {
  static auto *next =
      lookUp<decltype(hsa_signal_wait_scacquire)>(rocr(), "hsa_signal_wait_scacquire");
  constexpr int sleepHint = 0;
  return next(signal, condition, value, timeout, sleepHint);
}
