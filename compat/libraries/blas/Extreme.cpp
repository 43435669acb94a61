#include "compat/libraries/blas/Extreme.h"

#include "compat/libraries/common/Device.h"

#include <algorithm>

namespace xvcc::libraries {

void queueExtreme(cudaStream_t stream, bool isResultOnHost, Extreme extreme) {
  extreme.parts = realTypeOf(extreme.type) == extreme.type ? 1 : 2;
  extreme.type = realTypeOf(extreme.type);
  extreme.threads = std::min(extreme.count, Extreme::maxThreads);
  auto scratch = scratchOn(stream, (extreme.threads + 1) * sizeof(Extreme::Candidate));
  extreme.candidates = static_cast<Extreme::Candidate *>(scratch.get());
  void *result = extreme.result;
  if (isResultOnHost)
    extreme.result = extreme.candidates + extreme.threads;
  launchOwn("findExtremes", extreme.threads, stream, &extreme);
  launchOwn("finishExtreme", 1, stream, &extreme);
  if (isResultOnHost)
    fetchResult(stream, result, extreme.result, extreme.resultBytes);
}

} // namespace xvcc::libraries
