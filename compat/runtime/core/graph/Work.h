// What a node of a graph does.
#pragma once

#include "compat/runtime/core/Queue.h"

#include <xvcc_graph_types.h>

namespace xvcc::runtime {

class Graph;
class GraphMemory;

inline uint64_t volumeOf(Dimensions size) { return uint64_t{size[0]} * size[1] * size[2]; }

struct KernelWork {
  static constexpr auto type = cudaGraphNodeTypeKernel;
  const void *stub;
  Context *context;
  Launch launch;
  /// The state of `grid.sync` in the kernel's module, if it has any.
  std::span<std::byte> gridBarrier;
  Attributes attributes = {};

  /// As a cooperative launch needs.
  void requireAllResident() const;
  bool isCooperative() const {
    auto found = attributes.find(cudaLaunchAttributeCooperative);
    return found != attributes.end() && found->second.cooperative;
  }
};

/// A call of cuBLAS or its kin. To the program it is a kernel that it can't look into.
struct LibraryWork {
  static constexpr auto type = cudaGraphNodeTypeKernel;
  CallLibrary call;
};

struct CopyWork {
  static constexpr auto type = cudaGraphNodeTypeMemcpy;
  cudaMemcpy3DParms box;
};

struct FillWork {
  static constexpr auto type = cudaGraphNodeTypeMemset;
  cudaMemsetParams rows;
};

struct HostWork {
  static constexpr auto type = cudaGraphNodeTypeHost;
  cudaHostNodeParams call;
};

struct ChildWork {
  static constexpr auto type = cudaGraphNodeTypeGraph;
  std::shared_ptr<Graph> graph;
  /// Otherwise a node that is given this takes a clone.
  bool isMoved = false;
};

struct NoWork {
  static constexpr auto type = cudaGraphNodeTypeEmpty;
};

struct WaitWork {
  static constexpr auto type = cudaGraphNodeTypeWaitEvent;
  cudaEvent_t event;
};

struct RecordWork {
  static constexpr auto type = cudaGraphNodeTypeEventRecord;
  cudaEvent_t event;
};

struct AllocationWork {
  static constexpr auto type = cudaGraphNodeTypeMemAlloc;
  std::shared_ptr<GraphMemory> memory;
};

struct FreeWork {
  static constexpr auto type = cudaGraphNodeTypeMemFree;
  std::shared_ptr<GraphMemory> memory;
};

using Work = std::variant<NoWork, KernelWork, LibraryWork, CopyWork, FillWork, HostWork, ChildWork,
                          WaitWork, RecordWork, AllocationWork, FreeWork>;

inline cudaGraphNodeType typeOf(const Work &work) {
  return std::visit([](const auto &each) { return each.type; }, work);
}

inline bool isAboutMemory(const Work &work) {
  return typeOf(work) == AllocationWork::type || typeOf(work) == FreeWork::type;
}

/// Returns `fresh`, which is to replace `old`. Fails unless it is of the same kind, and not a
/// memory node's.
Work &keepingAttributes(Work &fresh, const Work &old);

/// Queues the work. A child's is left to the executable graph, which has its own copy of it.
void perform(Work work, const std::shared_ptr<Queue> &queue);

/// The same, or adds a node if the queue is being captured.
void submit(Work work, const std::shared_ptr<Queue> &queue);

} // namespace xvcc::runtime
