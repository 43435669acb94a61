// flags:
// flags: -G
// What nvcc gives every CUDA file without an #include, and the small headers beside it.
#include "check.cuh"

#include <cuComplex.h>
#include <math_constants.h>
#include <xvcc/math.h>

static_assert(__CUDACC_VER_MAJOR__ == CUDART_VERSION / 1000 &&
              std::is_same_v<decltype(threadIdx), const uint3>);
static_assert(alignof(char2) == 2 && alignof(short4) == 8 && alignof(float3) == 4);
static_assert(alignof(float4) == 16 && alignof(double2) == 16 && alignof(double4_32a) == 32);
static_assert(sizeof(longlong3) == 24 && sizeof(uchar3) == 3 && dim3(2).z == 1);

__managed__ int managedCount = 3;

struct Shape {
  __device__ virtual int sides() const = 0;
  __device__ virtual ~Shape() {} // NOLINT(modernize-use-equals-default): it must be __device__
};
struct Square : Shape {
  __device__ int sides() const override { return 4; }
};

__device__ unsigned width(const dim3 &sizes) { return sizes.x; }

__global__ void __maxnreg__(64) language(Log *out) {
  auto index = threadIdx;
  EXPECT(index.x + (IN(true) ? blockIdx : threadIdx).y, 0);
  EXPECT(width(blockDim) + width(gridDim) + warpSize, 34);
  Shape *shape = new Square;
  EXPECT(shape->sides(), 4);
  delete shape;
  long long start = clock64();
  EXPECT(clock64() >= start, true);
  EXPECT_NAN(nan(""));
  EXPECT(++managedCount, 11);
}

template <class T> __device__ bool survivesHints(void *memory, T value) {
  T *place = static_cast<T *>(memory);
  auto holds = [&](T loaded) {
    unsigned char got[sizeof(T)];
    unsigned char want[sizeof(T)];
    memcpy(got, &loaded, sizeof got);
    memcpy(want, &value, sizeof want);
    bool same = true;
    for (size_t i = 0; i < sizeof got; ++i)
      same &= got[i] == want[i];
    return same;
  };
  __stcs(place, value);
  __stcg(place + 1, __ldcs(place));
  __stwb(place + 2, __ldcg(place + 1));
  __stwt(place + 3, __ldca(place + 2));
  return holds(__ldcv(place + 3)) && holds(__ldlu(place));
}

__global__ void memory(Log *out, float4 *scratch, const int4 *constants) {
  EXPECT(survivesHints<signed char>(scratch, -3), true);
  EXPECT(survivesHints(scratch, make_uchar2(1, 200)), true);
  EXPECT(survivesHints(scratch, 1.5F), true);
  EXPECT(survivesHints(scratch, -2.5), true);
  EXPECT(survivesHints(scratch, make_float4(1, 2, 3, 4)), true);
  EXPECT(__ldg(constants).w + __ldg(&constants->y), 6);

  __shared__ int shared[2];
  EXPECT(__isShared(shared) && !__isShared(scratch) && __isGlobal(scratch), true);
  auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared + 1));
  EXPECT(__cvta_shared_to_generic(address) == shared + 1, true);
}

__global__ void smallHeaders(Log *out) {
  cuFloatComplex z = make_cuComplex(IN(3.0F), IN(4.0F));
  EXPECT_ULPS(cuCabsf(z), 5, 3);
  EXPECT(cuCimagf(cuCfmaf(z, z, cuConjf(z))), 20);
  cuDoubleComplex huge = make_cuDoubleComplex(IN(3e300), IN(4e300));
  EXPECT_ULPS(cuCreal(cuCdiv(huge, cuConj(huge))), -0.28, 8);
  EXPECT(CUDART_PI_F, 0x1.921fb6p1F);
  EXPECT(CUDART_LN2_LO, 0x1.abc9e3b39803fp-56);
  EXPECT_BITS(CUDART_INF_F, kInf32);

  EXPECT(fabsf(xvcc::fast_sinpif(IN(1 / 6.0F)) - 0.5F) < 1e-6F, true);
  EXPECT(fabsf(xvcc::fast_cospif(IN(-2 / 3.0F)) + 0.5F) < 1e-6F, true);
  EXPECT_ULPS(xvcc::fast_rcpf(IN(3.0F)), 1 / 3.0F, 1);
  EXPECT_ULPS(xvcc::fast_sqrtf(IN(2.0F)), CUDART_SQRT_TWO_F, 2);
  EXPECT_ULPS(xvcc::fast_rsqrtf(IN(2.0F)), CUDART_SQRT_HALF_F, 2);
}

int main() {
  managedCount += 7;
  RUN(language);
  expect_equal("managedCount", managedCount, 11);
  Buffer<float4> scratch(4);
  Buffer<int4> constants(std::vector<int4>{{1, 2, 3, 4}});
  RUN(memory, scratch.ptr, constants.ptr);
  RUN(smallHeaders);
  return finish();
}
