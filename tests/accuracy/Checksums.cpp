#include "tests/accuracy/Checksums.h"

#include "tests/accuracy/Samples.h"

namespace xvcc::accuracy {

std::vector<Row> checksumsOf(const Build &build, const std::vector<const Function *> &functions) {
  constexpr int samples = 4096;
  std::vector<Row> rows;
  for (const Function *function : functions) {
    std::vector<Arguments> calls = specialArguments(*function);
    Sampler sampler(*function, 1);
    for (int i = 0; i < samples; ++i)
      calls.push_back(sampler.any());
    const std::vector<Slot> results = build.evaluate(*function, calls);
    uint64_t hash = 0;
    for (size_t i = 0; i < results.size(); ++i) {
      const Type type = function->signature.result[i % function->signature.results];
      const bool isNan = std::isnan(valueOf(type, results[i]));
      hash = (hash ^ (isNan ? ~uint64_t{0} : unpack<uint64_t>(results[i]))) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
    }
    rows.push_back({function->name, build.flushes ? "ftz" : "default", std::to_string(hash)});
  }
  return rows;
}

} // namespace xvcc::accuracy
