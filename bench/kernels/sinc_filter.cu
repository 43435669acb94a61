// Resampling through a sinc with a Hann window.
#include "Workload.cuh"

constexpr int reach = 16;

template <class T> __host__ __device__ T resampleAt(const float *signal, int index) {
  int centre = index / 8 * 7 + reach;
  T phase = T(index % 8) * T(0.875F) + T(0.0625F);
  centre += static_cast<int>(phase);
  phase -= floor(phase);
  T sum = 0;
  for (int tap = 1 - reach; tap <= reach; ++tap) {
    T x = T(M_PI) * (tap - phase);
    sum += signal[centre + tap] * sin(x) / x * (1 + cos(x / reach)) / 2;
  }
  return sum;
}

__global__ void resample(const float *signal, float *out, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    out[i] = resampleAt<float>(signal, i);
}

WORKLOAD(sinc_filter, Math, 1e-4) {
  int count = (1 << 23) / run.shrink;
  Array<float> signal(uniform(count + 4 * reach, -1, 1)), out(count);
  run.time([&] { resample<<<count / 1024, 256>>>(signal.device, out.device, count); });
  out.read();
  run.check(
      count, [&](size_t i) { return out[i]; },
      [&](size_t i) { return resampleAt<double>(signal.host.data(), i); });
}
