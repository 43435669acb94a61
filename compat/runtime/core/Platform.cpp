#include "compat/runtime/core/Platform.h"

#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/core/DeviceChoice.h"
#include "compat/runtime/core/graph/Capture.h"

#include <cstdlib>
#include <pthread.h>

namespace xvcc::runtime {
namespace {

struct Platform {
  Platform();

  std::vector<std::unique_ptr<Context>> contexts;
  std::optional<Failure> failure;
};

std::atomic<Platform *> opened = nullptr;
std::atomic<bool> ending = false;
/// A child has none of the threads and queues behind its parent's devices.
bool isForkedChild = false;
thread_local int selected = 0;
thread_local Context *lastUsed = nullptr;

/// Runs before the destructors of a vendor's library, which was loaded earlier.
void finishAtExit() {
  if (isForkedChild)
    return;
  for (const auto &context : opened.load()->contexts)
    context->finishWork();
  ending = true;
}

Platform::Platform() {
  try {
    const char *wanted = std::getenv("XVCC_DEVICE");
    for (auto &device : openDevices(Bundles::instance().images(), wanted ? wanted : ""))
      contexts.push_back(
          std::make_unique<Context>(std::move(device), static_cast<int>(contexts.size())));
  } catch (const Failure &thrown) {
    failure = thrown;
  }
  opened = this;
  std::atexit(finishAtExit);
  pthread_atfork(nullptr, nullptr, [] { ending = isForkedChild = true; });
}

void refuseForkedChild() {
  if (isForkedChild)
    fail(
        cudaErrorInitializationError,
        "a process that is forked after its parent's first CUDA call can't use CUDA; fork earlier");
}

const Platform &platform() {
  refuseForkedChild();
  const Platform &platform = singleton<Platform>();
  if (platform.failure)
    throw Failure(*platform.failure);
  return platform;
}

} // namespace

bool hasOpenedDevices() { return opened && !opened.load()->failure; }

int deviceCount() { return static_cast<int>(platform().contexts.size()); }

Context &contextAt(int ordinal) {
  require(deviceCount() > ordinal && ordinal >= 0, cudaErrorInvalidDevice);
  return *platform().contexts[ordinal];
}

Context &selectedContext() { return contextAt(selected); }

void selectContext(int ordinal) { selected = contextAt(ordinal).ordinal; }

Context &use(Context &context) {
  refuseForkedChild();
  require(!ending, cudaErrorCudartUnloading);
  lastUsed = &context;
  if (cudaError_t error = context.stickyError)
    fail(error);
  return context;
}

Context &currentContext() {
  Context &context = use(selectedContext());
  stack::ensureCurrent(context);
  return context;
}

void synchronize(Context &context) {
  capture::requireNoneOn(context);
  context.device().synchronize();
  context.retired.applyThresholds();
}

void poisonLastUsedContext(cudaError_t error) {
  if (lastUsed)
    lastUsed->stickyError = error;
}

void unloadEverywhere(const Bundle &bundle) {
  if (opened && !ending)
    for (const auto &context : opened.load()->contexts)
      context->modules.unload(bundle);
}

} // namespace xvcc::runtime
