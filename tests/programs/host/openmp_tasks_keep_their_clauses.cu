// flags: -Xcompiler -fopenmp
// flags: -O2 -g -Xcompiler -fopenmp
#include "check.cuh"

#include <omp.h>

#include <atomic>

/// Counts its live copies, to show that each private one is destroyed once.
struct Counted {
  static inline std::atomic<int> live;
  int value = 5;
  Counted() { ++live; }
  Counted(const Counted &other) : value(other.value) { ++live; }
  ~Counted() { --live; }
};

static void checkFinal() {
  int inFinal = 0, inChild = 0, childRanAtOnce = 0, inUndeferred = 0, inPlain = 1;
#pragma omp task final(opaque(true)) default(shared)
  {
    inFinal = omp_in_final();
#pragma omp task default(shared)
    inChild = omp_in_final();
    childRanAtOnce = inChild;
  }
#pragma omp task final(true) if (false) default(shared)
  inUndeferred = omp_in_final();
#pragma omp task final(opaque(false)) priority(2) mergeable default(shared)
  inPlain = omp_in_final();
#pragma omp taskwait
  expect_equal("final", inFinal, 1);
  expect_equal("child of final", childRanAtOnce, 1);
  expect_equal("final and undeferred", inUndeferred, 1);
  expect_equal("not final", inPlain, 0);
}

static void checkUndeferredTaskIsItsOwn() {
  int before = omp_get_max_threads();
  std::atomic<bool> released = false;
#pragma omp task shared(released)
  while (!released)
    ;
#pragma omp task if (false)
  {
    omp_set_num_threads(before + 1);
    // This must not wait for the sibling.
#pragma omp taskwait
  }
  released = true;
#pragma omp taskwait
  expect_equal("a task's own settings", omp_get_max_threads(), before);
}

static void checkUntiedTaskNeedsNoStack() {
  int rounds = 0;
#pragma omp task untied shared(rounds)
  for (int i = 0; i < 1000000; ++i) {
    ++rounds;
#pragma omp taskyield
  }
#pragma omp taskwait
  expect_equal("untied", rounds, 1000000);
}

static void checkDependences() {
  int chain = 0, sum = 0, seen[50] = {};
  for (int i = 0; i < 50; ++i) {
#pragma omp task depend(inout : chain) shared(chain) if (i % 7)
    chain += chain == i;
#pragma omp task depend(in : chain) depend(out : seen[i]) shared(chain, seen)
    seen[i] = chain;
#pragma omp task depend(in : seen[i]) depend(mutexinoutset : sum) shared(sum, seen)
    sum += seen[i];
  }
#pragma omp taskwait depend(in : sum)
  expect_equal("depend", sum, 50 * 51 / 2);
#pragma omp taskwait
}

// A task's first iteration finds its own `fresh` still set.
#define CHECK_TASKLOOP(pragma, Index, tasksFor100)                                                 \
  for (Index count : {0, 1, 100}) {                                                                \
    std::vector<int> visits(count);                                                                \
    std::atomic<int> tasks = 0;                                                                    \
    Counted fresh;                                                                                 \
    long last = -1;                                                                                \
    _Pragma(pragma) for (Index i = 0; i < count; ++i) {                                            \
      ++visits[i];                                                                                 \
      tasks += fresh.value == 5;                                                                   \
      fresh.value = 0;                                                                             \
      last = i;                                                                                    \
    }                                                                                              \
    expect_equal(pragma, visits == std::vector<int>(count, 1), true);                              \
    expect_equal(pragma, tasks, count == 100 ? (tasksFor100) : count);                             \
    if (count)                                                                                     \
      expect_equal(pragma, last, count - 1);                                                       \
  }

static void checkTaskloops() {
  CHECK_TASKLOOP("omp taskloop shared(visits, tasks) lastprivate(last)", int, 3)
  CHECK_TASKLOOP("omp taskloop shared(visits, tasks) lastprivate(last) grainsize(7)", unsigned, 14)
  CHECK_TASKLOOP("omp taskloop shared(visits, tasks) lastprivate(last) grainsize(strict: 7)",
                 size_t, 15)
  CHECK_TASKLOOP("omp taskloop shared(visits, tasks) lastprivate(last) num_tasks(9) if(0)", long, 9)
}

int main() {
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    checkFinal();
    checkUndeferredTaskIsItsOwn();
    checkUntiedTaskNeedsNoStack();
    checkDependences();
    checkTaskloops();
  }
  expect_equal("private copies left", Counted::live, 0);
  return finish();
}
