// flags: -lcufft
// targets: nvidia cpu
// Each transform is compared with the sum that defines it.
#include "../runtime/graphs.cuh"

#include <cufft.h>

#include <algorithm>
#include <complex>
#include <numeric>

#define FFT_OK(call) expectAt(__LINE__, #call, call, CUFFT_SUCCESS)

using Number = std::complex<double>;
using Sizes = std::vector<int>;

static int volumeOf(const Sizes &sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), 1, std::multiplies());
}

static std::vector<Number> summed(const Number *signal, const Sizes &sizes, int direction) {
  std::vector<Number> spectrum(volumeOf(sizes));
  for (int to = 0; to < volumeOf(sizes); ++to)
    for (int from = 0; from < volumeOf(sizes); ++from) {
      double turns = 0;
      for (int axis = static_cast<int>(sizes.size()) - 1, i = to, j = from; axis >= 0;
           i /= sizes[axis], j /= sizes[axis--])
        turns += 1. * (i % sizes[axis]) * (j % sizes[axis]) / sizes[axis];
      spectrum[to] += signal[from] * std::polar(1., 2 * M_PI * direction * turns);
    }
  return spectrum;
}

/// Where a dense array's element lies in one whose rows have another length.
struct Layout {
  int row, stride, distance;
  int at(int member, int index, int length) const {
    return member * distance + (index / length * row + index % length) * stride;
  }
};

template <class Real> struct Transforms {
  using Complex = std::conditional_t<sizeof(Real) == 4, cufftComplex, cufftDoubleComplex>;
  static constexpr bool isDouble = sizeof(Real) == 8;
  static constexpr int batch = 2;

  static void expectClose(int line, Number got, Number wanted) {
    expectAt(line, "being close", std::abs(got - wanted) < (isDouble ? 1e-9 : 2e-3), true);
  }

  cufftHandle planOf(cufftType single, cufftType twice, const Layout *from, const Layout *to) {
    Sizes in = sizes, out = sizes;
    cufftHandle plan = 0;
    cufftType type = isDouble ? twice : single;
    if (from) {
      in.back() = from->row, out.back() = to->row;
      FFT_OK(cufftPlanMany(&plan, sizes.size(), sizes.data(), in.data(), from->stride,
                           from->distance, out.data(), to->stride, to->distance, type, batch));
    } else {
      FFT_OK(cufftPlanMany(&plan, sizes.size(), sizes.data(), nullptr, 0, 0, nullptr, 0, 0, type,
                           batch));
    }
    return plan;
  }

  void complex(bool isSpread, bool inPlace, int direction) {
    Layout from = isSpread ? Layout{length + 1, 2, 5 * count} : Layout{length, 1, count},
           to = isSpread ? Layout{length, batch, 1} : from;
    std::vector<Complex> input(10 * count);
    std::vector<Number> signal(batch * count);
    for (int index = 0; index < batch * count; ++index) {
      signal[index] = {next_random() % 9 - 4., next_random() % 9 - 4.};
      input[from.at(index / count, index % count, length)] = {Real(signal[index].real()),
                                                              Real(signal[index].imag())};
    }
    Buffer<Complex> first(input), second(input.size());
    const Buffer<Complex> &output = inPlace ? first : second;
    cufftHandle plan = planOf(CUFFT_C2C, CUFFT_Z2Z, isSpread ? &from : nullptr, &to);
    FFT_OK(std::get<isDouble>(std::make_pair(cufftExecC2C, cufftExecZ2Z))(plan, first.ptr,
                                                                          output.ptr, direction));
    std::vector<Complex> got = output.read();
    for (int member = 0; member < batch; ++member) {
      std::vector<Number> wanted = summed(&signal[member * count], sizes, direction);
      for (int index = 0; index < count; ++index)
        expectClose(
            __LINE__,
            Number(got[to.at(member, index, length)].x, got[to.at(member, index, length)].y),
            wanted[index]);
    }
    FFT_OK(cufftDestroy(plan));
  }

  void realAndBack(bool isSpread, bool inPlace) {
    int kept = length / 2 + 1, rows = count / length, row = inPlace ? 2 * kept : length;
    Layout real = isSpread ? Layout{2 * kept + 2, 1, 8 * count} : Layout{row, 1, rows * row},
           halved = isSpread ? Layout{kept + 1, 1, 4 * count} : Layout{kept, 1, rows * kept};
    std::vector<Real> input(16 * count);
    std::vector<Number> signal(batch * count);
    for (int index = 0; index < batch * count; ++index)
      signal[index] = input[real.at(index / count, index % count, length)] = next_random() % 9 - 4.;
    Buffer<Real> first(input), second(input.size());
    const Buffer<Real> &output = inPlace ? first : second;
    auto *spectrum = reinterpret_cast<Complex *>(output.ptr);
    FFT_OK(std::get<isDouble>(std::make_pair(cufftExecR2C, cufftExecD2Z))(
        planOf(CUFFT_R2C, CUFFT_D2Z, isSpread ? &real : nullptr, &halved), first.ptr, spectrum));
    std::vector<Real> got = output.read();
    for (int member = 0; member < batch; ++member) {
      std::vector<Number> wanted = summed(&signal[member * count], sizes, CUFFT_FORWARD);
      for (int index = 0; index < rows * kept; ++index)
        expectClose(__LINE__,
                    Number(got[2 * halved.at(member, index, kept)],
                           got[2 * halved.at(member, index, kept) + 1]),
                    wanted[index / kept * length + index % kept]);
    }
    FFT_OK(std::get<isDouble>(std::make_pair(cufftExecC2R, cufftExecZ2D))(
        planOf(CUFFT_C2R, CUFFT_Z2D, isSpread ? &halved : nullptr, &real), spectrum, first.ptr));
    got = first.read();
    for (int index = 0; index < batch * count; ++index)
      expectClose(__LINE__, got[real.at(index / count, index % count, length)],
                  signal[index] * double(count));
  }

  void all() {
    complex(/*isSpread=*/false, /*inPlace=*/false, CUFFT_FORWARD);
    complex(/*isSpread=*/false, /*inPlace=*/true, CUFFT_INVERSE);
    complex(/*isSpread=*/true, /*inPlace=*/false, CUFFT_INVERSE);
    for (bool inPlace : {false, true}) {
      realAndBack(/*isSpread=*/false, inPlace);
      realAndBack(/*isSpread=*/true, inPlace);
    }
  }

  Sizes sizes;
  int length = sizes.back(), count = volumeOf(sizes);
};

