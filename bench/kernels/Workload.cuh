// What the whole-kernel benchmarks share. Each file is one workload, as a user would write it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <vector>

inline void must(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(2);
}

/// A vector, with a copy on the device.
template <class T> struct Array {
  explicit Array(size_t count) : Array(std::vector<T>(count)) {}
  explicit Array(std::vector<T> values) : host(std::move(values)) {
    must(cudaMalloc(&device, host.size() * sizeof(T)));
    must(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  }
  Array(const Array &) = delete;
  ~Array() { cudaFree(device); }

  void read() {
    must(cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost));
  }
  const T &operator[](size_t index) const { return host[index]; }

  std::vector<T> host;
  T *device = nullptr;
};

/// Elements of type T, each made of random numbers of type Real.
template <class T = float, class Real = float>
std::vector<T> uniform(size_t count, double low, double high) {
  static std::minstd_rand random; // NOLINT(bugprone-random-generator-seed): repeatable inputs
  std::uniform_real_distribution<Real> distribution(low, high);
  std::vector<T> values(count);
  std::generate_n(reinterpret_cast<Real *>(values.data()), count * sizeof(T) / sizeof(Real),
                  [&] { return distribution(random); });
  return values;
}

class Run {
public:
  /// Sizes are divided by this, for a CPU.
  int shrink = 1;
  /// The results are cut into this many stretches, and the mean size of each is printed.
  size_t checksums = 0;
  /// In each run. One launch by itself takes some microseconds longer, and by varying amounts.
  int launches = 1;
  std::vector<float> milliseconds;
  double error = NAN;

  /// Times nine runs, after one to warm up.
  void time(const std::function<void()> &launch);

  /// The error of a sample of the results, relative to the size of their references.
  template <class Got, class Want> void check(size_t count, Got got, Want want) {
    double difference = 0;
    double size = 0;
    for (size_t i = 0; i < count; i += count / 61 + 1) {
      double reference = want(i);
      difference += std::abs(got(i) - reference);
      size += std::abs(reference);
    }
    error = difference / size;
    for (size_t stretch = 0; stretch < checksums; ++stretch) {
      size_t length = count / checksums;
      double sum = 0;
      for (size_t i = 0; i < length; ++i)
        sum += std::abs(got(stretch * length + i));
      std::printf("%.17g\n", sum / length);
    }
  }
};

enum class Bound { Math, Other };

struct Workload {
  Workload(const char *name, Bound bound, double tolerance, void (*run)(Run &));

  const char *name;
  Bound bound;
  /// It allows for -use_fast_math.
  double tolerance;
  void (*run)(Run &);
};

#define WORKLOAD(name, bound, tolerance)                                                           \
  static void name##_run(Run &run);                                                                \
  static const Workload name##_workload(#name, Bound::bound, tolerance, name##_run);               \
  static void name##_run(Run &run)
