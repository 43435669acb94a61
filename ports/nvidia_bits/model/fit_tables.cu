// Fits the rows of Tables.h to what this device's approximate instructions give, and prints them.
// For each row, least squares give the slope and the curve. Every result then confines the constant
// to an interval, which is empty if the device does not follow Interpolation.h.
#include "ports/nvidia_bits/model/Interpolation.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace xvcc::nvidia;

namespace {

enum class Instruction { Rcp, Rsqrt, Sqrt, Ex2, Lg2, Sin, Tanh };

__global__ void apply(Instruction instruction, float *values) {
  float &x = values[blockIdx.x * blockDim.x + threadIdx.x];
  // NOLINTBEGIN(bugprone-branch-clone): it does not read the statements' text
  switch (instruction) {
#define CASE(name, text)                                                                           \
  case Instruction::name:                                                                          \
    asm(text ".f32 %0, %0;" : "+f"(x));                                                            \
    break;
    CASE(Rcp, "rcp.approx.ftz")
    CASE(Rsqrt, "rsqrt.approx.ftz")
    CASE(Sqrt, "sqrt.approx.ftz")
    CASE(Ex2, "ex2.approx.ftz")
    CASE(Lg2, "lg2.approx.ftz")
    CASE(Sin, "sin.approx.ftz")
    CASE(Tanh, "tanh.approx")
  }
  // NOLINTEND(bugprone-branch-clone)
}

[[noreturn]] void fail(const char *message) {
  std::fprintf(stderr, "%s\n", message);
  std::exit(1);
}

/// Rows that cover one binade of the instruction's inputs, or for the sine a quarter of a turn.
struct Stretch {
  int exponent;
  int rows;
  /// The table's values are multiples of 2^-scale.
  int scale;
  int width = 17;
};

/// The first float that the sine's own reduction takes to `turns`.
float radiansOf(double turns) {
  constexpr double turnsPerRadian = 0x1.45f306p-3;
  auto x = static_cast<float>(turns / turnsPerRadian);
  return x * turnsPerRadian < turns ? std::nextafter(x, INFINITY) : x;
}

std::vector<float> measure(Instruction instruction, const Stretch &stretch) {
  std::vector<float> values(size_t(stretch.rows) << stretch.width);
  for (size_t index = 0; index < values.size(); ++index) {
    double fraction = static_cast<double>(index) / static_cast<double>(values.size());
    values[index] = instruction == Instruction::Sin
                        ? radiansOf(fraction / 4)
                        : static_cast<float>(std::ldexp(1 + fraction, stretch.exponent));
  }
  float *onDevice = nullptr;
  size_t bytes = values.size() * sizeof(float);
  cudaMalloc(&onDevice, bytes);
  cudaMemcpy(onDevice, values.data(), bytes, cudaMemcpyHostToDevice);
  apply<<<values.size() / 256, 256>>>(instruction, onDevice);
  cudaMemcpy(values.data(), onDevice, bytes, cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
  if (cudaError_t error = cudaGetLastError())
    fail(cudaGetErrorString(error));
  return values;
}

/// A result says that the table's value is at least `low`, and below `low + step`.
struct Sample {
  double x, square, low, step;
};

struct Fit {
  long slope, curve;
  /// The constant is in this closed interval.
  long lowest, highest;
};

Fit fitRow(const std::vector<Sample> &samples) {
  auto meanOf = [&](auto term) {
    double sum = 0;
    for (const Sample &sample : samples)
      sum += term(sample);
    return sum / static_cast<double>(samples.size());
  };
  auto covariance = [&](auto first, auto second) {
    double firstMean = meanOf(first), secondMean = meanOf(second);
    return meanOf(
        [&](const Sample &s) { return (first(s) - firstMean) * (second(s) - secondMean); });
  };
  auto x = [](const Sample &s) { return s.x; };
  auto q = [](const Sample &s) { return s.square; };
  auto y = [](const Sample &s) { return s.low + s.step / 2; };
  double xx = covariance(x, x), xq = covariance(x, q), qq = covariance(q, q);
  double xy = covariance(x, y), qy = covariance(q, y), determinant = xx * qq - xq * xq;
  double slope = std::round((xy * qq - qy * xq) / determinant);
  double curve = std::round((qy * xx - xy * xq) / determinant);

  double lowest = -INFINITY, highest = INFINITY;
  for (const Sample &sample : samples) {
    double constant = sample.low - slope * sample.x - curve * sample.square;
    lowest = std::max(lowest, constant);
    highest = std::min(highest, constant + sample.step - 1);
  }
  return {std::lround(slope), std::lround(curve), std::lround(lowest), std::lround(highest)};
}

void fitStretch(Instruction instruction, const Stretch &stretch, std::vector<Fit> &fits) {
  std::vector<float> results = measure(instruction, stretch);
  // The logarithm loses its last two bits.
  double leastStep = instruction == Instruction::Lg2 ? 4 : 1;
  // At 1 these two are exact, and not from the table.
  bool skipsFirst = stretch.exponent == 0 &&
                    (instruction == Instruction::Lg2 || instruction == Instruction::Rsqrt);
  for (int row = 0; row < stretch.rows; ++row) {
    std::vector<Sample> samples;
    for (uint32_t x = row == 0 && skipsFirst ? 1 : 0; x >> stretch.width == 0; ++x) {
      float result = results[(size_t(row) << stretch.width) + x];
      double step = std::ldexp(double{std::nextafter(result, INFINITY)} - result, stretch.scale);
      samples.push_back({double(x), double(truncatedSquare(x << (17 - stretch.width))),
                         std::ldexp(double{result}, stretch.scale), std::max(step, leastStep)});
    }
    fits.push_back(fitRow(samples));
  }
}

void printTable(const char *name, Instruction instruction, const std::vector<Stretch> &stretches) {
  std::vector<Fit> fits;
  for (const Stretch &stretch : stretches)
    fitStretch(instruction, stretch, fits);
  auto baseOf = [](const Fit &fit, long bias) { return (fit.highest - bias) >> 12; };
  long bias = 4095;
  while (!std::ranges::all_of(
      fits, [&](const Fit &fit) { return baseOf(fit, bias) * 4096 + bias >= fit.lowest; }))
    if (--bias < 0)
      fail("this device's results do not fit the model");

  const char *shape = fits[1].slope < 0   ? "FallingConvex"
                      : fits[1].curve < 0 ? "RisingConcave"
                                          : "RisingConvex";
  std::printf("\ninline constexpr Table<%zu> %sTable = {Shape::%s, %ld, {", fits.size(), name,
              shape, bias);
  for (size_t row = 0; row < fits.size(); ++row)
    std::printf("%s{%9ld, %5ld, %5ld},", row % 3 == 0 ? "\n    " : " ", baseOf(fits[row], bias),
                std::abs(fits[row].slope), std::abs(fits[row].curve));
  std::puts("\n}};");
}

} // namespace

int main() {
  printTable("reciprocal", Instruction::Rcp, {{0, 128, 39, 16}});
  printTable("rsqrt", Instruction::Rsqrt, {{0, 64, 40}, {1, 64, 40}});
  printTable("sqrt", Instruction::Sqrt, {{0, 64, 40}, {1, 64, 40}});
  printTable("exp2", Instruction::Ex2, {{0, 64, 37}});
  printTable("log2", Instruction::Lg2, {{0, 64, 38}});
  printTable("sine", Instruction::Sin, {{0, 64, 38}});
  std::vector<Stretch> binades;
  for (int exponent = firstTanhExponent; const TanhBinade &binade : tanhBinades)
    binades.push_back({exponent++, 1 << binade.rowBits, binade.scale});
  printTable("tanh", Instruction::Tanh, binades);
}
