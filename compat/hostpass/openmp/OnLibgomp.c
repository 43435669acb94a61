// The calls that clang makes for OpenMP on the host, written on libgomp's documented ABI.
// Each takes a source location and a thread id first, which libgomp has no use for.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef unsigned long long Index;

int omp_get_thread_num(void);
int omp_get_num_threads(void);
void omp_get_schedule(unsigned *kind, int *chunk);
void GOMP_parallel(void (*body)(void *), void *data, unsigned threads, unsigned binding);
void GOMP_barrier(void);
void GOMP_critical_start(void);
void GOMP_critical_end(void);
void GOMP_critical_name_start(void *lock);
void GOMP_critical_name_end(void *lock);
bool GOMP_single_start(void);
bool GOMP_loop_ull_dynamic_start(bool up, Index, Index, Index, Index, Index *, Index *);
bool GOMP_loop_ull_guided_start(bool up, Index, Index, Index, Index, Index *, Index *);
bool GOMP_loop_ull_static_start(bool up, Index, Index, Index, Index, Index *, Index *);
bool GOMP_loop_ull_ordered_dynamic_start(bool up, Index, Index, Index, Index, Index *, Index *);
bool GOMP_loop_ull_ordered_guided_start(bool up, Index, Index, Index, Index, Index *, Index *);
bool GOMP_loop_ull_ordered_static_start(bool up, Index, Index, Index, Index, Index *, Index *);
bool GOMP_loop_ull_runtime_next(Index *first, Index *end);
bool GOMP_loop_ull_ordered_runtime_next(Index *first, Index *end);
void GOMP_loop_end_nowait(void);
void GOMP_ordered_start(void);
void GOMP_ordered_end(void);
void GOMP_task(void (*body)(void *), void *data, void (*copy)(void *, void *), long size,
               long alignment, bool deferred, unsigned flags, void **dependences, int priority,
               void *detach);
void GOMP_taskwait(void);
void GOMP_taskgroup_start(void);
void GOMP_taskgroup_end(void);

#define WHERE __attribute__((unused)) void *location, __attribute__((unused)) int thread

// Parallel regions

enum { mostShared = 128 };

struct Region {
  void (*body)(int *thread, int *boundThread, ...);
  void *shared[mostShared];
};

/// The first chunk of a loop, which libgomp hands out as the loop starts.
struct Loop {
  bool isOrdered, isFresh, hasChunk;
  Index first, end, count, base;
};

static _Thread_local unsigned nextThreadCount, nextBinding;
static _Thread_local struct Loop loop;

#define EIGHT(s, i) s[i], s[i + 1], s[i + 2], s[i + 3], s[i + 4], s[i + 5], s[i + 6], s[i + 7]
#define THIRTY_TWO(s, i) EIGHT(s, i), EIGHT(s, i + 8), EIGHT(s, i + 16), EIGHT(s, i + 24)

// The caller owns the stack, so a body ignores the arguments that it has no parameters for.
static void runRegion(void *data) {
  struct Region *region = data;
  struct Loop enclosing = loop;
  int thread = omp_get_thread_num();
  region->body(&thread, &thread, THIRTY_TWO(region->shared, 0), THIRTY_TWO(region->shared, 32),
               THIRTY_TWO(region->shared, 64), THIRTY_TWO(region->shared, 96));
  loop = enclosing;
}

int __kmpc_global_thread_num(__attribute__((unused)) void *location) { return 0; }
void __kmpc_push_num_threads(WHERE, int count) { nextThreadCount = count; }
// Both runtimes number primary, close and spread as omp_proc_bind_t does.
void __kmpc_push_proc_bind(WHERE, int binding) { nextBinding = binding; }

void __kmpc_fork_call(__attribute__((unused)) void *location, int count,
                      void (*body)(int *, int *, ...), ...) {
  struct Region region = {body, {NULL}};
  va_list arguments;
  va_start(arguments, body);
  for (int i = 0; i < count; ++i)
    region.shared[i] = va_arg(arguments, void *);
  va_end(arguments);
  unsigned threads = nextThreadCount, binding = nextBinding;
  nextThreadCount = nextBinding = 0;
  GOMP_parallel(runRegion, &region, threads, binding);
}

// `if (false)`: clang runs the body itself, between these two.
void GOMP_parallel_start(void (*body)(void *), void *data, unsigned threads);
void GOMP_parallel_end(void);

void __kmpc_serialized_parallel(WHERE) {
  nextThreadCount = nextBinding = 0;
  GOMP_parallel_start(NULL, NULL, 1);
}
void __kmpc_end_serialized_parallel(WHERE) { GOMP_parallel_end(); }

// Loops. clang numbers the iterations itself, upwards in steps of one, with an inclusive end.

