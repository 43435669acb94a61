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

template <class T> void store(void *address, const T &value) {
  check(library().Memcpy(address, static_cast<const void *>(&value), sizeof(T), copyAnyDirection));
}

} // namespace

void KernelServices::connect(Handle module) {
  std::scoped_lock lock(mutex);
  connectLocked(module);
  modules.push_back(module);
}

void KernelServices::connectLocked(Handle module) {
  const Library &hip = on(ordinal);
  if (void *pointer = addressIn(module, XVCC_AMD_LOG_SYMBOL)) {
    if (!log) {
      void *memory = nullptr;
      check(hip.HostMalloc(&memory, sizeof(amd::Log) + logBytes, portableAndMapped | coherent));
      std::memset(memory, 0, sizeof(amd::Log) + logBytes);
      log = static_cast<amd::Log *>(memory);
      log->capacity = logBytes;
    }
    store<void *>(pointer, log);
  }
  if (void *pointer = addressIn(module, XVCC_AMD_HEAP_SYMBOL)) {
    if (!heap) {
      // Blocks are rounded up to a power of two, and the user has asked for `heapBytes` of use.
      amd::Heap empty = {.capacity = 2 * heapBytes, .used = 0, .freeLists = {}};
      check(hip.Malloc(&heap, sizeof empty + empty.capacity));
      store(heap, empty);
    }
    store(pointer, heap);
  }
}

void KernelServices::disconnect(Handle module) {
  std::scoped_lock lock(mutex);
  std::erase(modules, module);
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
  for (Handle module : modules)
    connectLocked(module);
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

void KernelServices::report() {
  std::unique_lock lock(mutex);
  if (!log)
    return;
  std::atomic_ref used(log->used);
  // A full log ends in a message that will never be written, so all writers must have ended.
  bool isFull = used.load() > log->capacity;
  if (isFull) {
    lock.unlock();
    check(on(ordinal).DeviceSynchronize());
    lock.lock();
  }
  printMessages();
  if (uint64_t expected = isFull ? used.load() : printed; used.compare_exchange_strong(expected, 0))
    printed = 0;
  lock.unlock();
  if (Status failure = status(); failure != Status::Success)
    throw Failure{failure};
}

Status KernelServices::status() {
  std::scoped_lock lock(mutex);
  amd::Fault fault = log ? std::atomic_ref(log->fault).load() : amd::Fault::None;
  if (fault == amd::Fault::None)
    return Status::Success;
  return fault == amd::Fault::Assertion ? Status::Assertion : Status::LaunchFailure;
}

void KernelServices::releaseLog() {
  if (log)
    on(ordinal).HostFree(std::exchange(log, nullptr));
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
