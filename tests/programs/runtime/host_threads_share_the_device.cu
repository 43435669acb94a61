// flags:
// Eight host threads allocate, copy and launch at once, each on a stream of its own.
#include "check.cuh"

#include <thread>

constexpr int blocks = 4;
constexpr int threads = 64;
constexpr int rounds = 5;

__global__ void reverseAndAdd(int *values, int amount) {
  __shared__ int tile[threads];
  int *own = values + blockIdx.x * threads;
  tile[threadIdx.x] = own[threadIdx.x];
  __syncthreads();
  own[threadIdx.x] = tile[threads - 1 - threadIdx.x] + amount;
}

void work(int id, std::vector<int> &values) {
  size_t bytes = values.size() * sizeof(int);
  cudaStream_t stream = nullptr;
  cudaEvent_t done = nullptr;
  int *onDevice = nullptr;
  int *pinned = nullptr;
  must(cudaStreamCreateWithFlags(&stream, id % 2 != 0 ? cudaStreamNonBlocking : cudaStreamDefault));
  must(cudaEventCreate(&done));
  must(cudaMalloc(&onDevice, bytes));
  must(cudaMallocHost(&pinned, bytes));
  for (size_t i = 0; i < values.size(); ++i)
    pinned[i] = static_cast<int>(i);

  must(cudaMemcpyAsync(onDevice, pinned, bytes, cudaMemcpyHostToDevice, stream));
  for (int round = 0; round < rounds; ++round)
    reverseAndAdd<<<blocks, threads, 0, stream>>>(onDevice, id);
  must(cudaGetLastError());
  must(cudaMemcpyAsync(pinned, onDevice, bytes, cudaMemcpyDeviceToHost, stream));
  must(cudaEventRecord(done, stream));
  must(cudaEventSynchronize(done));
  values.assign(pinned, pinned + values.size());

  must(cudaFree(onDevice));
  must(cudaFreeHost(pinned));
  must(cudaEventDestroy(done));
  must(cudaStreamDestroy(stream));
}

int main() {
  std::vector<std::vector<int>> results(8, std::vector<int>(blocks * threads));
  std::vector<std::thread> workers;
  workers.reserve(results.size());
  for (int id = 0; id < 8; ++id)
    workers.emplace_back(work, id, std::ref(results[id]));
  for (int id = 0; id < 8; ++id) {
    workers[id].join();
    for (int i = 0; i < blocks * threads; ++i)
      expect_equal("a thread's result", results[id][i], (i ^ (threads - 1)) + rounds * id);
  }
  return finish();
}