enum Schedule {
  staticChunked = 33,
  staticEven = 34,
  dynamicChunked = 35,
  guidedChunked = 36,
  fromEnvironment = 37,
  staticForSimd = 45,
  orderedOffset = 32,
  modifiers = 3 << 29,
};

static void startLoop(int schedule, Index base, Index count, Index chunk) {
  schedule &= ~modifiers;
  loop = (struct Loop){.isOrdered = schedule > 2 * orderedOffset, true, .count = count, base};
  schedule -= loop.isOrdered ? orderedOffset : 0;
  if (schedule == fromEnvironment) {
    enum { ompStatic = 1, ompDynamic, ompGuided, ompKinds = 7 };
    unsigned kind = 0;
    int size = 0;
    omp_get_schedule(&kind, &size);
    kind &= ompKinds;
    schedule = kind == ompDynamic              ? dynamicChunked
               : kind == ompGuided             ? guidedChunked
               : kind == ompStatic && size > 0 ? staticChunked
                                               : staticEven;
    chunk = size > 0 ? size : 1;
  }
  bool (*start)(bool, Index, Index, Index, Index, Index *, Index *) =
      loop.isOrdered ? GOMP_loop_ull_ordered_static_start : GOMP_loop_ull_static_start;
  if (schedule == dynamicChunked)
    start = loop.isOrdered ? GOMP_loop_ull_ordered_dynamic_start : GOMP_loop_ull_dynamic_start;
  else if (schedule == guidedChunked)
    start = loop.isOrdered ? GOMP_loop_ull_ordered_guided_start : GOMP_loop_ull_guided_start;
  else if (schedule != staticChunked)
    chunk = 0;
  loop.hasChunk = start(true, 0, count, 1, chunk, &loop.first, &loop.end);
}

static bool nextChunk(void) {
  if (!loop.isFresh)
    loop.hasChunk = loop.isOrdered ? GOMP_loop_ull_ordered_runtime_next(&loop.first, &loop.end)
                                   : GOMP_loop_ull_runtime_next(&loop.first, &loop.end);
  loop.isFresh = false;
  if (!loop.hasChunk)
    GOMP_loop_end_nowait();
  return loop.hasChunk;
}

/// This thread's first chunk of a static loop, and the distance to its next.
struct Share {
  Index first, end, stride;
  bool hasLast;
};

static struct Share shareOf(int schedule, Index count, Index chunk) {
  Index thread = omp_get_thread_num(), threads = omp_get_num_threads();
  if ((schedule & ~modifiers) == staticEven) {
    Index each = count / threads, extra = count % threads;
    Index first = thread * each + (thread < extra ? thread : extra);
    Index end = first + each + (thread < extra);
    return (struct Share){first, end, count, first < end && end == count};
  }
  chunk = chunk < count ? chunk : count;
  Index chunks = (count - 1) / chunk + 1;
  if (thread >= chunks)
    return (struct Share){count, count, count, false};
  return (struct Share){thread * chunk, (thread + 1) * chunk,
                        chunk * (chunks < threads ? chunks : threads),
                        (chunks - 1) % threads == thread};
}

#define LOOPS(suffix, Type, Signed)                                                                \
  void __kmpc_for_static_init_##suffix(WHERE, int schedule, int *isLast, Type *lower, Type *upper, \
                                       Signed *stride, __attribute__((unused)) Signed step,        \
                                       Signed chunk) {                                             \
    if (*upper < *lower)                                                                           \
      return;                                                                                      \
    struct Share share = shareOf(schedule, (Index)(*upper - *lower) + 1, chunk > 0 ? chunk : 1);   \
    *upper = (Type)(*lower + share.end - 1);                                                       \
    *lower = (Type)(*lower + share.first);                                                         \
    *stride = (Signed)share.stride;                                                                \
    *isLast = share.hasLast;                                                                       \
  }                                                                                                \
  void __kmpc_dispatch_init_##suffix(WHERE, int schedule, Type lower, Type upper,                  \
                                     __attribute__((unused)) Signed step, Signed chunk) {          \
    startLoop(schedule, lower, upper < lower ? 0 : (Index)(upper - lower) + 1,                     \
              chunk > 0 ? chunk : 1);                                                              \
  }                                                                                                \
  int __kmpc_dispatch_next_##suffix(WHERE, int *isLast, Type *lower, Type *upper,                  \
                                    Signed *stride) {                                              \
    if (!nextChunk())                                                                              \
      return 0;                                                                                    \
    *lower = (Type)(loop.base + loop.first);                                                       \
    *upper = (Type)(loop.base + loop.end - 1);                                                     \
    *stride = 1;                                                                                   \
    *isLast = loop.end == loop.count;                                                              \
    return 1;                                                                                      \
  }                                                                                                \
  void __kmpc_dispatch_fini_##suffix(WHERE) {}

LOOPS(4, int32_t, int32_t)
LOOPS(4u, uint32_t, int32_t)
LOOPS(8, int64_t, int64_t)
LOOPS(8u, uint64_t, int64_t)

