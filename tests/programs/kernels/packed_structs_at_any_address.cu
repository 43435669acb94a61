// A kernel reads packed structs by words if their array is aligned, and by bytes if not.
#include "check.cuh"

struct __attribute__((packed)) Atom {
  float x, y, z;
  int kind;
};

__global__ void weigh(const Atom *atoms, int count, float *sums) {
  float sum = 0;
  for (int i = 0; i < count; ++i)
    sum += (atoms[i].x - atoms[i].y + atoms[i].z) * static_cast<float>(atoms[i].kind);
  sums[threadIdx.x] = sum;
}

int main() {
  const Atom atoms[] = {{1, 2, 4, 1}, {8, 16, 32, 2}, {3, 1, 1, -5}};
  for (int offset : {0, 1, 4, 16}) {
    std::vector<char> bytes(offset + sizeof atoms);
    std::memcpy(&bytes[offset], atoms, sizeof atoms);
    Buffer<char> array(bytes);
    Buffer<float> sums(1);
    weigh<<<1, 1>>>(reinterpret_cast<const Atom *>(array.ptr + offset), 3, sums.ptr);
    expect_equal("the sum", to_bits(sums.read()[0]), to_bits(36.F));
  }
  return finish();
}
