// flags: --extended-lambda
//
// A lambda that one side does not see changes no kernel's name.
#include "check.cuh"

#ifdef __CUDA_ARCH__
#define ON_THE_HOST_ALONE
#define ON_THE_DEVICE_ALONE [] {}()
#else
#define ON_THE_HOST_ALONE [] {}()
#define ON_THE_DEVICE_ALONE
#endif

template <class F> __global__ void apply(F function, int *result) { *result = function(); }

template <class F> int launch(F function) {
  Buffer<int> result(1);
  apply<<<1, 1>>>(function, result.ptr);
  return result.read()[0];
}

template <int base> void inTemplate() {
  ON_THE_HOST_ALONE;
  expect_equal("first", launch([] __device__() { return base + 1; }), base + 1);
  expect_equal("second", launch([] __host__ __device__() { return base + 2; }), base + 2);
}

struct Solver {
  void inMethod() const {
    ON_THE_DEVICE_ALONE;
    expect_equal("third", launch([] __device__() { return 3; }), 3);
    expect_equal("fourth", launch([] __device__() { return 4; }), 4);
  }
};

void inPlainLambdas() {
  ON_THE_HOST_ALONE;
  [] { expect_equal("fifth", launch([] __device__() { return 5; }), 5); }();
  [] {
    ON_THE_HOST_ALONE;
    [] { expect_equal("sixth", launch([] __device__() { return 6; }), 6); }();
    [] { expect_equal("seventh", launch([] __device__() { return 7; }), 7); }();
  }();
}

#ifdef __XVCC__ // nvcc refuses these.
template <class F> struct Negated {
  __device__ int operator()() const { return -function(); }
  F function;
};
template <class F> int launchNegated(F function) { return launch(Negated<F>{function}); }

void plainLambdasAsKernels() {
  ON_THE_HOST_ALONE;
  expect_equal("eighth", launch([] { return 8; }), 8);
  expect_equal("on one line", 10 * launch([] { return 1; }) + launch([] { return 2; }), 12);
  expect_equal("in a class", launchNegated([] { return 9; }), -9);
  expect_equal(
      "in a lambda",
      launch([] __device__() { return 3; }) + [] { return launch([] { return 4; }); }(), 7);
}
#else
void plainLambdasAsKernels() {}
#endif

int main() {
  plainLambdasAsKernels();
  inTemplate<10>();
  inTemplate<20>();
  Solver().inMethod();
  inPlainLambdas();
  return finish();
}
