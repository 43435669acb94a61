// flags: -Xcompiler -fopenmp
// flags: -O2 -g -Xcompiler -fopenmp
#include "check.cuh"

#include <omp.h>
#include <unistd.h>

#include <atomic>

static int perThread = 3;
#pragma omp threadprivate(perThread)

static bool runAnotherRegion() {
#pragma omp parallel
  opaque(0);
  return true;
}

static void checkThreads() {
  int threads = 0, copies = 0, broadcasts = 0;
  perThread = 9;
#pragma omp parallel num_threads(5) if (runAnotherRegion()) proc_bind(primary) copyin(perThread)   \
    reduction(+ : threads, copies, broadcasts)
  {
    ++threads;
    copies += perThread++ == 9;
    for (int round = 0; round < 20; ++round) {
      std::vector<int> message;
#pragma omp single copyprivate(message)
      message.assign(3, round);
      broadcasts += message == std::vector<int>(3, round);
    }
  }
  expect_equal("num_threads", threads, 5);
  expect_equal("copyin", copies, 5);
  expect_equal("copyprivate", broadcasts, 100);
}

static void checkNestedLoops() {
  int next = 0, last = -1;
#pragma omp parallel for ordered schedule(dynamic) lastprivate(last) num_threads(3)
  for (int i = 0; i < 20; ++i) {
#pragma omp parallel for schedule(guided) if (i % 2)
    for (int j = 0; j < 3; ++j)
      opaque(j);
#pragma omp ordered
    next += next == i;
    last = i;
  }
  expect_equal("ordered around a loop", next, 20);
  expect_equal("lastprivate around a loop", last, 19);
}

static void checkReductions() {
  long double sum = 0, counter = 0;
  int wrong = 0, running = 0, prefixes[100], latest = -1;
#pragma omp parallel num_threads(3) reduction(+ : wrong)
  {
#pragma omp for reduction(+ : sum) lastprivate(conditional : latest)
    for (int i = 0; i < 100; ++i) {
      sum += i;
      if (i % 40 == 0)
        latest = i;
#pragma omp atomic
      counter += 2;
    }
    wrong += sum != 4950;
  }
#pragma omp parallel for reduction(inscan, + : running) num_threads(3)
  for (int i = 0; i < 100; ++i) {
    running += i;
#pragma omp scan inclusive(running)
    prefixes[i] = running;
  }
  expect_equal("sum after the loop", wrong, 0);
  expect_equal("wide atomic", counter == 200, true);
  expect_equal("conditional", latest, 80);
  expect_equal("scan", prefixes[60], 1830);
}

static void checkTeams() {
  int sum = 0, owners[10] = {};
#pragma omp teams distribute parallel for num_teams(2) reduction(+ : sum)
  for (int i = 0; i < 10; ++i) {
    sum += i;
    owners[i] = omp_get_team_num();
  }
  expect_equal("teams", sum, 45);
  expect_equal("distribute", owners[4] == 0 && owners[5] == 1, true);
#pragma omp target teams distribute parallel for map(tofrom : sum) reduction(+ : sum)
  for (int i = 0; i < 10; ++i)
    sum += i;
  expect_equal("target", sum, 90);
}

static void checkCancellation() {
  std::atomic<int> iterations = 0, later = 0, tasks = 0, survivors = 0;
#pragma omp parallel num_threads(3)
  {
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 1000; ++i) {
      ++iterations;
#pragma omp cancel for
    }
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 100; ++i)
      ++later;
#pragma omp single
#pragma omp taskgroup
    for (int i = 0; i < 100; ++i) {
#pragma omp task
      {
        ++tasks;
#pragma omp cancel taskgroup
      }
    }
#pragma omp cancel parallel if (omp_get_thread_num() == 1)
#pragma omp barrier
    ++survivors;
  }
  bool cancels = omp_get_cancellation();
  expect_equal("cancel for", cancels ? iterations <= 3 : iterations == 1000, true);
  expect_equal("the next loop", later, 100);
  expect_equal("cancel taskgroup", cancels ? tasks <= 3 : tasks == 100, true);
  expect_equal("cancel parallel", survivors, cancels ? 0 : 3);
}

#define TEN(each, name)                                                                            \
  each(name##0) each(name##1) each(name##2) each(name##3) each(name##4) each(name##5)              \
      each(name##6) each(name##7) each(name##8) each(name##9)
#define FIFTY(each, name)                                                                          \
  TEN(each, name##0) TEN(each, name##1) TEN(each, name##2) TEN(each, name##3) TEN(each, name##4)
#define MANY(each) FIFTY(each, a) FIFTY(each, b) FIFTY(each, c)
#define DECLARE(name) int name = 1;
#define ADD(name) sum += (name);

static void checkManySharedVariables() {
  MANY(DECLARE)
  int sum = 0;
#pragma omp parallel num_threads(2) reduction(+ : sum)
  {MANY(ADD)} expect_equal("150 variables", sum, 300);
}

int main(int, char **arguments) {
  alarm(100);
  checkThreads();
  checkNestedLoops();
  checkReductions();
  checkTeams();
  // One thread must cancel while another is still leaving the barrier before.
  for (int attempt = 0; attempt < 50; ++attempt)
    checkCancellation();
  checkManySharedVariables();
  if (failures || omp_get_cancellation())
    return finish();
  // The runtime reads this only as it starts.
  setenv("OMP_CANCELLATION", "true", 1);
  return execv("/proc/self/exe", arguments);
}
