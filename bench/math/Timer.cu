// Times math functions; see Timer.h.
//
// Each result feeds the next call's arguments as argument ^= result & zero, where zero comes from
// the host. So the arguments keep their values, no compiler can hoist or fold a call, and the
// cost is one instruction for each 32 bits of argument. With XVCC_SUMMED the results go to a sum
// instead, and the loop's counter takes their place.
#include "bench/math/Timer.h"
#include "tests/accuracy/Rows.cuh"

namespace xvcc::bench {
namespace {

using namespace accuracy;

constexpr int block = 128;
constexpr int blocksPerProcessor = 48;
constexpr int independentChains = 4;
constexpr int callsPerLoad = 32;

template <Type T> constexpr bool isWide = T == Type::Double || T == Type::Long;

template <class Row> struct Chain {
  static constexpr Signature signature = signatureOf<typename Row::Function>;
  static constexpr int width = signature.takesVector ? 1 : signature.arguments;
  Slot in[width];
  const Slot *vectors;
  uint32_t index;
  using Real = std::conditional_t<isWide<signature.result[0]>, double, float>;
  Real sum = 0;

  __device__ __forceinline__ void load(const Slot *table, uint32_t position) {
    index = position % tableSize;
    vectors = table + tableSize;
#pragma unroll
    for (int a = 0; a < width; ++a)
      in[a] = table[a * tableSize + index];
  }

  /// The results, merged into one slot of which every word depends on the call.
  __device__ __forceinline__ Slot call() const {
    constexpr Signature shape = signatureOf<typename Row::Function>;
    Slot out[maxResults];
    if constexpr (shape.takesVector) {
      using Element = typename Caller<Row>::Element;
      const auto *elements = reinterpret_cast<const Element *>(vectors);
      out[0] = pack(Row::call(unpack<int>(in[0]), elements + index));
    } else {
      Caller<Row>::call(in, out);
    }
    // In an exclusive or, a sign that both results of sincos share would cancel.
    Slot merged{out[0].low + out[1].low, out[0].high + out[1].high};
    if constexpr (!isWide<shape.result[0]>)
      merged.high = merged.low;
    else if constexpr (!isWide<shape.argument[0]>)
      merged.low ^= merged.high;
    return merged;
  }

  __device__ __forceinline__ void step([[maybe_unused]] uint32_t count, uint32_t zero) {
#ifdef XVCC_SUMMED
    Slot out[maxResults];
    Caller<Row>::call(in, out);
    for (int r = 0; r < signature.results; ++r)
      sum += unpack<Real>(out[r]);
    feed({count, count}, zero);
#else
    feed(call(), zero);
#endif
  }

  template <int Argument = 0> __device__ __forceinline__ void feed(Slot result, uint32_t zero) {
    if constexpr (Argument < width) {
      in[Argument].low ^= result.low & zero;
      if constexpr (isWide<signature.argument[Argument]>)
        in[Argument].high ^= result.high & zero;
      feed<Argument + 1>(result, zero);
    }
  }

  __device__ __forceinline__ uint32_t digest() const {
    constexpr bool hasHighWord = isWide<signature.argument[0]>;
    return pack(sum).low ^ pack(sum).high ^ in[0].low ^ (hasHighWord ? in[0].high : 0);
  }
};

template <class Row, int Chains>
__device__ __forceinline__ uint32_t repeat(const Slot *table, int rounds, int calls,
                                           uint32_t zero) {
  uint32_t position = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t digest = 0;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    Chain<Row> chains[Chains];
#pragma unroll
    for (Chain<Row> &chain : chains)
      chain.load(table, position += 37 * block);
#pragma unroll 1
    for (int i = calls; i != 0; --i) {
#pragma unroll
      for (Chain<Row> &chain : chains)
        chain.step(i, zero);
    }
#pragma unroll
    for (const Chain<Row> &chain : chains)
      digest ^= chain.digest();
  }
  return digest;
}

template <class Row>
__global__ void throughput(const Slot *table, int rounds, int calls, uint32_t zero, Slot *sink) {
  if (repeat<Row, independentChains>(table, rounds, calls, zero) & zero)
    sink->low = 1;
}

template <class Row>
__global__ void latency(const Slot *table, int rounds, int calls, uint32_t zero, Slot *sink) {
  const long long start = clock64();
  if (repeat<Row, 1>(table, rounds, calls, zero) & zero)
    sink->low = 1;
  sink[1] = pack(clock64() - start);
}

/// The kernel whose registers are counted: one call between a load and a store.
template <class Row> __global__ void single(const Slot *table, Slot *results) {
  Chain<Row> chain;
  chain.load(table, threadIdx.x);
  results[threadIdx.x] = chain.call();
}

Slot *deviceTable() {
  static Slot *const table = allocateOnDevice<Slot>(tableSize * maxArguments);
  return table;
}

Slot *deviceSink() {
  static Slot *const sink = allocateOnDevice<Slot>(2);
  return sink;
}

template <class Row> void launchThroughput(int blocks, int rounds) {
  throughput<Row><<<blocks, block>>>(deviceTable(), rounds, callsPerLoad, 0, deviceSink());
}

template <class Row> Footprint measureFootprint() {
#ifdef XVCC_FOOTPRINT
  constexpr int rounds = 8;
  constexpr int calls = 128;
  for (int warm = 0; warm < 2; ++warm)
    latency<Row><<<1, 32>>>(deviceTable(), rounds, calls, 0, deviceSink());
  Slot cycles;
  must(cudaMemcpy(&cycles, deviceSink() + 1, sizeof cycles, cudaMemcpyDeviceToHost));
  cudaFuncAttributes attributes;
  must(cudaFuncGetAttributes(&attributes, single<Row>));
  return {static_cast<double>(unpack<long long>(cycles)) / (rounds * calls), attributes.numRegs,
          static_cast<int>(attributes.localSizeBytes)};
#else
  return {};
#endif
}

struct Entry {
  const char *name;
  void (*launch)(int blocks, int rounds);
  Footprint (*footprint)();
};

#define XVCC_MATH_FUNCTION(name, Result, parameters, kind, bound, ...)                             \
  __VA_OPT__({#name, launchThroughput<Row_##name>, measureFootprint<Row_##name>}, )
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

void setInputs(const Slot *columns, int count) {
  must(
      cudaMemcpy(deviceTable(), columns, sizeof(Slot) * tableSize * count, cudaMemcpyHostToDevice));
}

cudaEvent_t createEvent() {
  cudaEvent_t event;
  must(cudaEventCreate(&event));
  return event;
}

double secondsPerCall(int function, int rounds, double *secondsTaken) {
  static cudaEvent_t start = createEvent();
  static cudaEvent_t stop = createEvent();
  const int blocks = deviceProperties().multiProcessorCount * blocksPerProcessor;
  // This launch loads the code, and keeps the device busy while the timed one is queued.
  entries[function].launch(blocks / 4, 1);
  must(cudaEventRecord(start));
  entries[function].launch(blocks, rounds);
  must(cudaEventRecord(stop));
  must(cudaEventSynchronize(stop));
  must(cudaGetLastError());
  float milliseconds = 0;
  must(cudaEventElapsedTime(&milliseconds, start, stop));
  *secondsTaken = milliseconds * 1e-3;
  return *secondsTaken / (1.0 * blocks * block * rounds * independentChains * callsPerLoad);
}

Footprint footprint(int function) { return entries[function].footprint(); }

} // namespace

extern "C" const Timer *xvccTimer() {
  static const Timer timer{deviceName, find, setInputs, secondsPerCall, footprint};
  return &timer;
}

} // namespace xvcc::bench