void __kmpc_for_static_fini(WHERE) {}
void __kmpc_dispatch_deinit(WHERE) {}
void __kmpc_ordered(WHERE) { GOMP_ordered_start(); }
void __kmpc_end_ordered(WHERE) { GOMP_ordered_end(); }

// Synchronisation

/// clang's lock for a critical section with no name. GCC's code uses libgomp's own for those.
extern char unnamedLock __asm__(".gomp_critical_user_.var") __attribute__((weak));

void __kmpc_critical(WHERE, void *lock) {
  lock == &unnamedLock ? GOMP_critical_start() : GOMP_critical_name_start(lock);
}
void __kmpc_end_critical(WHERE, void *lock) {
  lock == &unnamedLock ? GOMP_critical_end() : GOMP_critical_name_end(lock);
}
void __kmpc_critical_with_hint(WHERE, void *lock, __attribute__((unused)) unsigned hint) {
  __kmpc_critical(location, thread, lock);
}

void __kmpc_barrier(WHERE) { GOMP_barrier(); }
void __kmpc_flush(__attribute__((unused)) void *location) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
int __kmpc_master(WHERE) { return omp_get_thread_num() == 0; }
void __kmpc_end_master(WHERE) {}
int __kmpc_masked(WHERE, int chosen) { return omp_get_thread_num() == chosen; }
void __kmpc_end_masked(WHERE) {}
int __kmpc_single(WHERE) { return GOMP_single_start(); }
void __kmpc_end_single(WHERE) {}

#define REDUCTION                                                                                  \
  __attribute__((unused)) int count, __attribute__((unused)) size_t size,                          \
      __attribute__((unused)) void *data, __attribute__((unused)) void *combine, void *lock

// 1 asks each thread to add its part to the result itself, here under the lock.
int __kmpc_reduce_nowait(WHERE, REDUCTION) {
  GOMP_critical_name_start(lock);
  return 1;
}
int __kmpc_reduce(WHERE, REDUCTION) {
  GOMP_critical_name_start(lock);
  return 1;
}
void __kmpc_end_reduce_nowait(WHERE, void *lock) { GOMP_critical_name_end(lock); }
void __kmpc_end_reduce(WHERE, void *lock) {
  GOMP_critical_name_end(lock);
  GOMP_barrier();
}

// Tasks. clang lays out the rest of a task behind these fields.

struct Task {
  void *shared;
  int (*body)(int thread, struct Task *task);
  int part;
  int (*destroy)(int thread, struct Task *task);
};

struct TaskHeader {
  _Alignas(64) int flags;
  /// An untied task submits itself again for each of its parts.
  int submissions;
};

static struct TaskHeader *headerOf(struct Task *task) { return (struct TaskHeader *)task - 1; }

static size_t roundUp(size_t size) {
  return (size + sizeof(struct TaskHeader) - 1) / sizeof(struct TaskHeader) *
         sizeof(struct TaskHeader);
}

static void finishTask(struct Task *task) {
  enum { hasDestructors = 8 };
  if (--headerOf(task)->submissions != 0)
    return;
  if (headerOf(task)->flags & hasDestructors)
    task->destroy(0, task);
  free(headerOf(task));
}

static void runTask(void *data) {
  struct Task *task = *(struct Task **)data;
  task->body(0, task);
  finishTask(task);
}

struct Task *__kmpc_omp_task_alloc(WHERE, int flags, size_t size, size_t sharedSize,
                                   int (*body)(int, struct Task *)) {
  struct TaskHeader *header = aligned_alloc(
      sizeof(struct TaskHeader), sizeof(struct TaskHeader) + roundUp(size) + roundUp(sharedSize));
  if (!header)
    abort();
  *header = (struct TaskHeader){flags, 0};
  struct Task *task = (struct Task *)(header + 1);
  *task = (struct Task){(char *)task + roundUp(size), body, 0, NULL};
  return task;
}

int __kmpc_omp_task(WHERE, struct Task *task) {
  if (headerOf(task)->submissions++ != 0)
    runTask((void *)&task);
  else
    GOMP_task(runTask, (void *)&task, NULL, sizeof(void *), sizeof(void *), true, 0, NULL, 0, NULL);
  return 0;
}

void __kmpc_omp_task_begin_if0(WHERE, struct Task *task) { ++headerOf(task)->submissions; }
void __kmpc_omp_task_complete_if0(WHERE, struct Task *task) { finishTask(task); }
int __kmpc_omp_taskyield(WHERE, __attribute__((unused)) int part) { return 0; }
void __kmpc_taskgroup(WHERE) { GOMP_taskgroup_start(); }
void __kmpc_end_taskgroup(WHERE) { GOMP_taskgroup_end(); }

int __kmpc_omp_taskwait(WHERE) {
  GOMP_taskwait();
  return 0;
}
