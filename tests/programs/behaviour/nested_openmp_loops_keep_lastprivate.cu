// flags: -Xcompiler -fopenmp
// An inner parallel loop that runs serially leaves the outer loop's state alone.
#include "check.cuh"

int main() {
  int last = -1;
#pragma omp parallel for schedule(dynamic) lastprivate(last) num_threads(1)
  for (int i = 0; i < 8; ++i) {
#pragma omp parallel for schedule(dynamic) if (0)
    for (int j = 0; j < 3; ++j)
      opaque(j);
    last = i;
  }
  expect_equal("last", last, 7);
  return finish();
}
