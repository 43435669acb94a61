// flags: -lcufft
// targets: nvidia cpu
// Each layout must give what a dense transform between two arrays gives.
#include "../runtime/graphs.cuh"

#include <cufftXt.h>

#include <cmath>

#define FFT_OK(call) expectAt(__LINE__, #call, call, CUFFT_SUCCESS)

constexpr int length = 8, batch = 3, words = 1024;

struct Layout {
  int pitch, stride, distance;
};

/// Where each of its floats lies, in the order of a dense array.
static std::vector<int> placesOf(Layout layout, int rows, int columns, int parts) {
  std::vector<int> places;
  for (int index = 0; index < batch * rows * columns * parts; ++index) {
    int element = index / parts, member = element / columns / rows;
    int inside = element / columns % rows * layout.pitch + element % columns;
    places.push_back((member * layout.distance + inside * layout.stride) * parts + index % parts);
  }
  return places;
}

static void execute(cufftHandle plan, cufftType type, float *input, float *output) {
  auto *from = reinterpret_cast<cufftComplex *>(input),
       *to = reinterpret_cast<cufftComplex *>(output);
  FFT_OK(type == CUFFT_R2C   ? cufftExecR2C(plan, input, to)
         : type == CUFFT_C2R ? cufftExecC2R(plan, from, output)
                             : cufftExecC2C(plan, from, to, CUFFT_FORWARD));
  must(cudaDeviceSynchronize());
  FFT_OK(cufftDestroy(plan));
}

static void compare(int line, cufftType type, int rows, Layout from, Layout to, bool inPlace) {
  constexpr int half = length / 2 + 1;
  std::vector<int> read = placesOf(from, rows, type == CUFFT_C2R ? half : length,
                                   type == CUFFT_R2C ? 1 : 2),
                   written = placesOf(to, rows, type == CUFFT_R2C ? half : length,
                                      type == CUFFT_C2R ? 1 : 2);
  std::vector<float> spread(words), dense(words);
  // The spectrum of a real row has no imaginary parts at its ends.
  for (size_t index = 0; index < read.size(); ++index)
    spread[read[index]] = dense[index] =
        type == CUFFT_C2R && index % 2 != 0 ? 0 : next_random() % 9 - 4.F;
  Buffer<float> input(spread), output(words), denseInput(dense), denseOutput(words);
  int skipped = rows > 1 ? 0 : 1, sizes[] = {rows, length}, in[] = {rows, from.pitch},
      out[] = {rows, to.pitch};
  cufftHandle plan = 0;
  FFT_OK(cufftPlanMany(&plan, 2 - skipped, sizes + skipped, nullptr, 0, 0, nullptr, 0, 0, type,
                       batch));
  execute(plan, type, denseInput.ptr, denseOutput.ptr);
  FFT_OK(cufftPlanMany(&plan, 2 - skipped, sizes + skipped, in + skipped, from.stride,
                       from.distance, out + skipped, to.stride, to.distance, type, batch));
  execute(plan, type, input.ptr, (inPlace ? input : output).ptr);
  std::vector<float> got = (inPlace ? input : output).read(), wanted = denseOutput.read();
  int wrong = 0;
  for (size_t index = 0; index < written.size(); ++index)
    wrong += !(std::abs(got[written[index]] - wanted[index]) < 1e-3);
  expectAt(line, "the count of wrong values", wrong, 0);
}

static void nameTheTypes() {
  cufftHandle plan = 0;
  long long size = length;
  size_t bytes = 0;
  Buffer<double> ones(std::vector<double>(length, 1)), spectrum(length + 2);
  FFT_OK(cufftCreate(&plan));
  FFT_OK(cufftXtMakePlanMany(plan, 1, &size, nullptr, 1, 1, CUDA_R_64F, nullptr, 1, 1, CUDA_C_64F,
                             1, &bytes, CUDA_C_64F));
  FFT_OK(cufftXtExec(plan, ones.ptr, spectrum.ptr, CUFFT_FORWARD));
  EXPECT_SAME(spectrum.read()[0], length);
}

int main() {
  nameTheTypes();
  compare(__LINE__, CUFFT_R2C, 1, {8, 1, 9}, {5, 1, 5}, /*inPlace=*/false);
  compare(__LINE__, CUFFT_C2R, 1, {5, 1, 5}, {8, 1, 9}, /*inPlace=*/false);
  compare(__LINE__, CUFFT_R2C, 4, {9, 1, 36}, {5, 1, 20}, /*inPlace=*/false);
  compare(__LINE__, CUFFT_R2C, 1, {10, batch, 1}, {5, batch, 1}, /*inPlace=*/true);
  compare(__LINE__, CUFFT_C2R, 1, {5, batch, 1}, {10, batch, 1}, /*inPlace=*/true);
  compare(__LINE__, CUFFT_R2C, 4, {8, 1, 32}, {5, 1, 20}, /*inPlace=*/true);
  compare(__LINE__, CUFFT_C2C, 1, {8, batch, 1}, {8, 1, 8}, /*inPlace=*/true);

  cufftHandle plan = 0;
  int size = length;
  EXPECT_SAME(cufftPlanMany(&plan, 1, &size, &size, 2, 20, nullptr, 1, 8, CUFFT_C2C, 2),
              CUFFT_INVALID_VALUE);
  EXPECT_SAME(cufftPlanMany(&plan, 1, &size, &size, 1, 0, &size, 1, 0, CUFFT_C2C, 2),
              CUFFT_INVALID_VALUE);
  return finish();
}
