// flags: -O2 -Xcompiler -fopenmp -lgomp
// Host OpenMP in a CUDA source runs on the host compiler's runtime, beside a kernel.
#include "check.cuh"

#include <omp.h>

__global__ void store(int *out) { *out = 7; }

static int fibonacci(int n) {
  if (n < 2)
    return n;
  int a = 0, b = 0;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b) untied if (n > 4)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

// Each iteration runs once, and the last one's value survives, whatever the count and schedule.
#define CHECK_LOOP(pragma, Index)                                                                  \
  for (Index count : {0, 1, 2, 3, 7, 100, 1001}) {                                                 \
    std::vector<int> visits(count);                                                                \
    long sum = 0, last = -1;                                                                       \
    _Pragma(pragma) for (Index i = 0; i < count; ++i) {                                            \
      ++visits[i];                                                                                 \
      sum += last = i;                                                                             \
    }                                                                                              \
    expect_equal(pragma, visits == std::vector<int>(count, 1), true);                              \
    expect_equal(pragma, sum, long(count) * (long(count) - 1) / 2);                                \
    expect_equal(pragma, last, long(count) - 1);                                                   \
  }

static void checkLoops() {
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last)", int)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) schedule(static, 3)", size_t)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) schedule(static, 1)", int)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) schedule(dynamic, 2)", long)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) schedule(guided)", unsigned)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) schedule(runtime)", int)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) schedule(auto)", int)
  CHECK_LOOP("omp parallel for reduction(+:sum) lastprivate(last) if(false)", int)

  int next = 0;
#pragma omp parallel for ordered schedule(dynamic)
  for (int i = 0; i < 50; ++i) {
#pragma omp ordered
    next += next == i;
  }
  expect_equal("ordered", next, 50);
}

int main() {
  omp_set_num_threads(3);
  checkLoops();

  int threads = 0, once = 0, inner = 0, result = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp critical
    threads |= 1 << omp_get_thread_num();
#pragma omp barrier
#pragma omp master
    once += threads == 0xf;
#pragma omp parallel if (false)
    {
#pragma omp atomic
      inner += omp_get_num_threads();
    }
#pragma omp single
    result = fibonacci(12);
  }
  expect_equal("threads", threads, 0xf);
  expect_equal("master after barrier", once, 1);
  expect_equal("serial inner regions", inner, 4);
  expect_equal("tasks", result, 144);

  Buffer<int> value(1);
  store<<<1, 1>>>(value.ptr);
  expect_equal("kernel", value.read()[0], 7);
  return finish();
}
