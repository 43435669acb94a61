// flags: --extended-lambda -diag-suppress 20011,20014
//
// Plain clang refuses this file. nvcc accepts all of it.
#include "check.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// Declarations that differ in their execution space.
struct Methods {
  __host__ __device__ int both() const;
  __device__ int onDevice() const;
  template <class T> __host__ __device__ T generic(T x) const;
};
int Methods::both() const { return 1; }
int Methods::onDevice() const { return 2 + threadIdx.x; }
template <class T> T Methods::generic(T x) const { return x; }

// NOLINTBEGIN(readability-redundant-declaration)
extern "C" __host__ __device__ float floorf(float) noexcept;
__device__ int min(int, int);
// NOLINTEND(readability-redundant-declaration)

int declaredPlain();
__host__ __device__ int declaredPlain() { return 3; }
int widened();
__device__ int widened() { return 4; }
int widenedAfterUse();
__host__ __device__ int usesEarly() { return widenedAfterUse(); }
inline __device__ int widenedAfterUse() { return 10; }

template <class T> __device__ T twice(T x) { return 2 * x; }
template <> int twice(int) { return 5; }
template long twice(long);
template <class T> __global__ void store(T *result) { *result = 6; }
#ifdef __XVCC__ // nvcc wants `__global__` again.
template void store(int *);
#endif

template <class T> struct Deduced {
  __host__ __device__ Deduced(int) {}
};
__host__ Deduced(int) -> Deduced<long>;
static_assert(std::is_same_v<decltype(Deduced(1)), Deduced<long>>);

template <class T> struct Scaler {
  template <int factor> __device__ static T times(T x) { return factor * x; }
  __device__ T doubled(Scaler other) const { return other.times<2>(value); }
  T value;
};
struct Counts {
  int times;
};
template <class T, int factor> __device__ T scaled(Scaler<T> scaler, Counts counts) {
  Scaler<T>::times<factor>(0);
  return counts.times < factor && factor > (1) ? scaler.times<factor>(scaler.doubled(scaler)) : 0;
}

// A host function that the device never gets to call.
int onHost() { return 7; }
__host__ __device__ int either(bool host) { return host ? onHost() : 8; }

#pragma nv_exec_check_disable
template <class F> __host__ __device__ int callIf(bool wanted, F function) {
  return wanted ? function() : 9;
}
struct HostFunctor {
  int operator()() const { return int(std::vector<int>(10).size()); }
};
template int callIf(bool, HostFunctor);

__global__ void spaces(Log *out) {
  EXPECT(Methods().both(), 1);
  EXPECT(Methods().onDevice(), 2);
  EXPECT(Methods().generic(IN(2.5F)), 2.5F);
  EXPECT(declaredPlain(), 3);
  EXPECT(widened(), 4);
  EXPECT(min(int(floorf(IN(2.5F))), 3), 2);
  EXPECT(usesEarly(), 10);
  EXPECT(twice(1), 5);
  EXPECT(twice(4L), 8);
  EXPECT((scaled<int, 3>({5}, {0})), 30);
  EXPECT(either(IN(false)), 8);
  EXPECT(callIf(IN(false), HostFunctor()), 9);
}

// No constructor runs on shared memory.
__device__ int constructions;
struct Counted {
  __device__ Counted() { ++constructions; }
  float value = 1;
};
__shared__ Counted atFileScope;

template <class T> __device__ T &sharedObject() {
  __shared__ T objects[2];
  return objects[1];
}

__global__ void sharedObjects(Log *out) {
  __shared__ Counted local[4];
  local[3].value = IN(2.F);
  atFileScope.value = IN(3.F);
  sharedObject<Counted>().value = IN(4.F);
  __syncthreads();
  EXPECT(local[3].value + atFileScope.value + sharedObject<Counted>().value, 9);
  EXPECT(constructions, 0);
}

// With no other file to define them, these are definitions.
extern __constant__ int weights[2];
extern __shared__ int firstTile[2];

struct Defaulted {
  __device__ Defaulted() = default;
  __host__ Defaulted(const Defaulted &) = default;
  int value = 3;
};

