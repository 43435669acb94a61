// `task`, `taskloop`, `taskwait` and `taskgroup`.
#include "Bridge.h"

#include <stdlib.h>
#include <string.h>

void GOMP_task(void (*body)(void *), void *data, void (*copy)(void *, void *), long size,
               long alignment, bool mayDefer, unsigned flags, uintptr_t *dependences, int priority,
               void *detach);
void GOMP_taskwait(void);
void GOMP_taskwait_depend(uintptr_t *dependences);
void GOMP_taskgroup_start(void);
void GOMP_taskgroup_end(void);

/// clang lays out the private variables behind these fields.
struct Task {
  void *shared;
  int (*body)(int thread, struct Task *task);
  int part;
  int (*destroy)(int thread, struct Task *task);
  int priority;
};

/// It comes before the task, and the addresses of the shared variables come after.
struct Header {
  _Alignas(64) size_t bytes;
  int flags;
  bool hasStarted;
  /// An untied task submits itself again for each of its parts.
  bool hasAnotherPart;
};

enum { clangFinal = 2, clangDestructors = 8, clangPriority = 32 };
enum { gompFinal = 2, gompDependences = 8, gompPriority = 16 };
enum { cancelTaskgroup = 8 };

static struct Header *headerOf(struct Task *task) { return (struct Header *)task - 1; }

static size_t roundUp(size_t size) {
  return (size + sizeof(struct Header) - 1) / sizeof(struct Header) * sizeof(struct Header);
}

static void *allocate(size_t bytes) {
  void *memory = aligned_alloc(sizeof(struct Header), roundUp(bytes));
  if (!memory)
    abort();
  return memory;
}

struct Task *__kmpc_omp_task_alloc(CALLER, int flags, size_t size, size_t sharedSize,
                                   int (*body)(int, struct Task *)) {
  size_t bytes = sizeof(struct Header) + roundUp(size) + sharedSize;
  struct Header *header = allocate(bytes);
  *header = (struct Header){.bytes = bytes, .flags = flags};
  struct Task *task = (struct Task *)(header + 1);
  *task = (struct Task){.shared = (char *)task + roundUp(size), .body = body};
  return task;
}

static void release(struct Task *task) {
  if (headerOf(task)->flags & clangDestructors)
    task->destroy(0, task);
  free(headerOf(task));
}

static void run(void *data) {
  struct Task *task = *(struct Task **)data;
  struct Header *header = headerOf(task);
  header->hasStarted = true;
  header->hasAnotherPart = !GOMP_cancellation_point(cancelTaskgroup);
  while (header->hasAnotherPart) {
    header->hasAnotherPart = false;
    task->body(0, task);
  }
  release(task);
}

/// libgomp runs every task whose data it has copied, even in a cancelled group.
static void handOver(void *to, void *from) {
  *(struct Task **)to = *(struct Task **)from;
  *(struct Task **)from = NULL;
}

static void submit(struct Task *task, bool mayDefer, uintptr_t *dependences) {
  int flags = headerOf(task)->flags;
  GOMP_task(run, (void *)&task, handOver, sizeof(void *), sizeof(void *), mayDefer,
            (flags & clangFinal ? gompFinal : 0) | (dependences ? gompDependences : 0) |
                (flags & clangPriority ? gompPriority : 0),
            dependences, task->priority, NULL);
  if (task)
    release(task);
}

int __kmpc_omp_task(CALLER, struct Task *task) {
  if (headerOf(task)->hasStarted)
    headerOf(task)->hasAnotherPart = true;
  else
    submit(task, true, NULL);
  return 0;
}

// `if (false)`. OpenMp.cpp has removed clang's own call of the body from between these two.
void __kmpc_omp_task_begin_if0(CALLER, struct Task *task) { submit(task, false, NULL); }
void __kmpc_omp_task_complete_if0(CALLER, UNUSED struct Task *task) {}

void __kmpc_taskgroup(CALLER) { GOMP_taskgroup_start(); }
void __kmpc_end_taskgroup(CALLER) { GOMP_taskgroup_end(); }

int __kmpc_omp_taskwait(CALLER) {
  GOMP_taskwait();
  return 0;
}

// Hints, which libgomp ignores too.
int __kmpc_omp_taskyield(CALLER, UNUSED int part) { return 0; }
int __kmpc_omp_reg_task_with_affinity(CALLER, UNUSED struct Task *task, UNUSED int count,
                                      UNUSED void *places) {
  return 0;
}

