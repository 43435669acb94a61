#include "ports/amd/runtime/KernelServices.h"

#include "ports/common/runtime/DevicePrintf.h"

#include <atomic>
#include <cstdio>
#include <utility>

namespace xvcc::runtime::hip {
namespace {

/// Null if the module has no such variable.
void *addressIn(Handle module, const char *name) {
  void *address = nullptr;
  size_t size = 0;
  return library().ModuleGetGlobal(&address, &size, module, name) == 0 ? address : nullptr;
}

template <class T> T *allocateOnHost(size_t bytes) {
  void *memory = nullptr;
  check(library().HostMalloc(&memory, bytes, portableAndMapped | coherent));
  return static_cast<T *>(std::memset(memory, 0, bytes));
}

} // namespace

void KernelServices::connect(Handle module) {
  std::scoped_lock lock(mutex);
  connectLocked(module);
  if (void *count = addressIn(module, XVCC_AMD_MULTIPROCESSORS_SYMBOL))
    side.store(count, multiprocessors);
  LoadedModule loaded = {module, static_cast<uint32_t *>(addressIn(module, XVCC_AMD_STOP_SYMBOL)),
                         nullptr};
  if (addressIn(module, XVCC_AMD_STOP_LIST_SYMBOL)) {
    check(library().ModuleGetFunction(&loaded.transferKernel, module, XVCC_AMD_TRANSFER_SYMBOL));
    if (!transferKernel)
      transferKernel = loaded.transferKernel;
  }
  modules.push_back(loaded);
  listStopWords();
}

void KernelServices::listStopWords() {
  if (!stopList)
    return;
  if (modules.size() > amd::StopList::capacity)
    throw Failure{Status::NotSupported, "an AMD GPU takes the code of at most " +
                                            std::to_string(amd::StopList::capacity) + " files"};
  std::ranges::transform(modules, stopList->words, &LoadedModule::stopWord);
  std::atomic_ref(stopList->count).store(modules.size());
}

void KernelServices::createLog() {
  log = allocateOnHost<amd::Log>(sizeof(amd::Log) + logBytes);
  log->capacity = logBytes;
  if (hasHostAtomics)
    return;
  check(library().Malloc(&counterOnDevice, sizeof log->used));
  side.store(counterOnDevice, log->used);
}

void KernelServices::connectLocked(Handle module) {
  const Library &hip = on(ordinal);
  if (void *pointer = addressIn(module, XVCC_AMD_LOG_SYMBOL)) {
    if (!log)
      createLog();
    side.store<void *>(pointer, log);
  }
  if (void *pointer = addressIn(module, XVCC_AMD_LOG_COUNTER_SYMBOL))
    side.store<void *>(pointer, counterOnDevice ? counterOnDevice : &log->used);
  if (void *pointer = addressIn(module, XVCC_AMD_STOP_LIST_SYMBOL)) {
    if (!stopList)
      stopList = allocateOnHost<amd::StopList>(sizeof *stopList);
    side.store<void *>(pointer, stopList);
  }
  if (void *pointer = addressIn(module, XVCC_AMD_HEAP_SYMBOL)) {
    if (!heap) {
      // Blocks are rounded up to a power of two, and the user has asked for `heapBytes` of use.
      amd::Heap empty = {.capacity = 2 * heapBytes, .used = 0, .freeLists = {}};
      check(hip.Malloc(&heap, sizeof empty + empty.capacity));
      side.store(heap, empty);
    }
    side.store(pointer, heap);
  }
}

void KernelServices::disconnect(Handle module) {
  Handle lent = nullptr;
  {
    std::scoped_lock lock(transferMutex, mutex);
    std::erase_if(modules, [&](const LoadedModule &loaded) { return loaded.handle == module; });
    listStopWords();
    auto lender = std::ranges::find_if(modules, &LoadedModule::transferKernel);
    lent = transferKernel.exchange(lender == modules.end() ? nullptr : lender->transferKernel);
  }
  // Another thread may have queued this module's kernel since the caller waited.
  if (lent != transferKernel)
    on(ordinal).DeviceSynchronize();
}

bool KernelServices::transferUnlessStopped(amd::Transfer transfer, Handle stream) {
  std::shared_lock lock(transferMutex);
  if (!mayFail())
    return false;
  // The link to the host is the limit, so this leaves room for the program's own kernels.
  constexpr uint64_t mostBlocks = 64;
  constexpr uint32_t threads = amd::Transfer::threadsPerBlock;
  uint64_t columns =
      std::min(transfer.width / (threads * amd::Transfer::bytesPerThread) + 1, mostBlocks);
  uint64_t rows = std::min(transfer.height, mostBlocks / columns);
  void *argument = &transfer;
  check(on(ordinal).ModuleLaunchKernel(transferKernel, columns, rows, 1, threads, 1, 1, 0, stream,
                                       &argument, nullptr));
  return true;
}

void KernelServices::resize(Limit limit, size_t bytes) {
  check(on(ordinal).DeviceSynchronize());
  report();
  std::scoped_lock lock(mutex);
  if (limit == Limit::PrintBuffer) {
    releaseLog();
    // A message here holds its format too, so the default is the least.
    logBytes = std::max(bytes, defaultBytes);
  } else {
    releaseHeap();
    heapBytes = bytes;
  }
  for (const LoadedModule &module : modules)
    connectLocked(module.handle);
}

void KernelServices::printMessages() {
  auto *messages = reinterpret_cast<char *>(log + 1);
  while (printed + sizeof(amd::Message) <= log->capacity) {
    auto *message = reinterpret_cast<amd::Message *>(messages + printed);
    uint32_t size = std::atomic_ref(message->size).load();
    if (size == 0)
      break;
    std::string text;
    formatDevicePrintf(text, message->format, static_cast<const std::byte *>(message->arguments));
    std::fwrite(text.data(), 1, text.size(), message->isError ? stderr : stdout);
    std::memset(messages + printed, 0, size);
    printed += size;
  }
}

uint64_t KernelServices::usedBytes() {
  uint64_t used = std::atomic_ref(log->used).load();
  if (counterOnDevice)
    side.copy(&used, counterOnDevice, sizeof used);
  return used;
}

/// Returns false where a kernel may be writing to the log.
bool KernelServices::restartCounter(bool isDeviceIdle) {
  if (!counterOnDevice) {
    uint64_t expected = isDeviceIdle ? usedBytes() : printed;
    return std::atomic_ref(log->used).compare_exchange_strong(expected, 0);
  }
  if (isDeviceIdle)
    side.store<uint64_t>(counterOnDevice, 0);
  return isDeviceIdle;
}

void KernelServices::report() {
  std::unique_lock lock(mutex);
  if (!log)
    return;
  // A full log ends in a message that will never be written, so all writers must have ended. They
  // must also before a counter on the device starts again.
  bool mustRestart = usedBytes() > (counterOnDevice ? log->capacity / 2 : log->capacity);
  if (mustRestart) {
    lock.unlock();
    check(on(ordinal).DeviceSynchronize());
    lock.lock();
  }
  printMessages();
  if (restartCounter(mustRestart))
    printed = 0;
  lock.unlock();

  Status failure = status();
  if (failure == Status::StackOverflow)
    throw Failure{failure, "a recursive function has run out of stack; raise cudaLimitStackSize, "
                           "which on an AMD GPU has no effect beyond 4096"};
  if (failure != Status::Success)
    throw Failure{failure};
}

void KernelServices::throwIfFailed() {
  if (status() != Status::Success)
    report();
}

Status KernelServices::status() {
  std::scoped_lock lock(mutex);
  amd::Fault fault = log ? std::atomic_ref(log->fault).load() : amd::Fault::None;
  if (fault == amd::Fault::None)
    return Status::Success;
  if (fault == amd::Fault::StackOverflow)
    return Status::StackOverflow;
  return fault == amd::Fault::Assertion ? Status::Assertion : Status::LaunchFailure;
}

void KernelServices::releaseLog() {
  if (log)
    on(ordinal).HostFree(std::exchange(log, nullptr));
  if (counterOnDevice)
    on(ordinal).Free(std::exchange(counterOnDevice, nullptr));
  printed = 0;
}

void KernelServices::releaseHeap() {
  if (heap)
    on(ordinal).Free(std::exchange(heap, nullptr));
}

void KernelServices::reset() {
  std::scoped_lock lock(mutex);
  releaseLog();
  releaseHeap();
  logBytes = heapBytes = defaultBytes;
}

} // namespace xvcc::runtime::hip
