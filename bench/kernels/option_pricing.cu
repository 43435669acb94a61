// The Black-Scholes value of each option, averaged over a ladder of volatilities.
#include "Workload.cuh"

constexpr int volatilities = 32;

template <class T> __host__ __device__ T normalBelow(T x) { return erfc(-x * T(M_SQRT1_2)) / 2; }

template <class T> __host__ __device__ T meanCall(T spot, T strike, T years) {
  const T rate = 0.02F;
  T sum = 0;
  for (int step = 0; step < volatilities; ++step) {
    T volatility = T(0.1F) + T(0.01F) * step;
    T shocked = spot * exp(T(0.005F) * (step - volatilities / 2.F));
    T spread = volatility * sqrt(years);
    T d1 = (log(shocked / strike) + (rate + volatility * volatility / 2) * years) / spread;
    sum += shocked * normalBelow(d1) - strike * exp(-rate * years) * normalBelow(d1 - spread);
  }
  return sum / volatilities;
}

__global__ void priceOptions(const float *spot, const float *strike, const float *years,
                             float *value, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    value[i] = meanCall(spot[i], strike[i], years[i]);
}

WORKLOAD(option_pricing, Math, 1e-5) {
  int count = (1 << 22) / run.shrink;
  Array<float> spot(uniform(count, 20, 40)), strike(uniform(count, 15, 45));
  Array<float> years(uniform(count, 0.25, 5)), value(count);
  run.time([&] {
    priceOptions<<<(count + 255) / 256, 256>>>(spot.device, strike.device, years.device,
                                               value.device, count);
  });
  value.read();
  run.check(
      count, [&](size_t i) { return value[i]; },
      [&](size_t i) { return meanCall<double>(spot[i], strike[i], years[i]); });
}
