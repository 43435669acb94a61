// flags: -w
//
// Plain clang refuses this file. nvcc accepts all of it.
#include "check.cuh"

__global__ void count(int *total) { atomicAdd(total, 1); }

template <int a, int b> constexpr unsigned product = a * b;

struct Launcher {
  template <class T> void launch(T rows) const { count<<<{2, rows}, {3}>>>(total); }
  int *total;
};

void launchWithBraces() {
  Buffer<int> total(1);
  count<<<product<1, 2>, {product<2, 2>, 2}, {0}, {}>>>(total.ptr);
  count<<<{}, dim3{5}>>>(total.ptr);
  Launcher{total.ptr}.launch(100);
  expect_equal("threads", total.read()[0], 16 + 5 + 600);
}

extern __shared__ int dynamic[];
__device__ int firstOfDynamic() { return dynamic[0]; }
extern "C" {
extern __shared__ int dynamic[];
__global__ void inBothLinkages(Log *out) {
  extern __shared__ int dynamic[];
  dynamic[0] = IN(4);
  EXPECT(firstOfDynamic(), 4);
}
}

__device__ int jump(int choice) {
  switch (choice) {
  case 0:
    int next = choice + 5;
    return next;
  case 1:
    next = 7;
    return next;
  }
  return 9;
}

__global__ void slips(Log *out) {
  EXPECT(jump(IN(0)), 5);
  EXPECT(jump(IN(1)), 7);
}

int main() {
  launchWithBraces();
  Buffer<Log> log(1);
  inBothLinkages<<<1, 1, sizeof(int)>>>(log.ptr);
  judge(log.read()[0]);
  RUN(slips);
  return finish();
}
