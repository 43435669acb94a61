// flags:
// Over-aligned, empty, packed, 128-bit and bit-field arguments reach a kernel with the host's
// layout.
#include "check.cuh"

struct alignas(64) Line {
  int v[3];
};
struct Nothing {};
struct __attribute__((packed)) Tight {
  char c;
  double d;
};
struct Flags : Nothing {
  unsigned a : 3;
  bool b : 1;
  long long c : 40;
  __int128 big;
};

__global__ void use(Log *out, char first, Line line, Nothing, Tight tight, bool yes, Flags flags,
                    short last) {
  EXPECT(first, 'q');
  EXPECT(line.v[IN(2)], 3);
  EXPECT((double)tight.d, 2.5);
  EXPECT(yes, true);
  EXPECT((long long)flags.c, -5);
  EXPECT((int)(flags.big >> 100), 3);
  EXPECT(last, -2);
}

int main() {
  Flags flags{};
  flags.a = 5, flags.b = true, flags.c = -5, flags.big = (__int128)3 << 100;
  Line line{{1, 2, 3}};
  Tight tight{'t', 2.5};
  RUN(use, 'q', line, Nothing(), tight, true, flags, (short)-2);
  return finish();
}
