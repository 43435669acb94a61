// Evaluates math functions on the device for the checker; see Probe.h.
#include "tests/accuracy/Probe.h"
#include "tests/accuracy/Rows.cuh"

namespace xvcc::accuracy {
namespace {

/// Without `arguments`, call i takes the float whose bits are first + i.
template <class Row>
__global__ void evaluateRow(const Slot *arguments, uint32_t first, Slot *results, int calls) {
  constexpr Signature signature = signatureOf<typename Row::Function>;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= calls)
    return;
  Slot in[signature.arguments];
  if (signature.arguments > 1 || arguments) {
    for (int a = 0; a < signature.arguments; ++a)
      in[a] = arguments[i * signature.arguments + a];
  } else {
    in[0].low = first + i;
    if constexpr (signature.argument[0] == Type::Double)
      in[0] = pack<double>(unpack<float>(in[0]));
  }
  Caller<Row>::call(in, results + i * signature.results);
}

template <class Row> void launch(const Slot *arguments, uint32_t first, Slot *results, int calls) {
  constexpr int block = 256;
  evaluateRow<Row><<<(calls + block - 1) / block, block>>>(arguments, first, results, calls);
  must(cudaGetLastError());
}

struct Entry {
  const char *name;
  Signature signature;
  void (*launch)(const Slot *, uint32_t, Slot *, int);
};

#define XVCC_MATH_FUNCTION(name, Result, parameters, kind, bound, ...)                             \
  __VA_OPT__({#name, signatureOf<Result parameters>, launch<Row_##name>}, )
const Entry entries[] = {
#include XVCC_FUNCTION_LIST
};

const char *deviceName() { return deviceProperties().name; }

int find(const char *name) {
  for (const Entry &entry : entries)
    if (std::strcmp(entry.name, name) == 0)
      return &entry - entries;
  return -1;
}

void evaluate(int function, const Slot *arguments, Slot *results, int calls) {
  static Slot *const in = allocateOnDevice<Slot>(batchSize * maxArguments);
  static Slot *const out = allocateOnDevice<Slot>(batchSize * maxResults);
  const Entry &entry = entries[function];
  const size_t column = calls * sizeof(Slot);
  must(cudaMemcpy(in, arguments, column * entry.signature.arguments, cudaMemcpyHostToDevice));
  entry.launch(in, 0, out, calls);
  must(cudaMemcpy(results, out, column * entry.signature.results, cudaMemcpyDeviceToHost));
}

void evaluateFloats(int function, uint32_t first, Slot *results, int calls) {
  entries[function].launch(nullptr, first, results, calls);
}

} // namespace

extern "C" const Probe *xvccProbe() {
  static const Probe probe{deviceName, find, evaluate, evaluateFloats};
  return &probe;
}

} // namespace xvcc::accuracy
