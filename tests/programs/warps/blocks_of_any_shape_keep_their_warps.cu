// flags:
// A warp is 32 threads in the order of their ranks, however short a block's rows are.
#include "check.cuh"

__device__ int rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__host__ __device__ int code(int x, int y, int z) { return x + 2000 * y + 4000000 * z; }

__global__ void passDown(int *result) {
  __shared__ int slots[1024];
  slots[rank()] = code(threadIdx.x, threadIdx.y, threadIdx.z);
  __syncthreads();
  int last = blockDim.x * blockDim.y * blockDim.z - 1;
  result[rank()] = __shfl_up_sync(__activemask(), slots[last - rank()], 1);
}

// It reads no threadIdx.x, as in Kokkos.
__global__ void countColumns(int *result) {
  __shared__ int slots[1024];
  int row = threadIdx.z * blockDim.y + threadIdx.y;
  slots[row] = row;
  __syncthreads();
  atomicAdd(&result[row], slots[blockDim.y * blockDim.z - 1 - row]);
}

int main() {
  for (dim3 block : {dim3(1, 256), dim3(4, 33), dim3(7, 9, 5), dim3(1, 1, 64), dim3(48, 2),
                     dim3(64, 3), dim3(50), dim3(31, 33), dim3(1, 1024)}) {
    int rows = static_cast<int>(block.y * block.z), count = static_cast<int>(block.x) * rows;
    Buffer<int> shuffled(count), counted(rows);
    passDown<<<1, block>>>(shuffled.ptr);
    countColumns<<<1, block>>>(counted.ptr);
    std::vector<int> got = shuffled.read();
    for (int thread = 0; thread < count; ++thread) {
      int from = count - 1 - (thread % 32 ? thread - 1 : thread);
      expect_equal("shuffled", got[thread],
                   code(from % block.x, from / block.x % block.y, from / block.x / block.y));
    }
    got = counted.read();
    for (int row = 0; row < rows; ++row)
      expect_equal("counted", got[row], block.x * (rows - 1 - row));
  }
  return finish();
}
