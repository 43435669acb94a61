// Compares float functions with their double twins on all 2^32 inputs, on the GPU. It only names
// suspects; the checker judges them with MPFR.
#include "tests/accuracy/Probe.h"
#include "tests/accuracy/Rows.cuh"

#include <vector>

namespace xvcc::accuracy {
namespace {

/// A score above an input's bits, so that the largest key names the worst input.
using Key = unsigned long long;

constexpr int chunk = 1 << 26;
constexpr int block = 256;
constexpr int callsPerThread = 64;
constexpr double smallestNormalStep = 1 << 23;

__device__ void keepWorst(Key &worst, double score, uint32_t input) {
  worst = max(worst, Key{__float_as_uint(static_cast<float>(score))} << 32 | input);
}

/// Where a value lies on the line of floats, in steps from zero.
__device__ double stepOf(double value) {
  const double size = fmin(fabs(value), 0x1p128);
  const auto above = static_cast<double>(__double_as_longlong(size) - (897LL << 52));
  return copysign(size < 0x1p-126 ? size * 0x1p149 : smallestNormalStep + above * 0x1p-29, value);
}

__device__ Error errorOf(double got, double exact, bool flushes) {
  double ulps = fabs(stepOf(got) - stepOf(exact));
  if (flushes && got == 0)
    ulps = fmax(ulps - smallestNormalStep, 0.0);
  const double difference = ulps == 0 ? 0 : fabs(got - exact);
  const double relative = difference == 0 ? 0 : difference / fabs(exact);
  return {ulps, fmin(difference, relative), relative};
}

__device__ bool isDoubtful(double got, double exact, bool flushes) {
  if (isnan(got) || isnan(exact))
    return isnan(got) != isnan(exact);
  if (flushes && got != 0 && fabs(got) < 0x1p-126)
    return true;
  if (exact == 0 || isinf(exact))
    return pack(got) != pack(exact);
  return got == 0 && signbit(got) != signbit(exact);
}

__global__ void compare(Signature signature, Candidate candidate, uint32_t first,
                        const Slot *results, const Slot *wideResults, Key *keys) {
  Key worst[3] = {};
  const uint32_t start = blockIdx.x * block * callsPerThread + threadIdx.x;
  for (uint32_t i = start; i < start + block * callsPerThread; i += block) {
    const uint32_t input = first + i;
    // The denormals share their chunk with the zero that they flush to, which starts it.
    const uint32_t read = candidate.flushes && (input & 0x7f800000) == 0 ? 0 : i;
    const Point at{__uint_as_float(input), 0, false};
#pragma unroll
    for (int r = 0; r < maxResults; ++r) {
      if (r == signature.results)
        break;
      const Slot result = results[i * signature.results + r];
      const Slot wide = wideResults[read * signature.results + r];
      if (signature.result[r] != Type::Float) {
        keepWorst(worst[2], result != wide, input);
        continue;
      }
      const double got = unpack<float>(result);
      const auto exact = unpack<double>(wide);
      keepWorst(worst[2], isDoubtful(got, exact, candidate.flushes), input);
      if (isnan(got) || isnan(exact))
        continue;
      const Error error = errorOf(got, exact, candidate.flushes);
      const Usage promised = usageOf(candidate.bound.at(at), at, error);
      const Usage tighter = usageOf(candidate.tighter.at(at), at, error);
      keepWorst(worst[0], promised.countsUlps || tighter.countsUlps ? error.ulps : 0, input);
      keepWorst(worst[1], fmax(promised.share, tighter.share), input);
    }
  }
  Key *bucket = keys + 3 * ((first + start) >> bucketBits);
  for (int k = 0; k < 3; ++k)
    if (worst[k] > bucket[k])
      atomicMax(&bucket[k], worst[k]);
}

void findSuspects(const Signature &signature, const Probe &wide, int wideFunction,
                  const Candidate *candidates, int count, uint32_t *suspects) {
  static Slot *const results = allocateOnDevice<Slot>(size_t{chunk} * maxResults);
  static Slot *const wideResults = allocateOnDevice<Slot>(size_t{chunk} * maxResults);
  std::vector<Key> found(size_t{suspectsPerCandidate} * count);
  Key *keys = allocateOnDevice<Key>(found.size());
  must(cudaMemset(keys, 0, found.size() * sizeof(Key)));
  for (uint64_t first = 0; first < uint64_t{1} << 32; first += chunk) {
    wide.evaluateFloats(wideFunction, first, wideResults, chunk);
    for (int c = 0; c < count; ++c) {
      candidates[c].probe->evaluateFloats(candidates[c].function, first, results, chunk);
      compare<<<chunk / block / callsPerThread, block>>>(
          signature, candidates[c], first, results, wideResults, keys + c * suspectsPerCandidate);
      must(cudaGetLastError());
    }
  }
  must(cudaMemcpy(found.data(), keys, found.size() * sizeof(Key), cudaMemcpyDeviceToHost));
  must(cudaFree(keys));
  for (const Key key : found)
    *suspects++ = static_cast<uint32_t>(key);
}

} // namespace

extern "C" const Screen *xvccScreen() {
  static const Screen screen{findSuspects};
  return &screen;
}

} // namespace xvcc::accuracy