__global__ void externs(Log *out, Defaulted fromHost) {
  extern __shared__ int secondTile[2];
  firstTile[1] = weights[0];
  secondTile[1] = weights[1];
  __syncthreads();
  EXPECT(10 * firstTile[1] + secondTile[1], 45);
  Defaulted copy = fromHost;
  EXPECT(copy.value, 3);
}

constexpr char towardZero[] = ".rz";
struct Upward {
  static constexpr char mode[] = ".rp";
};
template <class Rounding> __device__ float add(float x, float y) {
  asm("add%2.f32 %0, %0, %1;" : "+f"(x) : "f"(y), "C"(Rounding::mode));
  return x;
}

__global__ void inlinePtx(Log *out) {
  unsigned lane = 1;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  EXPECT(lane, 0);
  asm("{ .reg .pred %p; setp.eq.u32 %p, %1, 5; selp.u32 %0, 10, 20, %p; }"
      : "=r"(lane)
      : "r"(IN(5)));
  EXPECT(lane, 10);
  asm volatile("{ .reg .b32 %unused; mov.b32 %unused, %tid.x; }");

  float sum = IN(1.F);
  asm("add%2.f32 %0, %0, %1;" : "+f"(sum) : "f"(0x1.8p-24F), "C"(towardZero));
  EXPECT(sum, 1);
  EXPECT(add<Upward>(IN(1.F), 0x1p-30F), 1 + 0x1p-23F);
}

__global__ void ignoredUnrolling(Log *out) {
  int sum = 0;
#pragma unroll 2
#pragma unroll 4
  for (int i = 0; i < IN(5); ++i)
    sum += i;
#pragma unroll - 1
  for (int i = 0; i < IN(3); ++i)
    sum += i;
  EXPECT(sum, 13);
}

__global__ void emptyBraces(Log *out) {
  half2 halves = __float2half2_rn(IN(1.F));
  halves = {};
  EXPECT(__high2float(halves), 0);
  nv_bfloat162 bfloats = __float2bfloat162_rn(IN(1.F));
  bfloats = {};
  EXPECT(__low2float(bfloats), 0);
}

__device__ double onlyOnDevice() { return threadIdx.x; }

int sumOfCleared(int count) {
  int cleared[count] = {0};
  int sum = int(sizeof cleared);
  for (int &value : cleared) {
#pragma unroll
    sum += value;
    value = 1;
  }
  return sum;
}

int main() {
  RUN(spaces);
  RUN(sharedObjects);
  const int values[] = {4, 5};
  must(cudaMemcpyToSymbol(weights, values, sizeof values));
  RUN(externs, Defaulted());
  RUN(inlinePtx);
  RUN(ignoredUnrolling);
  RUN(emptyBraces);
  expect_equal("on the host", Methods().both() + declaredPlain() + either(true), 11);
  expect_equal("a host functor", callIf(true, HostFunctor()), 10);

  // clang-format off
#define SPACED(kernel) kernel<< <1, 1>> >
  Buffer<int> first(1), second(1), third(1);
  store << <1, 1 >> >(first.ptr);
  store<int> << < 1, 2 >> 1 >> > (second.ptr);
  SPACED(store)(third.ptr);
  // clang-format on
  expect_equal("spaced brackets", first.read()[0] + second.read()[0] + third.read()[0], 18);

  decltype(onlyOnDevice()) typed = 0;
  auto *address = &onlyOnDevice;
  expect_equal("a device function's type", sizeof typed, 8);
  expect_equal("a device function's address", opaque(address) != nullptr, true);

  for (int count : {50, 40})
    expect_equal("a cleared array", sumOfCleared(opaque(count)), count * sizeof(int));

  auto device = [] __device__() {};
  auto both = [] __host__ __device__() {};
  auto plain = [] {};
  static_assert(__nv_is_extended_device_lambda_closure_type(decltype(device)));
  static_assert(__nv_is_extended_host_device_lambda_closure_type(decltype(both)));
  static_assert(!__nv_is_extended_device_lambda_closure_type(decltype(both)));
  static_assert(!__nv_is_extended_host_device_lambda_closure_type(decltype(plain)));
  return finish();
}
