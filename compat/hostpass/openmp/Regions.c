// `parallel`, `teams` and `cancel`.
#include "Bridge.h"

void GOMP_parallel(void (*body)(void *), void *data, unsigned threads, unsigned binding);
void GOMP_parallel_start(void (*body)(void *), void *data, unsigned threads);
void GOMP_parallel_end(void);
void GOMP_teams_reg(void (*body)(void *), void *data, unsigned teams, unsigned threads,
                    unsigned flags);
bool GOMP_cancel(int construct, bool condition);

/// OpenMp.cpp takes the type from here.
const struct Frame emptyFrame = {0};

int __kmpc_global_thread_num(UNUSED struct Frame *frame) { return 0; }
void __kmpc_push_num_threads(CALLER, int count) { frame->threads = count; }

// clang follows omp_proc_bind_t, except that `primary` is not the same as `master`.
void __kmpc_push_proc_bind(CALLER, int binding) {
  enum { master = 2, primary = 5 };
  frame->binding = binding == primary ? master : binding;
}

void __kmpc_push_num_teams(CALLER, int teams, int threadLimit) {
  frame->teams = teams;
  frame->threads = threadLimit;
}

static struct Frame takeClauses(struct Frame *frame) {
  struct Frame clauses = *frame;
  frame->threads = frame->binding = frame->teams = 0;
  return clauses;
}

// OpenMp.cpp has packed the variables of these two into `shared`.
void __kmpc_fork_call_packed(struct Frame *frame, void (*body)(void *), void *shared) {
  struct Frame clauses = takeClauses(frame);
  GOMP_parallel(body, shared, clauses.threads, clauses.binding);
}

void __kmpc_fork_teams_packed(struct Frame *frame, void (*body)(void *), void *shared) {
  struct Frame clauses = takeClauses(frame);
  GOMP_teams_reg(body, shared, clauses.teams ? clauses.teams : 1, clauses.threads, 0);
}

// `if (false)`: clang runs the body itself, between these two.
void __kmpc_serialized_parallel(CALLER) {
  takeClauses(frame);
  GOMP_parallel_start(NULL, NULL, 1);
}
void __kmpc_end_serialized_parallel(CALLER) { GOMP_parallel_end(); }

/// clang counts `parallel`, `for`, `sections` and `taskgroup` from 1, and libgomp gives each a bit.
static int constructOf(int kind) { return 1 << (kind - 1); }

/// clang jumps out of a cancelled loop without asking for another chunk.
static int leaveIf(bool isCancelled, struct Frame *frame) {
  if (isCancelled)
    leaveLoop(&frame->loop);
  return isCancelled;
}

int __kmpc_cancel(CALLER, int kind) { return leaveIf(GOMP_cancel(constructOf(kind), true), frame); }
int __kmpc_cancellationpoint(CALLER, int kind) {
  return leaveIf(GOMP_cancellation_point(constructOf(kind)), frame);
}
