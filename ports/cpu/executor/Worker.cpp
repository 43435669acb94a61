#include "ports/cpu/executor/Worker.h"

#include "ports/cpu/executor/HiddenFromSanitizer.h"

#include <oneapi/tbb/task_arena.h>

#include <cstdio>
#include <pthread.h>
#include <unistd.h>
#include <xmmintrin.h>

namespace xvcc::cpu {
namespace {

using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::transfer_t;
using runtime::Status;

constexpr size_t baseStackBytes = 16 << 20;
constexpr size_t signalStackBytes = 256 << 10;
/// A processor's frames are larger than a GPU's, for which cudaLimitStackSize is chosen.
constexpr size_t stackLimitFactor = 8;

// Static TLS, which a signal handler may read.
[[gnu::tls_model("initial-exec")]] thread_local Worker *inDeviceCode = nullptr;

constexpr std::array faultSignals = {SIGSEGV, SIGBUS, SIGILL};
std::array<struct sigaction, NSIG> earlierHandlers;

void passOn(int signal, siginfo_t *details, void *context) {
  const struct sigaction &earlier = earlierHandlers[signal];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(signal, &earlier, nullptr);
    // A real fault happens again on return.
    if (details->si_code <= 0)
      raise(signal);
  } else if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(signal, details, context);
  } else {
    earlier.sa_handler(signal);
  }
}

void advance(std::array<uint32_t, 3> &index, const std::array<uint32_t, 3> &size) {
  for (size_t axis = 0; axis < index.size() && ++index[axis] == size[axis]; ++axis)
    index[axis] = 0;
}

bool gangsCanRun(const Grid &grid) {
  bool warpsStayInRows =
      grid.blockSize[0] % warpSize == 0 || grid.blockSize[0] == grid.threadsPerBlock();
  return grid.kernel->runGangs && (warpsStayInRows || !(grid.kernel->flags & GangsAreWarps));
}

} // namespace

Worker::~Worker() {
  if (stack_t now; sigaltstack(nullptr, &now) == 0 && now.ss_sp == signalStack.begin()) {
    now.ss_flags = SS_DISABLE;
    sigaltstack(&now, nullptr);
  }
}

// Not a thread_local object, which the main thread would lose before its atexit handlers run.
Worker &Worker::ofThisThread() {
  static const pthread_key_t key = [] {
    pthread_key_t created = 0;
    pthread_key_create(&created, [](void *worker) { delete static_cast<Worker *>(worker); });
    return created;
  }();
  if (!pthread_getspecific(key))
    pthread_setspecific(key, new Worker);
  return *static_cast<Worker *>(pthread_getspecific(key));
}

Worker &Worker::running() { return *inDeviceCode; }

void Worker::catchFaults() {
  struct sigaction action = {};
  action.sa_sigaction = onFault;
  // The handler jumps away, so nothing would unblock the signal.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int signal : faultSignals)
    sigaction(signal, &action, &earlierHandlers[signal]);
}

void Worker::onFault(int signal, siginfo_t *details, void *context) {
  Worker *worker = inDeviceCode;
  if (!worker || details->si_code <= 0)
    return passOn(signal, details, context);
  if (signal == SIGILL) {
    constexpr std::string_view advice = "xvcc runtime: a kernel has an instruction that this "
                                        "processor lacks; build it with a lower -march\n";
    std::ignore = write(STDERR_FILENO, advice.data(), advice.size());
    worker->abandon(Status::IllegalInstruction);
  }
  bool overflowed = worker->stack.guards(details->si_addr) || worker->fibers().hasOverflowed();
  worker->abandon(overflowed ? Status::StackOverflow : Status::IllegalAddress);
}

bool Worker::prepare() {
  if (!signalStack.begin()) {
    if (!signalStack.reserve(signalStackBytes))
      return false;
    if (stack_t now; sigaltstack(nullptr, &now) == 0 && (now.ss_flags & SS_DISABLE)) {
      stack_t own = {.ss_sp = signalStack.begin(), .ss_flags = 0, .ss_size = signalStackBytes};
      sigaltstack(&own, nullptr);
    }
  }
  const KernelInfo &kernel = *job->grid.kernel;
  uint32_t threads = job->grid.threadsPerBlock();
  size_t threadBytes = kernel.localBytes + stackLimitFactor * job->stackLimit;
  usesGangs = gangsCanRun(job->grid);
  usesFibers = !usesGangs && (kernel.flags & NeedsFibers);
  size_t gangBytes = usesGangs ? kernel.gangFrameBytes * threads + warpSize * kernel.localBytes : 0;
  return blockMemory.reserve(sharedEnd + sharedPadding) &&
         stack.reserve(baseStackBytes + threadBytes + gangBytes) &&
         (!usesFibers || threadFibers.reserve(threads, threadBytes));
}

void Worker::run(Job &work, uint32_t index, uint64_t firstBlock, uint64_t endBlock) {
  job = &work;
  first = firstBlock;
  end = endBlock;
  if (!prepare()) {
    work.status = Status::OutOfMemory;
    return;
  }
  const Grid &grid = work.grid;
  const Mapping &locals = usesFibers ? threadFibers.memory() : stack;
  block() = {grid.size,        grid.blockSize, {},          {}, grid.dynamicSharedBytes, index,
             work.workerCount, locals.begin(), locals.end()};

  auto entry = [](transfer_t from) {
    Worker &worker = running();
    worker.host = from.fctx;
    worker.runBlocks();
    jump_fcontext(worker.host, nullptr);
  };
  inDeviceCode = this;
  jump_fcontext(make_fcontext(stack.end(), stack.end() - stack.begin(), entry), nullptr);
  inDeviceCode = nullptr;
  threadFibers.forget();
}

void Worker::runBlocks() {
  const Grid &grid = job->grid;
  const KernelInfo &kernel = *grid.kernel;
  _mm_setcsr(kernel.flags & FlushesDenormals ? flushingMode : ieeeMode);
  Block &current = block();
  uint64_t row = first / grid.size[0];
  current.index = {static_cast<uint32_t>(first % grid.size[0]),
                   static_cast<uint32_t>(row % grid.size[1]),
                   static_cast<uint32_t>(row / grid.size[1])};
  for (uint64_t rank = first; rank < end && !job->hasFailed(); ++rank) {
    if (usesGangs)
      kernel.runGangs(&current, grid.parameters);
    else if (usesFibers)
      threadFibers.runBlock(grid);
    else
      runThreadsInTurn();
    advance(current.index, grid.size);
  }
}

void Worker::runThreadsInTurn() {
  const Grid &grid = job->grid;
  std::array<uint32_t, 3> index = {};
  for (uint32_t rank = 0; rank < grid.threadsPerBlock(); ++rank) {
    block().thread = {index[0], index[1], index[2], rank};
    grid.kernel->runThread(&block(), grid.parameters);
    advance(index, grid.blockSize);
  }
}

bool Worker::failFirst(Status status) {
  Status none = Status::Success;
  return job->status.compare_exchange_strong(none, status);
}

void Worker::abandon(Status status) {
  failFirst(status);
  jump_fcontext(host, nullptr);
  __builtin_unreachable();
}

void Worker::notePolling(const std::function<bool()> &isStuck) {
  if (job->onPolling)
    job->onPolling(isStuck());
  if (job->hasFailed())
    abandon(job->status);
}

void runBlocks(Job &job, uint64_t first, uint64_t end) {
  HiddenFromSanitizer hidden;
  Worker::ofThisThread().run(job, std::max(0, tbb::this_task_arena::current_thread_index()), first,
                             end);
}

} // namespace xvcc::cpu
