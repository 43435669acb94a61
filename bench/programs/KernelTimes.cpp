// The CUDA driver loads this into an unmodified program, whichever compiler built it. It writes a
// row for each launch to the file KERNEL_TIMES: nanoseconds, and the kernel's name.
//
// Launches take turns through the file KERNEL_LOCK, so many programs can share one GPU. A program
// that has used KERNEL_SECONDS, or made KERNEL_LAUNCHES, ends with status 99.
#include <cuda.h>
#include <cupti.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

constexpr int cutShort = 99;
constexpr size_t bufferSize = 1 << 18;

FILE *table;
int turn;
double allowedNanoseconds;
int allowedLaunches;
std::atomic<uint64_t> spentNanoseconds;
std::atomic<int> launches;

void lendBuffer(uint8_t **buffer, size_t *size, size_t *mostRecords) {
  *buffer = static_cast<uint8_t *>(aligned_alloc(8, bufferSize));
  *size = bufferSize;
  *mostRecords = 0;
}

void readBuffer(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t used) {
  CUpti_Activity *record = nullptr;
  while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
    auto *kernel = reinterpret_cast<CUpti_ActivityKernel9 *>(record);
    spentNanoseconds += kernel->end - kernel->start;
    fprintf(table, "%lu\t%s\n", kernel->end - kernel->start, kernel->name);
  }
  fflush(table);
  free(buffer);
}

void aroundDriverCall(void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *data) {
  auto *call = static_cast<const CUpti_CallbackData *>(data);
  std::string_view name = call->functionName;
  bool isLaunch = name.starts_with("cuLaunchKernel") || name.starts_with("cuLaunchCooperative");
  if (!isLaunch && !name.starts_with("cuMemset") && !name.starts_with("cuMemcpyDtoD"))
    return;
  if (call->callbackSite == CUPTI_API_ENTER) {
    flock(turn, LOCK_EX);
    return;
  }
  cuCtxSynchronize();
  flock(turn, LOCK_UN);
  if (!isLaunch)
    return;
  cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  if (static_cast<double>(spentNanoseconds) > allowedNanoseconds || ++launches >= allowedLaunches) {
    fflush(nullptr);
    _exit(cutShort);
  }
}

} // namespace

extern "C" int InitializeInjection() {
  allowedNanoseconds = 1e9 * std::stod(getenv("KERNEL_SECONDS"));
  allowedLaunches = std::stoi(getenv("KERNEL_LAUNCHES"));
  table = fopen(getenv("KERNEL_TIMES"), "w");
  turn = open(getenv("KERNEL_LOCK"), O_CREAT | O_RDWR, 0666);
  CUpti_SubscriberHandle subscriber;
  cuptiSubscribe(&subscriber, aroundDriverCall, nullptr);
  cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API);
  cuptiActivityRegisterCallbacks(lendBuffer, readBuffer);
  return cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) == CUPTI_SUCCESS;
}
