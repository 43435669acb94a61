// flags:
// flags: -rdc=true
// A parameter is the object that the caller constructs and destroys, and never the caller's own.
#include "check.cuh"

struct Reporter {
  __device__ explicit Reporter(int *target) : target(target) {}
  __device__ ~Reporter() { *target = value; }
  int *target;
  int value = 1;
};

struct Cursor {
  __device__ explicit Cursor(int value) : value(value) {}
  __device__ Cursor(const Cursor &other) : value(other.value) {}
  int value;
  int *position = &value;
};

struct Plain {
  int values[8];
};

// NOLINTNEXTLINE(performance-unnecessary-value-param)
__device__ __noinline__ void change(Reporter reporter) { reporter.value = 7; }

// NOLINTNEXTLINE(performance-unnecessary-value-param)
__device__ __noinline__ int advance(Cursor cursor) {
  ++cursor.value;
  return *cursor.position;
}
__device__ int (*advanceIndirectly)(Cursor) = advance;

__device__ __noinline__ int overwrite(Plain plain, int index) {
  plain.values[index] = 9;
  return plain.values[0];
}

__device__ Plain global = {{3}};

__global__ void kernel(Log *out, Plain parameter) {
  int reported = 0;
  change(Reporter(&reported));
  EXPECT(reported, 7);

  Cursor cursor(IN(5));
  EXPECT(advance(cursor) + advanceIndirectly(cursor), 12);
  EXPECT(cursor.value, 5);

  Plain local = {{IN(2)}};
  EXPECT(overwrite(local, IN(0)) + overwrite(global, IN(0)) + overwrite(parameter, IN(0)), 27);
  EXPECT(local.values[0], 2);
  EXPECT(global.values[0], 3);
  EXPECT(parameter.values[0], 4);
}

int main() {
  RUN(kernel, Plain{{4}});
  return finish();
}