static void useAStreamAndAWorkArea() {
  cufftHandle plan = 0;
  size_t bytes = 1, again = 2, estimate = 0;
  cudaStream_t stream = newStream();
  FFT_OK(cufftCreate(&plan));
  FFT_OK(cufftSetAutoAllocation(plan, 0));
  FFT_OK(cufftEstimate2d(4, 8, CUFFT_C2C, &estimate));
  FFT_OK(cufftMakePlan2d(plan, 4, 8, CUFFT_C2C, &bytes));
  FFT_OK(cufftGetSize(plan, &again));
  EXPECT_SAME(again, bytes);
  Buffer<char> area(bytes + 1);
  Buffer<cufftComplex> values(std::vector<cufftComplex>(32, {1, 0}));
  FFT_OK(cufftSetWorkArea(plan, area.ptr));
  FFT_OK(cufftSetStream(plan, stream));
  cudaGraph_t graph =
      capture(stream, [&] { FFT_OK(cufftExecC2C(plan, values.ptr, values.ptr, CUFFT_FORWARD)); });
  EXPECT_SAME(values.read()[0].x, 1);
  run(graph);
  EXPECT_SAME(values.read()[0].x, 32);

  FFT_OK(cufftDestroy(plan));
  EXPECT_SAME(cufftExecC2C(plan, values.ptr, values.ptr, CUFFT_FORWARD), CUFFT_INVALID_PLAN);
  EXPECT_SAME(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
  EXPECT_SAME(cufftPlan3d(&plan, 2, 2, 2, cufftType(0)), CUFFT_INVALID_TYPE);
}

/// Its time must not grow with the square of the length.
static void transformALargePrime() {
  constexpr int length = 200003, pitch = 777;
  std::vector<cufftComplex> wave(length);
  for (int index = 0; index < length; ++index) {
    Number point = std::polar(1., 2 * M_PI * index * pitch / length);
    wave[index] = {static_cast<float>(point.real()), static_cast<float>(point.imag())};
  }
  Buffer<cufftComplex> values(wave);
  cufftHandle plan = 0;
  FFT_OK(cufftPlan1d(&plan, length, CUFFT_C2C, 1));
  FFT_OK(cufftExecC2C(plan, values.ptr, values.ptr, CUFFT_FORWARD));
  std::vector<cufftComplex> spectrum = values.read();
  spectrum[pitch].x -= length;
  EXPECT_SAME(std::count_if(spectrum.begin(), spectrum.end(),
                            [](cufftComplex rest) { return !(cuCabsf(rest) < 0.5F); }),
              0);
  FFT_OK(cufftDestroy(plan));
}

int main() {
  for (const Sizes &sizes : {Sizes{16}, {7}, {37}, {1, 6}, {6, 10}, {3, 4, 5}}) {
    Transforms<float>{sizes}.all();
    Transforms<double>{sizes}.all();
  }
  useAStreamAndAWorkArea();
  transformALargePrime();
  return finish();
}
