// Copying and clearing structs of many sizes and alignments touches their bytes and no others.
#include "check.cuh"

template <class T, int Count> struct Values {
  T values[Count];
};

template <class Struct> __global__ void copyAndClear(Struct *structs, int from) {
  structs[1] = structs[from];
  structs[3] = Struct{};
}

template <class Struct> void check(const char *what) {
  constexpr size_t size = sizeof(Struct);
  std::vector<unsigned char> want(5 * size);
  for (size_t i = 0; i < want.size(); ++i)
    want[i] = i % 251 + 1;
  Buffer<unsigned char> bytes(want);
  copyAndClear<<<1, 1>>>(reinterpret_cast<Struct *>(bytes.ptr), 4);
  std::memcpy(&want[size], &want[4 * size], size);
  std::memset(&want[3 * size], 0, size);
  expect_equal(what, bytes.read() == want, true);
}

int main() {
  check<Values<char, 67>>("67 bytes");
  check<Values<short, 3>>("three shorts");
  check<Values<float, 99>>("99 floats");
  check<Values<double, 11>>("11 doubles");
  check<Values<float4, 21>>("21 float4");
  return finish();
}
