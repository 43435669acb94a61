// flags:
// A function template may read members of a struct that is defined after it but before it is
// instantiated. Plain clang refuses this file.
// Plain clang refuses this file.
#include "check.cuh"

struct Queue;
template <int Slot> __device__ int peek(const Queue *q) { return q->items[Slot]; }
struct Queue {
  int items[4];
};

__global__ void use(Log *out) {
  Queue q = {{4, 5, IN(6), 7}};
  EXPECT(peek<2>(&q), 6);
}

int main() {
  RUN(use);
  return finish();
}
