// The memory of an allocation node. Its address never changes, so it is held from the node's making
// until no graph has it and the program has freed it.
#pragma once

#include "compat/runtime/core/Pool.h"

namespace xvcc::runtime {

class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
public:
  static std::shared_ptr<GraphMemory> create(Context &context, size_t size);
  /// Null unless one starts there.
  static std::shared_ptr<GraphMemory> at(const void *address);
  static void freeAll(const Context &context);

  GraphMemory(Context &context, std::span<std::byte> bytes) : context(context), bytes(bytes) {}
  GraphMemory(const GraphMemory &) = delete;
  GraphMemory &operator=(const GraphMemory &) = delete;
  ~GraphMemory();

  /// Whether a launch has allocated it, and no work that is queued so far frees it.
  bool isAllocated();
  void markAllocated();
  /// After the work that is now in `queue`, or at once if that is null.
  void markFreed(Queue *queue);

  Context &context;
  const std::span<std::byte> bytes;
  /// The node that has freed it, until a later allocation of that capture takes it over.
  std::atomic<cudaGraphNode_t> freedInCapture = nullptr;

private:
  std::mutex mutex;
  std::shared_ptr<GraphMemory> selfWhileAllocated;
  std::shared_ptr<Event> lastUse;
};

} // namespace xvcc::runtime
