// flags:
// faults: type
// Every atomic function, at each scope, returns the old value and loses no update.
#include "check.cuh"

#include <climits>

#define UPDATE(function, Type, before, after, ...)                                                 \
  {                                                                                                \
    Type *place = reinterpret_cast<Type *>(memory);                                                \
    *place = before;                                                                               \
    bool returnsOld = function(place, __VA_ARGS__) == static_cast<Type>(before);                   \
    EXPECT(returnsOld && *place == static_cast<Type>(after), true);                                \
  }

#define CHECK_SCOPE(kernel, scope)                                                                 \
  __global__ void kernel(Log *out, uint64_t *memory) {                                             \
    UPDATE(atomicAdd##scope, int, -5, 2, 7)                                                        \
    UPDATE(atomicAdd##scope, unsigned, ~0U, 1, 2)                                                  \
    UPDATE(atomicAdd##scope, unsigned long long, ~0U, 1ULL << 32, 1)                               \
    UPDATE(atomicAdd##scope, float, 1.5, 4, 2.5F)                                                  \
    UPDATE(atomicAdd##scope, double, 1, 1 + 0x1p-40, 0x1p-40)                                      \
    UPDATE(atomicSub##scope, int, 2, -5, 7)                                                        \
    UPDATE(atomicSub##scope, unsigned, 1, ~0U, 2)                                                  \
    UPDATE(atomicMin##scope, int, 1, -1, -1)                                                       \
    UPDATE(atomicMin##scope, unsigned, 1, 1, ~0U)                                                  \
    UPDATE(atomicMin##scope, long long, 1, LLONG_MIN, LLONG_MIN)                                   \
    UPDATE(atomicMin##scope, unsigned long long, 1, 1, ~0ULL)                                      \
    UPDATE(atomicMax##scope, int, 1, 1, -1)                                                        \
    UPDATE(atomicMax##scope, unsigned, 1, ~0U, ~0U)                                                \
    UPDATE(atomicMax##scope, long long, 1, 1, -1)                                                  \
    UPDATE(atomicMax##scope, unsigned long long, 1, ~0ULL, ~0ULL)                                  \
    UPDATE(atomicInc##scope, unsigned, 4, 5, 5)                                                    \
    UPDATE(atomicInc##scope, unsigned, 5, 0, 5)                                                    \
    UPDATE(atomicDec##scope, unsigned, 0, 5, 5)                                                    \
    UPDATE(atomicDec##scope, unsigned, 9, 5, 5)                                                    \
    UPDATE(atomicAnd##scope, int, 6, 2, 3)                                                         \
    UPDATE(atomicOr##scope, unsigned, 6, 7, 3)                                                     \
    UPDATE(atomicXor##scope, unsigned long long, 6, 5, 3)                                          \
    UPDATE(atomicExch##scope, int, 6, 3, 3)                                                        \
    UPDATE(atomicExch##scope, float, 6, 0.25, 0.25F)                                               \
    UPDATE(atomicExch##scope, unsigned long long, 6, ~0ULL, ~0ULL)                                 \
    UPDATE(atomicCAS##scope, int, 6, 3, 6, 3)                                                      \
    UPDATE(atomicCAS##scope, unsigned, 6, 6, 5, 3)                                                 \
    UPDATE(atomicCAS##scope, unsigned long long, 1ULL << 40, 1ULL << 40, 0, 3)                     \
  }
CHECK_SCOPE(onDevice, )
CHECK_SCOPE(inBlock, _block)
CHECK_SCOPE(inSystem, _system)

__global__ void withOrders(Log *out, uint64_t *memory) {
  UPDATE(atomicCAS, unsigned short, 6, 3, 6, 3)
  UPDATE(__nv_atomic_fetch_add, int, 6, 9, 3, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)
  UPDATE(__nv_atomic_fetch_add, double, 6, 6.5, 0.5, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM)
  UPDATE(__nv_atomic_fetch_sub, unsigned, 6, 4, 2U, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_BLOCK)
  UPDATE(__nv_atomic_fetch_min, long long, 6, -2, -2LL, __NV_ATOMIC_RELEASE,
         __NV_THREAD_SCOPE_DEVICE)
  UPDATE(__nv_atomic_fetch_max, unsigned, 6, ~0U, ~0U, __NV_ATOMIC_ACQUIRE,
         __NV_THREAD_SCOPE_SYSTEM)
  UPDATE(__nv_atomic_fetch_xor, int, 6, 5, 3, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)
  UPDATE(__nv_atomic_exchange_n, int, 6, 3, 3, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)
  __nv_atomic_store_n(memory, uint64_t{7}, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  uint64_t expected = 1;
  for (bool succeeds : {false, true})
    EXPECT(__nv_atomic_compare_exchange_n(memory, &expected, uint64_t{8}, false,
                                          __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_ACQUIRE,
                                          __NV_THREAD_SCOPE_DEVICE),
           succeeds);
  EXPECT(__nv_atomic_load_n(memory, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE), 8);
}

__global__ void contend(unsigned *counts) {
  atomicAdd_system(counts, 1);
  for (unsigned seen = 0, assumed = 1; seen != assumed;) {
    assumed = seen;
    seen = atomicCAS(counts + 1, assumed, assumed + 1);
  }
}

int main() {
  Buffer<uint64_t> memory(1);
  RUN(onDevice, memory.ptr);
  RUN(inBlock, memory.ptr);
  RUN(inSystem, memory.ptr);
  RUN(withOrders, memory.ptr);
  Buffer<unsigned> counts(2);
  contend<<<8, 32>>>(counts.ptr);
  for (unsigned count : counts.read())
    expect_equal("count", count, 256);
  return finish();
}
