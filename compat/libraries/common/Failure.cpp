#include "compat/libraries/common/Failure.h"

#include <cstdio>
#include <mutex>
#include <set>

namespace xvcc::libraries {

static void adviseOnce(const Api &api, const std::string &advice) {
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  static auto &given = *new std::set<std::string>;
  if (!advice.empty() && given.insert(advice).second)
    std::fprintf(stderr, "xvcc %s: %s\n", api.name, advice.c_str());
}

int statusOf(const Api &api, const std::function<void()> &body) noexcept {
  try {
    body();
    return 0;
  } catch (const Failure &failure) {
    adviseOnce(api, failure.advice);
    return failure.status;
  } catch (const Trouble &trouble) {
    adviseOnce(api, trouble.advice);
    return api.statuses[trouble.kind];
  } catch (const std::bad_alloc &) {
    return api.statuses[Trouble::OutOfMemory];
  }
}

void check(cudaError_t error) {
  if (error != cudaSuccess)
    throw Trouble{error == cudaErrorMemoryAllocation ? Trouble::OutOfMemory : Trouble::Execution};
}

} // namespace xvcc::libraries
