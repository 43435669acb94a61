// flags: -arch=sm_90
// ldmatrix, stmatrix and movmatrix, with rows that lie anywhere in shared memory.
#include "check.cuh"

constexpr int threads = 96;

struct Words {
  uint32_t four[4], transposed[4], two[2], one, moved, stored[4], storedTransposed[2];
};

__host__ __device__ int rowOf(int thread) { return thread * 37 % threads; }

__global__ void move(Words *all) {
  __shared__ __align__(16) uint16_t rows[threads][8];
  for (int column = 0; column < 8; ++column)
    rows[rowOf(threadIdx.x)][column] = 8 * threadIdx.x + column;
  __syncthreads();
  uint16_t *generic = rows[rowOf(threadIdx.x)];
  auto address = static_cast<uint32_t>(__cvta_generic_to_shared(generic));
  Words own;
  uint32_t *r = own.four, *t = own.transposed;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(address));
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(t[0]), "=r"(t[1]), "=r"(t[2]), "=r"(t[3])
               : "l"(generic));
  // The lanes that name no row may hold anything.
  asm volatile("ldmatrix.sync.aligned.x2.m8n8.shared::cta.b16 {%0, %1}, [%2+16];"
               : "=r"(own.two[0]), "=r"(own.two[1])
               : "r"(threadIdx.x % 32 < 16 ? address - 16 : 0));
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(own.one) : "l"(generic));
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(own.moved) : "r"(r[1]));
  __syncthreads();
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(address),
               "r"(r[3]), "r"(r[2]), "r"(r[1]), "r"(r[0])
               : "memory");
  __syncwarp();
  memcpy(own.stored, generic, 16);
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.b16 [%0], {%1, %2, %3, %4};" ::"l"(generic),
               "r"(t[0]), "r"(t[1]), "r"(t[2]), "r"(t[3])
               : "memory");
  __syncwarp();
  memcpy(own.storedTransposed, generic, 8);
  all[threadIdx.x] = own;
}

int main() {
  Buffer<Words> buffer(threads);
  move<<<1, threads>>>(buffer.ptr);
  std::vector<Words> all = buffer.read();
  auto pair = [](uint32_t first, uint32_t step) { return first | (first + step) << 16; };
  for (int thread = 0; thread < threads; ++thread) {
    const Words &own = all[thread];
    int lane = thread % 32;
    for (int tile = 0; tile < 4; ++tile) {
      int first = 8 * (thread - lane) + 64 * tile;
      expect_equal("x4", own.four[tile], pair(first + 2 * lane, 1));
      expect_equal("trans", own.transposed[tile], pair(first + 16 * (lane % 4) + lane / 4, 8));
      expect_equal("stmatrix", own.stored[tile], pair(8 * (thread ^ 24) + 2 * tile, 1));
    }
    expect_equal("x2", own.two[1], own.four[1]);
    expect_equal("x1", own.one, own.four[0]);
    expect_equal("movmatrix", own.moved, own.transposed[1]);
    expect_equal("stmatrix.trans", own.storedTransposed[1], pair(8 * thread + 2, 1));
  }
  return finish();
}
