#include "compat/libraries/blas/Norm.h"

#include "compat/libraries/common/Device.h"

#include <algorithm>

namespace xvcc::libraries {

void queueNorm(cudaStream_t stream, bool isResultOnHost, long long count, const void *data,
               cudaDataType type, long long increment, void *result) {
  size_t length = increment > 0 ? std::max(count, 0LL) : 0;
  size_t threads = std::min(length, Norm::maxThreads);
  auto scratch = scratchOn(stream, (threads + 1) * sizeof(double3));
  auto *sums = static_cast<double3 *>(scratch.get());
  Norm norm = {data,
               realTypeOf(type),
               length,
               static_cast<size_t>(increment),
               realTypeOf(type) == type ? 1U : 2U,
               threads,
               sums,
               isResultOnHost ? sums + threads : result};
  launchOwn("sumSquares", threads, stream, &norm);
  launchOwn("finishNorm", 1, stream, &norm);
  if (isResultOnHost)
    fetchResult(stream, result, norm.result, bytesOf(norm.type));
}

} // namespace xvcc::libraries
