#include "compat/runtime/core/graph/Work.h"

#include "compat/runtime/core/Context.h"
#include "compat/runtime/core/Transfer.h"
#include "compat/runtime/core/graph/Capture.h"
#include "compat/runtime/core/graph/GraphMemory.h"

namespace xvcc::runtime {
namespace {

/// Such launches take turns, since each needs the whole device and its module's one barrier.
void launchCooperatively(Queue &queue, Launch launch, std::span<std::byte> barrier) {
  auto &[mutex, last] = queue.context.cooperativeLaunches;
  // The barrier's first byte tells the kernel how it was launched.
  auto announce = [&](bool isCooperative) {
    if (!barrier.empty())
      queue.enqueue(Fill{barrier.data(), 1, isCooperative, 1, 1});
  };
  std::scoped_lock lock(mutex);
  if (last)
    queue.enqueue(WaitForEvent{last});
  announce(true);
  queue.enqueue(std::move(launch));
  announce(false);
  last = queue.markEnd();
}

struct Performer {
  void operator()(NoWork) const {}
  void operator()(const ChildWork &) const {}

  void operator()(KernelWork &work) const {
    if (work.context != &queue->context)
      fail(cudaErrorNotSupported, "a graph's kernels must all be on the device of its stream");
    if (work.isCooperative())
      launchCooperatively(*queue, std::move(work.launch), work.gridBarrier);
    else
      queue->enqueue(std::move(work.launch));
  }

  void operator()(LibraryWork &work) const { queue->enqueue(std::move(work.call)); }

  void operator()(const CopyWork &work) const {
    Transfer(queue, Transfer::Timing::InStreamOrder).copy(work.box);
  }

  void operator()(const FillWork &work) const {
    Transfer(queue, Transfer::Timing::InStreamOrder).fill(work.rows);
  }

  void operator()(const HostWork &work) const {
    queue->enqueue(CallHost{[call = work.call](Status status) {
      if (status == Status::Success)
        call.fn(call.userData);
    }});
  }

  void operator()(const WaitWork &work) const { findEvent(work.event)->delay(*queue); }
  void operator()(const RecordWork &work) const { findEvent(work.event)->record(*queue); }
  void operator()(const AllocationWork &work) const { work.memory->markAllocated(); }
  void operator()(const FreeWork &work) const { work.memory->markFreed(queue.get()); }

  const std::shared_ptr<Queue> &queue;
};

} // namespace

void KernelWork::requireAllResident() const {
  uint64_t resident = launch.kernel->residentBlocks(static_cast<int>(volumeOf(launch.block)),
                                                    launch.dynamicSharedBytes);
  require(volumeOf(launch.grid) <= resident * context->device().description().multiprocessors,
          cudaErrorCooperativeLaunchTooLarge);
}

Work &keepingAttributes(Work &fresh, const Work &old) {
  require(fresh.index() == old.index() && !isAboutMemory(old));
  if (auto *kernel = std::get_if<KernelWork>(&fresh)) {
    kernel->attributes = std::get<KernelWork>(old).attributes;
    if (kernel->isCooperative())
      kernel->requireAllResident();
  }
  return fresh;
}

void perform(Work work, const std::shared_ptr<Queue> &queue) { std::visit(Performer{queue}, work); }

void submit(Work work, const std::shared_ptr<Queue> &queue) {
  if (capture::isActive(*queue))
    capture::add(*queue, std::move(work));
  else
    perform(std::move(work), queue);
}

} // namespace xvcc::runtime
