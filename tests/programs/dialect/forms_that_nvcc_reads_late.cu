// flags: --extended-lambda -Xcompiler -Werror=unused-function,-Werror=unused-variable
// flags: --extended-lambda -rdc=true
//
// Plain clang refuses this file. nvcc accepts all of it.
#include "check.cuh"

// The host side instantiates nothing for device code.
#ifdef __CUDA_ARCH__
#define ONLY_FOR_A_GPU(T) static_assert(sizeof(T) != 0)
#else
#define ONLY_FOR_A_GPU(T) static_assert(sizeof(T) == 0, "needs a GPU")
#endif

static __device__ int bias = 1;
static __host__ __device__ inline int plusBias(int x, int amount) { return x + amount; }

template <class T> __host__ __device__ T onEitherSide(T x) {
  ONLY_FOR_A_GPU(T);
  return plusBias(x, 1);
}
template <class T> struct Doubler {
  __device__ T operator()(T x) const {
    ONLY_FOR_A_GPU(T);
    return 2 * x;
  }
};
template <class T> __global__ void instantiations(Log *out, T x) {
  ONLY_FOR_A_GPU(T);
  EXPECT(onEitherSide(x) + bias, 5);
}
template <class F> __global__ void call(Log *out, F function) { EXPECT(function(), 8); }

// The host has this class's table, though it can't call the first virtual function.
struct Shape {
  __device__ virtual int corners() const;
  int sides = 4;
};
__device__ int Shape::corners() const { return sides; }

// Members of a class that is defined after the template.
namespace late {
struct Queue;
template <int slot> __device__ int peek(const Queue *queue) {
  int sum = 0;
#pragma unroll
  for (int i = 0; i <= slot; ++i)
    sum += [&] { return (*queue).items[i]; }();
  return sum + queue[1].items[0];
}
template <class T> struct Reader {
  __device__ explicit Reader(const Queue *queue) : queue(queue), first{queue->items[0]} {}
  __device__ T last() const { return queue->last(); }
  __device__ T second() const;
  const Queue *queue;
  T first;
};
template <class T> __device__ T Reader<T>::second() const { return queue->items[1]; }
template <class T> __global__ void store(const Queue *queue, T *to) { *to = queue->items[2]; }

struct Queue {
  int items[3];
  __device__ int last() const { return items[2]; }
};
template __device__ int peek<0>(const Queue *);
} // namespace late

__global__ void lateMembers(Log *out, const late::Queue *queues) {
  EXPECT(late::peek<1>(queues), 7);
  late::Reader<int> reader(queues);
  EXPECT(100 * reader.first + 10 * reader.second() + reader.last(), 123);
  EXPECT(Shape().corners(), 4);
}

// What is never instantiated is not checked.
int onHost() { return 1; }
template <class T> __device__ int neverUsed() { return onHost(); }
template <class T> struct Fixed {
  const int value;
  __device__ void assign(const Fixed &other) { value = other.value; }
  __device__ int stale() { return this->removed; }
};
template <bool usesHost, bool alsoRolled = true> __global__ void discards(Log *out) {
  int sum = Fixed<int>{2}.value;
  if constexpr (usesHost)
    sum += onHost();
  else
    sum += 3;
#pragma unroll alsoRolled
  for (int i = 0; i < 2; ++i)
    ++sum;
  EXPECT(sum, 7);
}
__device__ int onDevice() { return 1; }
template <bool usesDevice> int discardsOnTheHost() {
  if constexpr (!usesDevice) {
    return 4;
  } else {
    return onDevice();
  }
}

int main() {
  RUN(discards<false>);
  expect_equal("a discarded call on the host", discardsOnTheHost<false>(), 4);
  RUN(instantiations, 3);
  RUN(call, [] __device__() { return Doubler<int>()(4); });
  Buffer<late::Queue> queues(std::vector<late::Queue>{{{1, 2, 3}}, {{4, 5, 6}}});
  RUN(lateMembers, queues.ptr);
  Buffer<int> stored(1);
  late::store<<<1, 1>>>(queues.ptr, stored.ptr);
  expect_equal("in a kernel template", stored.read()[0], 3);
  expect_equal("a class with a virtual device function", std::vector<Shape>(2)[1].sides, 4);
  return finish();
}
