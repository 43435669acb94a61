// `for`, `sections` and `distribute`. clang numbers the iterations itself, upwards in steps of one,
// with an inclusive end.
#include "Bridge.h"

typedef bool StartLoop(bool up, Index start, Index end, Index step, Index chunk, Index *chunkFirst,
                       Index *chunkEnd);
StartLoop GOMP_loop_ull_static_start, GOMP_loop_ull_dynamic_start, GOMP_loop_ull_guided_start,
    GOMP_loop_ull_ordered_static_start, GOMP_loop_ull_ordered_dynamic_start,
    GOMP_loop_ull_ordered_guided_start;
bool GOMP_loop_ull_runtime_next(Index *first, Index *end);
bool GOMP_loop_ull_ordered_runtime_next(Index *first, Index *end);
void GOMP_ordered_start(void);
void GOMP_ordered_end(void);
void omp_get_schedule(unsigned *kind, int *chunk);
int omp_get_team_num(void);
int omp_get_num_teams(void);

enum Schedule {
  staticChunked = 33,
  staticEven = 34,
  dynamicChunked = 35,
  guidedChunked = 36,
  fromEnvironment = 37,
  teamsChunked = 91,
  teamsEven = 92,
  orderedOffset = 32,
  modifiers = 3 << 29,
};

static void startLoop(struct Loop *loop, int schedule, Index base, Index count, Index chunk) {
  schedule &= ~modifiers;
  bool isOrdered = schedule > 2 * orderedOffset;
  schedule -= isOrdered ? orderedOffset : 0;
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
  StartLoop *start = isOrdered ? GOMP_loop_ull_ordered_static_start : GOMP_loop_ull_static_start;
  if (schedule == dynamicChunked)
    start = isOrdered ? GOMP_loop_ull_ordered_dynamic_start : GOMP_loop_ull_dynamic_start;
  else if (schedule == guidedChunked)
    start = isOrdered ? GOMP_loop_ull_ordered_guided_start : GOMP_loop_ull_guided_start;
  else if (schedule != staticChunked)
    chunk = 0;
  *loop = (struct Loop){
      .isOpen = true, .isOrdered = isOrdered, .isFresh = true, .count = count, .base = base};
  loop->hasChunk = start(true, 0, count, 1, chunk, &loop->first, &loop->end);
}

static bool nextChunk(struct Loop *loop) {
  if (!loop->isFresh)
    loop->hasChunk = loop->isOrdered ? GOMP_loop_ull_ordered_runtime_next(&loop->first, &loop->end)
                                     : GOMP_loop_ull_runtime_next(&loop->first, &loop->end);
  loop->isFresh = false;
  if (!loop->hasChunk)
    leaveLoop(loop);
  return loop->hasChunk;
}

/// The first chunk that this thread or team has of a static loop, and the distance to its next.
struct Share {
  Index first, end, stride;
  bool hasLast;
};

static struct Share shareOf(int schedule, Index count, Index chunk) {
  schedule &= ~modifiers;
  bool amongTeams = schedule == teamsChunked || schedule == teamsEven;
  Index worker = amongTeams ? omp_get_team_num() : omp_get_thread_num();
  Index workers = amongTeams ? omp_get_num_teams() : omp_get_num_threads();
  if (schedule == staticEven || schedule == teamsEven) {
    Index each = count / workers, extra = count % workers;
    Index first = worker * each + (worker < extra ? worker : extra);
    Index end = first + each + (worker < extra);
    return (struct Share){first, end, count, first < end && end == count};
  }
  chunk = chunk < count ? chunk : count;
  Index chunks = (count - 1) / chunk + 1;
  if (worker >= chunks)
    return (struct Share){count, count, count, false};
  return (struct Share){worker * chunk, (worker + 1) * chunk,
                        chunk * (chunks < workers ? chunks : workers),
                        (chunks - 1) % workers == worker};
}

#define LOOPS(suffix, Type, Signed)                                                                \
  void __kmpc_for_static_init_##suffix(CALLER, int schedule, int *isLast, Type *lower,             \
                                       Type *upper, Signed *stride, UNUSED Signed step,            \
                                       Signed chunk) {                                             \
    if (*upper < *lower)                                                                           \
      return;                                                                                      \
    struct Share share = shareOf(schedule, (Index)(*upper - *lower) + 1, chunk > 0 ? chunk : 1);   \
    *upper = (Type)(*lower + share.end - 1);                                                       \
    *lower = (Type)(*lower + share.first);                                                         \
    *stride = (Signed)share.stride;                                                                \
    *isLast = share.hasLast;                                                                       \
  }                                                                                                \
  void __kmpc_dispatch_init_##suffix(CALLER, int schedule, Type lower, Type upper,                 \
                                     UNUSED Signed step, Signed chunk) {                           \
    startLoop(&frame->loop, schedule, lower, upper < lower ? 0 : (Index)(upper - lower) + 1,       \
              chunk > 0 ? chunk : 1);                                                              \
  }                                                                                                \
  int __kmpc_dispatch_next_##suffix(CALLER, int *isLast, Type *lower, Type *upper,                 \
                                    Signed *stride) {                                              \
    struct Loop *loop = &frame->loop;                                                              \
    if (!nextChunk(loop))                                                                          \
      return 0;                                                                                    \
    *lower = (Type)(loop->base + loop->first);                                                     \
    *upper = (Type)(loop->base + loop->end - 1);                                                   \
    *stride = 1;                                                                                   \
    *isLast = loop->end == loop->count;                                                            \
    return 1;                                                                                      \
  }                                                                                                \
  void __kmpc_dispatch_fini_##suffix(CALLER) {}

LOOPS(4, int32_t, int32_t)
LOOPS(4u, uint32_t, int32_t)
LOOPS(8, int64_t, int64_t)
LOOPS(8u, uint64_t, int64_t)

void __kmpc_for_static_fini(CALLER) {}
void __kmpc_dispatch_deinit(CALLER) {}
void __kmpc_ordered(CALLER) { GOMP_ordered_start(); }
void __kmpc_end_ordered(CALLER) { GOMP_ordered_end(); }
