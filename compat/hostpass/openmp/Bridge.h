// The files here define the calls that clang makes for OpenMP, on the ABI of GCC's runtime.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef unsigned long long Index;

/// What one call leaves for the next. OpenMp.cpp gives each running function its own, zeroed, in
/// place of clang's source location. So a nested region can't disturb the one around it.
struct Frame {
  /// Clauses of the coming region.
  unsigned threads, binding, teams;
  /// The loop that libgomp is sharing out. It hands out the first chunk as the loop starts.
  struct Loop {
    bool isOpen, isOrdered, isFresh, hasChunk;
    Index first, end, count, base;
  } loop;
};

#define UNUSED __attribute__((unused))
/// The parameters that most calls start with. libgomp has no use for the thread's id.
#define CALLER UNUSED struct Frame *frame, UNUSED int thread

int omp_get_thread_num(void);
int omp_get_num_threads(void);
bool GOMP_cancellation_point(int construct);
void GOMP_loop_end_nowait(void);

static inline void leaveLoop(struct Loop *loop) {
  if (loop->isOpen)
    GOMP_loop_end_nowait();
  loop->isOpen = false;
}
