// Kernels whose threads work together, or use memory in all the ways that CUDA code does.
#include "Device.h"

KERNEL indices(u32 *results) {
  u32 x = block() * blockSize() + thread();
  u32 y = __builtin_amdgcn_workgroup_id_y() * __builtin_amdgcn_workgroup_size_y() +
          __builtin_amdgcn_workitem_id_y();
  u32 z = __builtin_amdgcn_workgroup_id_z() * __builtin_amdgcn_workgroup_size_z() +
          __builtin_amdgcn_workitem_id_z();
  results[(z * __builtin_amdgcn_grid_size_y() + y) * __builtin_amdgcn_grid_size_x() + x] =
      x | y << 8 | z << 16;
}

KERNEL multiply(const f32 *a, const f32 *b, f32 *product, u32 size) {
  SHARED f32 left[16][16], right[16][16];
  u32 x = thread(), y = __builtin_amdgcn_workitem_id_y();
  u32 column = 16 * block() + x, row = 16 * __builtin_amdgcn_workgroup_id_y() + y;
  f32 sum = 0;
  for (u32 start = 0; start < size; start += 16) {
    left[y][x] = a[row * size + start + x];
    right[y][x] = b[(start + y) * size + column];
    synchronize();
    for (u32 k = 0; k < 16; ++k)
      sum = __builtin_fmaf(left[y][k], right[k][x], sum);
    synchronize();
  }
  product[row * size + column] = sum;
}

// Sorts each block's values in dynamic LDS.
template <typename T> DEVICE void sortBlock(T *values) {
  extern SHARED u64 storage[];
  T *shared = reinterpret_cast<T *>(storage);
  shared[thread()] = values[globalThread()];
  for (u32 size = 2; size <= blockSize(); size *= 2)
    for (u32 distance = size / 2; distance > 0; distance /= 2) {
      synchronize();
      u32 other = thread() ^ distance;
      if (other > thread() && (shared[thread()] > shared[other]) == !(thread() & size)) {
        T held = shared[other];
        shared[other] = shared[thread()];
        shared[thread()] = held;
      }
    }
  synchronize();
  values[globalThread()] = shared[thread()];
}
KERNEL sort8(i8 *values) { sortBlock(values); }
KERNEL sort16(i16 *values) { sortBlock(values); }
KERNEL sort64(i64 *values) { sortBlock(values); }

[[gnu::noinline]] DEVICE u32 fibonacci(u32 n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
[[gnu::noinline]] DEVICE u32 square(u32 n) { return n * n; }
[[gnu::noinline]] DEVICE void increment(u32 *anywhere) { ++*anywhere; }

KERNEL calls(u32 *results) {
  u32 (*volatile function)(u32) = thread() % 3 ? fibonacci : square;
  results[thread()] = function(thread() % 8);
}

// Each thread counts its digits in a local array, partly through flat pointers.
KERNEL addressSpaces(u32 *results) {
  SHARED u32 shared[128];
  u32 counts[10] = {};
  for (u32 rest = thread() * 7919; rest > 0; rest /= 10)
    increment(&counts[rest % 10]);
  shared[thread()] = counts[thread() % 10];
  increment(thread() % 2 ? &shared[thread()] : &results[thread()]);
  results[thread()] += 100 * shared[thread()];
}

// Holds more values at once than the vector registers that it may use.
KERNEL __attribute__((amdgpu_num_vgpr(24))) spills(u32 *results, const volatile u32 *inputs) {
  u32 values[60], sum = 0;
#pragma unroll
  for (u32 index = 0; index < 60; ++index)
    values[index] = inputs[index + thread()];
#pragma unroll
  for (u32 index = 60; index-- > 0;)
    sum = sum * 3 + values[index];
  results[thread()] = sum;
}

template <typename T> DEVICE void updateAll(T *cells, T value) {
  constexpr int order = __ATOMIC_RELAXED, scope = __MEMORY_SCOPE_DEVICE;
  __scoped_atomic_fetch_add(&cells[0], value, order, scope);
  __scoped_atomic_fetch_sub(&cells[1], value, order, scope);
  __scoped_atomic_fetch_min(&cells[2], value - 50, order, scope);
  __scoped_atomic_fetch_max(&cells[3], value - 50, order, scope);
  T seen = 0, wanted = value;
  while (!__scoped_atomic_compare_exchange(&cells[4], &seen, &wanted, false, order, order, scope))
    wanted = seen + value;
  T taken;
  __scoped_atomic_exchange(&cells[5], &value, &taken, order, scope);
  __scoped_atomic_fetch_add(&cells[6], taken, order, scope);
}

template <typename T> DEVICE void atomics(T *inMemory, T *fromShared) {
  SHARED T cells[7];
  if (thread() < 7)
    cells[thread()] = 0;
  synchronize();
  [[clang::atomic(no_remote_memory, no_fine_grained_memory, ignore_denormal_mode)]] {
    updateAll<T>(inMemory, thread());
    updateAll<T>(cells, thread());
  }
  synchronize();
  if (thread() < 7)
    fromShared[thread()] = cells[thread()];
}
KERNEL atomics_i32(i32 *inMemory, i32 *fromShared) { atomics(inMemory, fromShared); }
KERNEL atomics_i64(i64 *inMemory, i64 *fromShared) { atomics(inMemory, fromShared); }
KERNEL atomics_f32(f32 *inMemory, f32 *fromShared) { atomics(inMemory, fromShared); }
KERNEL atomics_f64(f64 *inMemory, f64 *fromShared) { atomics(inMemory, fromShared); }

KERNEL tickets(u32 *counter, u32 *results) {
  if (thread() % 3)
    results[__atomic_fetch_add(counter, thread(), __ATOMIC_RELAXED)] = thread();
}

KERNEL lanes(u32 *results) {
  u32 *out = results + 8 * thread(), value = 1000 + thread();
  out[0] = lane();
  out[1] = __builtin_amdgcn_ds_bpermute(4 * (lane() * 5 + 1), value);
  out[2] = __builtin_amdgcn_ds_permute(4 * (lane() + 3), value);
  out[3] = __builtin_amdgcn_ds_swizzle(value, 0x1f | 6 << 10);
  out[4] = __builtin_amdgcn_update_dpp(7u, value, 0x112, 0xf, 0xf, false); // row_shr:2
  out[5] = __builtin_amdgcn_readlane(value, 17);
  if (thread() % 4 > 1) {
    out[6] = __builtin_amdgcn_readfirstlane(value);
    out[7] = __builtin_popcountl(__builtin_amdgcn_ballot_w64(lane() >= 8));
  }
}

// Each block waits for the one after it, and each wave for the one after it.
KERNEL waitForLater(u32 *turn, u32 *order) {
  if (lane() > 0)
    return;
  u32 waves = __builtin_amdgcn_grid_size_x() / __builtin_amdgcn_wavefrontsize();
  u32 wave = globalThread() / __builtin_amdgcn_wavefrontsize(), position = waves - 1 - wave;
  while (__atomic_load_n(turn, __ATOMIC_ACQUIRE) != position) {
  }
  order[position] = wave;
  __atomic_store_n(turn, position + 1, __ATOMIC_RELEASE);
}

KERNEL awaitThenSet(u32 *flags, u32 awaited, u32 set) {
  while (!__atomic_load_n(&flags[awaited], __ATOMIC_ACQUIRE))
    __builtin_amdgcn_s_sleep(1);
  __atomic_store_n(&flags[set], 1, __ATOMIC_RELEASE);
}