// Dependences

struct Dependence {
  uintptr_t address;
  size_t size;
  unsigned char kind;
};

enum { reads = 1, excludes = 4, allMemory = 128 };

/// libgomp's list: a zero, the total, the size of each group, and the groups' addresses. The
/// groups write, exclude each other, and read. Null stands for all memory.
static uintptr_t *listOf(int count, const struct Dependence *dependences) {
  enum { groups = 3, firstSize = 2, firstAddress = firstSize + groups };
  for (int i = 0; i < count; ++i)
    if (dependences[i].kind & allMemory)
      return NULL;
  uintptr_t *list = allocate((firstAddress + count) * sizeof *list), *next = list + firstAddress;
  list[0] = 0;
  list[1] = count;
  for (int group = 0; group < groups; ++group) {
    const uintptr_t *start = next;
    for (int i = 0; i < count; ++i)
      if (group == (dependences[i].kind == reads ? 2 : dependences[i].kind == excludes))
        *next++ = dependences[i].address;
    list[firstSize + group] = next - start;
  }
  return list;
}

int __kmpc_omp_task_with_deps(CALLER, struct Task *task, int count,
                              const struct Dependence *dependences, UNUSED int moreCount,
                              UNUSED void *more) {
  uintptr_t *list = listOf(count, dependences);
  if (!list)
    GOMP_taskwait();
  submit(task, list != NULL, count ? list : NULL);
  free(list);
  return 0;
}

void __kmpc_omp_taskwait_deps_51(CALLER, int count, const struct Dependence *dependences,
                                 UNUSED int moreCount, UNUSED void *more, UNUSED int nowait) {
  uintptr_t *list = listOf(count, dependences);
  list ? GOMP_taskwait_depend(list) : GOMP_taskwait();
  free(list);
}

// Task loops. clang has made one task for the whole loop, and the group around it.

typedef void CopyPrivates(struct Task *to, struct Task *from, int hasLast);
enum Split { byDefault, byGrain, byNumber };

/// The place in `copy` of a field of `task`.
static void *counterpart(struct Task *copy, struct Task *task, void *field) {
  return (char *)copy + ((char *)field - (char *)task);
}

static Index countTasks(Index iterations, enum Split split, Index amount, bool isStrict) {
  amount = amount ? amount : 1;
  Index tasks = split == byDefault  ? (Index)omp_get_num_threads()
                : split == byNumber ? amount
                : isStrict          ? (iterations - 1) / amount + 1
                                    : iterations / amount;
  return tasks > iterations ? iterations : tasks ? tasks : 1;
}

void __kmpc_taskloop_5(CALLER, struct Task *whole, int mayDefer, Index *lower, Index *upper,
                       UNUSED int64_t step, UNUSED int ungrouped, enum Split split, Index amount,
                       int isStrict, CopyPrivates *copyPrivates) {
  // Only the body tests whether the loop is empty. Its end has then wrapped around, which with
  // 32 unsigned bits looks like billions of iterations.
  if (*upper >> 31 == 1)
    split = byDefault;
  Index iterations = (int64_t)*upper < 0 ? 0 : *upper - *lower + 1;
  Index tasks = iterations ? countTasks(iterations, split, amount, isStrict) : 0;
  for (Index i = 0, first = *lower; i < tasks; ++i) {
    bool isLast = i + 1 == tasks;
    Index size =
        isStrict && split == byGrain ? amount : iterations / tasks + (i < iterations % tasks);
    size_t bytes = headerOf(whole)->bytes;
    struct Header *header = memcpy(allocate(bytes), headerOf(whole), bytes);
    struct Task *task = (struct Task *)(header + 1);
    task->shared = counterpart(task, whole, whole->shared);
    *(Index *)counterpart(task, whole, lower) = first;
    first += size;
    *(Index *)counterpart(task, whole, upper) = isLast ? *upper : first - 1;
    if (copyPrivates)
      copyPrivates(task, whole, isLast);
    submit(task, mayDefer, NULL);
  }
  release(whole);
}

void __kmpc_taskloop(CALLER, struct Task *whole, int mayDefer, Index *lower, Index *upper,
                     int64_t step, int ungrouped, enum Split split, Index amount,
                     CopyPrivates *copyPrivates) {
  __kmpc_taskloop_5(frame, thread, whole, mayDefer, lower, upper, step, ungrouped, split, amount,
                    false, copyPrivates);
}
