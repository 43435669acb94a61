// flags:
// flags: -G
// The lanes pass values through global memory with neither a barrier nor `volatile`. CUDA does not
// promise that it works, but it does on GPUs.
#include "check.cuh"

__device__ int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }

__global__ void swaps(int *slots, int *out, int distance) {
  slots[rank()] = rank() + 1;
  out[rank()] = slots[rank() ^ distance];
}

struct Slot {
  int key, value;
};
__device__ Slot table[64];

__global__ void swapsMembers(int *out, int distance) {
  table[rank()].value = rank() + 1;
  out[rank()] = table[rank() ^ distance].value;
}

int main() {
  for (dim3 block : {dim3(64), dim3(8, 8)}) {
    Buffer<int> slots(64), swapped(64), members(64);
    Slot empty[64] = {};
    must(cudaMemcpyToSymbol(table, empty, sizeof empty));
    swaps<<<1, block>>>(slots.ptr, swapped.ptr, 31);
    swapsMembers<<<1, block>>>(members.ptr, 31);
    for (const std::vector<int> &got : {swapped.read(), members.read()})
      for (int lane = 0; lane < 64; ++lane)
        expect_equal("the other lane's value", got[lane], (lane ^ 31) + 1);
  }
  return finish();
}
