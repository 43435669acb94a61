// flags:
// A __device__ template whose #else branch rejects old architectures with static_assert compiles
// when an HD template calls it. Plain clang refuses this file.
// Plain clang refuses this file.
#include "check.cuh"

template <class T> __device__ T magnitude_of(T x) {
#if __CUDA_ARCH__ >= 600
  return x < 0 ? -x : x;
#else
  static_assert(sizeof(T) == 0, "needs a newer GPU");
  return x;
#endif
}
struct Magnitude {
  template <class T> __host__ __device__ T operator()(T x) const { return magnitude_of(x); }
};
template <class Op> __global__ void use(Log *out, Op op) { EXPECT(op(IN(-6)), 6); }

int main() {
  RUN(use, Magnitude());
  return finish();
}
