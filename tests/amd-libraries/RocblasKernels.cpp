// rocBLAS has hundreds of kernels for each product, most in AMD's own assembly. Each must give the
// exact result, which checks the emulator's matrix and buffer instructions on code that works on
// the cards. XVCC_KERNELS_EACH is how many of them to try for each product.
#include "tests/emulator/Hip.h"
#include "tests/emulator/kernels/Device.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace {

template <typename... Arguments> int rocblas(const std::string &name, Arguments... arguments) {
  static void *library = dlopen("librocblas.so.4", RTLD_LAZY);
  if (!library)
    throw std::runtime_error(dlerror());
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(library, ("rocblas_" + name).c_str()))(
      arguments...);
}

// For values that it holds exactly.
struct Bfloat {
  explicit Bfloat(f32 value = 0) : bits(std::bit_cast<u32>(value) >> 16) {}
  explicit operator f32() const { return std::bit_cast<f32>(u32(bits) << 16); }
  u16 bits;
};

// rocblas_datatype.
template <typename T> constexpr int typeOf = 0;
template <> constexpr int typeOf<f16> = 150;
template <> constexpr int typeOf<f32> = 151;
template <> constexpr int typeOf<f64> = 152;
template <> constexpr int typeOf<i8> = 160;
template <> constexpr int typeOf<i32> = 162;
template <> constexpr int typeOf<Bfloat> = 168;

struct Shape {
  int m, n, k;
  bool transposesA, transposesB;
};

std::vector<int> smallNumbers(int count) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  static std::mt19937 random;
  std::vector<int> values(count);
  for (int &value : values)
    value = int(random() % 3) - 1;
  return values;
}

template <typename To, typename From> std::vector<To> converted(const std::vector<From> &values) {
  std::vector<To> result(values.size());
  for (size_t index = 0; index < values.size(); ++index)
    result[index] = To(f32(values[index]));
  return result;
}

// 2 * A * B - C
std::vector<int> productOf(Shape shape, const std::vector<int> &a, const std::vector<int> &b,
                           std::vector<int> c) {
  auto [m, n, k, transposesA, transposesB] = shape;
  for (int index = 0; index < m * n; ++index) {
    int row = index % m, column = index / m;
    c[index] = -c[index];
    for (int step = 0; step < k; ++step)
      c[index] += 2 * a[transposesA ? row * k + step : step * m + row] *
                  b[transposesB ? step * n + column : column * k + step];
  }
  return c;
}

template <typename In, typename Out, typename Scale> void tryKernels(void *handle, Shape shape) {
  constexpr int plain = 111, transposed = 112, byIndex = 1;
  auto [m, n, k, transposesA, transposesB] = shape;
  std::vector<int> a = smallNumbers(m * k), b = smallNumbers(k * n), c = smallNumbers(m * n);
  std::vector<int> wanted = productOf(shape, a, b, c);
  hip::Buffer<In> left(converted<In>(a)), right(converted<In>(b));
  hip::Buffer<Out> added(converted<Out>(c));
  Scale alpha = 2, beta = -1;
  auto call = [&](const char *name, Out *result, auto... rest) {
    return rocblas(name, handle, transposesA ? transposed : plain, transposesB ? transposed : plain,
                   m, n, k, &alpha, left.pointer, typeOf<In>, transposesA ? k : m, right.pointer,
                   typeOf<In>, transposesB ? n : k, &beta, added.pointer, typeOf<Out>, m, result,
                   typeOf<Out>, m, typeOf<Scale>, byIndex, rest...);
  };

  int count = 0;
  ASSERT_EQ(call("gemm_ex_get_solutions", added.pointer, 0, nullptr, &count), 0);
  std::vector<int> kernels(count);
  ASSERT_EQ(call("gemm_ex_get_solutions", added.pointer, 0, kernels.data(), &count), 0);
  ASSERT_GT(count, 0);
  const char *setting = std::getenv("XVCC_KERNELS_EACH");
  int tried = std::min(count, setting ? std::stoi(setting) : 4);
  for (int trial = 0; trial < tried; ++trial) {
    int kernel = kernels[trial * count / tried];
    ASSERT_GT(kernel, 0) << "rocBLAS would choose for itself";
    hip::Buffer<Out> result(wanted.size());
    ASSERT_EQ(call("gemm_ex", result.pointer, kernel, 0), 0);
    EXPECT_TRUE(converted<f32>(result.read()) == converted<f32>(wanted))
        << "kernel " << kernel << " for " << m << " x " << n << " x " << k << ", transposing "
        << transposesA << transposesB;
  }
}

// The odd sizes reach the kernels' edges, where they count on the buffers' range checks.
template <typename In, typename Out, typename Scale> void tryShapes() {
  void *handle = nullptr;
  ASSERT_EQ(rocblas("create_handle", &handle), 0);
  for (bool transposesA : {false, true})
    for (bool transposesB : {false, true}) {
      tryKernels<In, Out, Scale>(handle, {72, 40, 96, transposesA, transposesB});
      tryKernels<In, Out, Scale>(handle, {37, 21, 19, transposesA, transposesB});
    }
  rocblas("destroy_handle", handle);
}

TEST(RocblasKernels, Floats) { tryShapes<f32, f32, f32>(); }
TEST(RocblasKernels, Doubles) { tryShapes<f64, f64, f64>(); }
TEST(RocblasKernels, Halves) { tryShapes<f16, f16, f16>(); }
TEST(RocblasKernels, HalvesSummedAsFloats) { tryShapes<f16, f16, f32>(); }
TEST(RocblasKernels, HalvesToFloats) { tryShapes<f16, f32, f32>(); }
TEST(RocblasKernels, Bfloats) { tryShapes<Bfloat, Bfloat, f32>(); }
TEST(RocblasKernels, BfloatsToFloats) { tryShapes<Bfloat, f32, f32>(); }
TEST(RocblasKernels, Bytes) { tryShapes<i8, i32, i32>(); }

} // namespace
