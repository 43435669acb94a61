// flags:
// Storage aligned with std::max_align_t has the host's layout in a kernel argument, so the fields
// after it are intact.
#include "check.cuh"
#include <cstddef>

struct Message {
  char tag;
  union {
    std::max_align_t aligner;
    unsigned char bytes[8];
  } payload;
  int length;
};

__global__ void use(Log *out, Message m, int trailer) {
  EXPECT(m.payload.bytes[IN(1)], 22);
  EXPECT(m.length, 8);
  EXPECT(trailer, 99);
}

int main() {
  Message m{};
  m.tag = 'm', m.payload.bytes[1] = 22, m.length = 8;
  RUN(use, m, 99);
  return finish();
}
