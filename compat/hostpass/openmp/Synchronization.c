// `critical`, `barrier`, `single`, `masked`, reductions, and `atomic` on 16 bytes.
#include "Bridge.h"

#include <string.h>

void GOMP_barrier(void);
bool GOMP_barrier_cancel(void);
int omp_get_cancellation(void);
void GOMP_critical_start(void);
void GOMP_critical_end(void);
void GOMP_critical_name_start(void *lock);
void GOMP_critical_name_end(void *lock);
void GOMP_atomic_start(void);
void GOMP_atomic_end(void);
bool GOMP_single_start(void);
void *GOMP_single_copy_start(void);
void GOMP_single_copy_end(void *data);

/// clang's lock for a critical section with no name. GCC's code uses libgomp's own for those.
extern char unnamedLock __asm__(".gomp_critical_user_.var") __attribute__((weak));

void __kmpc_critical(CALLER, void *lock) {
  lock == &unnamedLock ? GOMP_critical_start() : GOMP_critical_name_start(lock);
}
void __kmpc_end_critical(CALLER, void *lock) {
  lock == &unnamedLock ? GOMP_critical_end() : GOMP_critical_name_end(lock);
}
void __kmpc_critical_with_hint(CALLER, void *lock, UNUSED unsigned hint) {
  __kmpc_critical(frame, thread, lock);
}

/// libgomp's barriers hang unless all in a region that can be cancelled are of the cancellable
/// kind, and no thread enters one once it knows of the cancellation. clang keeps neither rule.
int __kmpc_cancel_barrier(CALLER) {
  enum { cancelParallel = 1 };
  if (omp_get_cancellation() && omp_get_num_threads() > 1)
    return GOMP_cancellation_point(cancelParallel) || GOMP_barrier_cancel();
  GOMP_barrier();
  return GOMP_cancellation_point(cancelParallel);
}

void __kmpc_barrier(CALLER) { __kmpc_cancel_barrier(frame, thread); }
void __kmpc_flush(UNUSED struct Frame *frame) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
int __kmpc_master(CALLER) { return omp_get_thread_num() == 0; }
void __kmpc_end_master(CALLER) {}
int __kmpc_masked(CALLER, int chosen) { return omp_get_thread_num() == chosen; }
void __kmpc_end_masked(CALLER) {}
int __kmpc_single(CALLER) { return GOMP_single_start(); }
void __kmpc_end_single(CALLER) {}

// libgomp chooses the sender itself, so that one only lends a slot to the thread that has the
// values.
void __kmpc_copyprivate(CALLER, UNUSED size_t size, void *variables,
                        void (*copy)(void *to, void *from), int hasValues) {
  void *ownSlot = NULL;
  void **slot = (void **)GOMP_single_copy_start();
  if (!slot) {
    slot = &ownSlot;
    GOMP_single_copy_end((void *)slot);
  }
  if (hasValues)
    *slot = variables;
  GOMP_barrier();
  if (!hasValues)
    copy(variables, *slot);
  __kmpc_barrier(frame, thread);
}

// Each thread adds its part to the result itself, under the lock. clang emits the barrier.
#define REDUCTION(name)                                                                            \
  int __kmpc_##name(CALLER, UNUSED int count, UNUSED size_t size, UNUSED void *parts,              \
                    UNUSED void *combine, void *lock) {                                            \
    GOMP_critical_name_start(lock);                                                                \
    return 1;                                                                                      \
  }                                                                                                \
  void __kmpc_end_##name(CALLER, void *lock) { GOMP_critical_name_end(lock); }

REDUCTION(reduce)
REDUCTION(reduce_nowait)

// Where clang calls libatomic, GCC's code takes libgomp's lock. So must this, to exclude it.

void __atomic_load_locked(size_t size, void *object, void *result, UNUSED int order) {
  GOMP_atomic_start();
  memcpy(result, object, size);
  GOMP_atomic_end();
}

void __atomic_store_locked(size_t size, void *object, void *value, int order) {
  __atomic_load_locked(size, value, object, order);
}

bool __atomic_compare_exchange_locked(size_t size, void *object, void *expected, void *value,
                                      UNUSED int order, UNUSED int failureOrder) {
  GOMP_atomic_start();
  bool isEqual = memcmp(object, expected, size) == 0;
  memcpy(isEqual ? object : expected, isEqual ? value : object, size);
  GOMP_atomic_end();
  return isEqual;
}
