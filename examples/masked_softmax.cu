// Opting in: a softmax is fast everywhere but on the lines that meet its -INFINITY mask.
//
//   xvcc masked_softmax.cu -o masked_softmax && ./masked_softmax
//
// With -fsanitize=fp-assumptions the program confirms that no infinity reaches a fast line.
#include <cmath>
#include <cstdio>

constexpr int size = 32;

/// One warp for each row. A row attends only to the columns up to its own.
__global__ void causalSoftmax(const float *scores, float scale, float *weights) {
#pragma xvcc fp use_fast_math(on) no_nans(on) no_infs(on) no_signed_zeros(on) reassociate(on)
  unsigned row = blockIdx.x;
  unsigned column = threadIdx.x;
  float scaled = scores[row * size + column] * scale;

#pragma xvcc push
#pragma xvcc fp no_infs(off)
  float score = column <= row ? scaled : -INFINITY;
  float largest = score;
  for (int offset = size / 2; offset > 0; offset /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, offset));
  float weight = expf(score - largest);
#pragma xvcc pop

  float total = weight;
  for (int offset = size / 2; offset > 0; offset /= 2)
    total += __shfl_xor_sync(~0U, total, offset);
  weights[row * size + column] = weight / total;
}

int main() {
  constexpr float scale = 0.125F;
  float *scores = nullptr;
  if (cudaMallocManaged(&scores, 2 * sizeof(float) * size * size) != cudaSuccess)
    return 2;
  float *weights = scores + size * size;
  for (int i = 0; i < size * size; ++i)
    scores[i] = float(i * 37 % 61 - 30);
  causalSoftmax<<<size, size>>>(scores, scale, weights);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 2;

  int wrong = 0;
  for (int row = 0; row < size; ++row) {
    auto unscaled = [&](int column) {
      return column <= row ? std::exp(double(scores[row * size + column]) * scale) : 0;
    };
    double total = 0;
    for (int column = 0; column < size; ++column)
      total += unscaled(column);
    for (int column = 0; column < size; ++column) {
      double exact = unscaled(column) / total;
      wrong += !(std::abs(weights[row * size + column] - exact) <= 1e-5 * exact);
    }
  }
  std::printf("%d of %d weights are wrong; a masked one must be exactly 0\n", wrong, size * size);
  return wrong == 0 ? 0 : 1;
}
