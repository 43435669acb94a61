// A smoothing filter, applied many times, whose result drifts between two configurations.
// docs/diff.md finds the line.
#include <cstdio>
#include <utility>
#include <vector>

#ifndef SAMPLES
#define SAMPLES 256
#endif
constexpr int reach = 4;
constexpr int passes = 100;

__global__ void smooth(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int tap = -reach; tap <= reach; ++tap) {
    float x = 0.001F + 0.002F * (i % 7) + 0.25F * tap;
    float weight = __sinf(x) / x;
    sum += weight * in[(i + tap + SAMPLES) % SAMPLES];
  }
  out[i] = sum * 0.119F;
}

int main() {
  std::vector<float> signal(SAMPLES);
  for (int i = 0; i < SAMPLES; ++i)
    signal[i] = static_cast<float>(i % 50);
  float *in = nullptr;
  float *out = nullptr;
  size_t bytes = SAMPLES * sizeof(float);
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemcpy(in, signal.data(), bytes, cudaMemcpyHostToDevice);
  for (int pass = 0; pass < passes; ++pass) {
    smooth<<<SAMPLES / 128, 128>>>(in, out);
    std::swap(in, out);
  }
  if (cudaMemcpy(signal.data(), in, bytes, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  std::printf("%.9g\n", signal[0]);
}
