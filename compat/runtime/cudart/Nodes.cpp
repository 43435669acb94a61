// What each kind of node does. A kind has a call that adds a node, one that changes it in a graph,
// and one that changes it in an executable graph.
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/core/graph/Executable.h"
#include "compat/runtime/core/graph/GraphMemory.h"
#include "compat/runtime/cudart/Copies.h"
#include "compat/runtime/cudart/Kernels.h"

#include <bit>

using namespace xvcc::runtime;

namespace {

using MakeWork = std::function<Work()>;

cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                size_t count, const MakeWork &make) {
  return guard([&] {
    require(node != nullptr);
    std::shared_ptr<Graph> found = findGraph(graph);
    *node = found->add(make(), listOf(dependencies, count)).handle;
  });
}

cudaError_t set(cudaGraphNode_t node, const MakeWork &make) {
  return guard([&] { findNode(node).replace(make()); });
}

cudaError_t set(cudaGraphExec_t executable, cudaGraphNode_t node, const MakeWork &make) {
  return guard([&] { findExecutable(executable)->replace(node, make()); });
}

template <class Kind> Kind &workOf(cudaGraphNode_t node) {
  return out(std::get_if<Kind>(&findNode(node).work));
}

Work checked(const cudaKernelNodeParams &launch) {
  return kernelWork(launch.func, launch.gridDim, launch.blockDim,
                    argumentsOf(launch.func, launch.kernelParams, launch.extra).data(),
                    launch.sharedMemBytes);
}

Work checked(const cudaMemcpy3DParms &box) {
  Transfer::check(box);
  return CopyWork{box};
}

Work checked(const cudaMemsetParams &rows) {
  require(rows.width > 0 && rows.height > 0);
  Transfer::check(rows);
  return FillWork{rows};
}

Work checked(const cudaHostNodeParams &call) {
  require(call.fn != nullptr);
  return HostWork{call};
}

cudaEvent_t checked(cudaEvent_t event) {
  require(Events::instance().find(event) != nullptr);
  return event;
}

Work childWork(cudaGraph_t graph) {
  findGraph(graph)->requireNoMemoryNodes();
  return ChildWork{findGraph(graph)};
}

template <class Parameters> Work allocationWork(Parameters &parameters) {
  const cudaMemPoolProps &pool = parameters.poolProps;
  require(pool.allocType == cudaMemAllocationTypePinned &&
          pool.handleTypes == cudaMemHandleTypeNone &&
          pool.location.type == cudaMemLocationTypeDevice);
  auto memory = GraphMemory::create(use(contextAt(pool.location.id)), parameters.bytesize);
  parameters.dptr = memory->bytes.data();
  return AllocationWork{memory};
}

Work freeWork(void *pointer) {
  std::shared_ptr<GraphMemory> memory = GraphMemory::at(pointer);
  require(memory != nullptr);
  return FreeWork{memory};
}

Work checked(cudaGraphNodeParams &any) {
  switch (any.type) {
  case cudaGraphNodeTypeKernel:
    return checked(std::bit_cast<cudaKernelNodeParams>(any.kernel));
  case cudaGraphNodeTypeMemcpy:
    return checked(any.memcpy.copyParams);
  case cudaGraphNodeTypeMemset:
    return checked(std::bit_cast<cudaMemsetParams>(any.memset));
  case cudaGraphNodeTypeHost:
    return checked(std::bit_cast<cudaHostNodeParams>(any.host));
  case cudaGraphNodeTypeGraph:
    if (any.graph.ownership == cudaGraphChildGraphOwnershipMove)
      return ChildWork{findGraph(any.graph.graph), /*isMoved=*/true};
    return childWork(any.graph.graph);
  case cudaGraphNodeTypeEmpty:
    return NoWork();
  case cudaGraphNodeTypeWaitEvent:
    return WaitWork{checked(any.eventWait.event)};
  case cudaGraphNodeTypeEventRecord:
    return RecordWork{checked(any.eventRecord.event)};
  case cudaGraphNodeTypeMemAlloc:
    return allocationWork(any.alloc);
  case cudaGraphNodeTypeMemFree:
    return freeWork(any.free.dptr);
  default:
    // No program has a handle for a conditional node or a semaphore.
    fail(cudaErrorInvalidValue);
  }
}

} // namespace

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *,
                             size_t count, cudaGraphNodeParams *parameters) {
  return add(node, graph, dependencies, count, [&] { return checked(out(parameters)); });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams *parameters) {
  return set(node, [&] { return checked(out(parameters)); });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       cudaGraphNodeParams *parameters) {
  return set(executable, node, [&] { return checked(out(parameters)); });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count) {
  return add(node, graph, dependencies, count, [] { return NoWork(); });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const cudaKernelNodeParams *parameters) {
  return add(node, graph, dependencies, count, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const cudaKernelNodeParams *parameters) {
  return set(node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *parameters) {
  return set(executable, node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *parameters) {
  return guard([&] {
    require(!std::holds_alternative<LibraryWork>(findNode(node).work),
            cudaErrorInvalidDeviceFunction);
    auto &work = workOf<KernelWork>(node);
    auto &[kernel, grid, block, sharedBytes, arguments] = work.launch;
    std::vector<void *> &addresses = findNode(node).argumentAddresses;
    if (addresses.empty())
      addresses = arguments.addresses(kernel->description.parameters);
    out(parameters) = {const_cast<void *>(work.stub),
                       {grid[0], grid[1], grid[2]},
                       {block[0], block[1], block[2]},
                       static_cast<unsigned>(sharedBytes),
                       addresses.data(),
                       nullptr};
  });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const cudaMemcpy3DParms *parameters) {
  return add(node, graph, dependencies, count, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const cudaMemcpy3DParms *parameters) {
  return set(node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms *parameters) {
  return set(executable, node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *parameters) {
  return guard([&] { out(parameters) = workOf<CopyWork>(node).box; });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const cudaMemsetParams *parameters) {
  return add(node, graph, dependencies, count, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams *parameters) {
  return set(node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams *parameters) {
  return set(executable, node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams *parameters) {
  return guard([&] { out(parameters) = workOf<FillWork>(node).rows; });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t count,
                                 const cudaHostNodeParams *parameters) {
  return add(node, graph, dependencies, count, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams *parameters) {
  return set(node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const cudaHostNodeParams *parameters) {
  return set(executable, node, [&] { return checked(in(parameters)); });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams *parameters) {
  return guard([&] { out(parameters) = workOf<HostWork>(node).call; });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count, void *to,
                                     const void *from, size_t size, cudaMemcpyKind kind) {
  return add(node, graph, dependencies, count,
             [&] { return checked(rowsAsBox(to, 0, from, 0, size, 1, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, cudaMemcpyKind kind) {
  return set(node, [&] { return checked(rowsAsBox(to, 0, from, 0, size, 1, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void *to, const void *from, size_t size,
                                               cudaMemcpyKind kind) {
  return set(executable, node, [&] { return checked(rowsAsBox(to, 0, from, 0, size, 1, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *dependencies, size_t count,
                                           const void *symbol, const void *from, size_t size,
                                           size_t offset, cudaMemcpyKind kind) {
  return add(node, graph, dependencies, count,
             [&] { return checked(boxToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void *symbol,
                                                 const void *from, size_t size, size_t offset,
                                                 cudaMemcpyKind kind) {
  return set(node, [&] { return checked(boxToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable,
                                                     cudaGraphNode_t node, const void *symbol,
                                                     const void *from, size_t size, size_t offset,
                                                     cudaMemcpyKind kind) {
  return set(executable, node,
             [&] { return checked(boxToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *dependencies, size_t count,
                                             void *to, const void *symbol, size_t size,
                                             size_t offset, cudaMemcpyKind kind) {
  return add(node, graph, dependencies, count,
             [&] { return checked(boxFromSymbol(to, symbol, size, offset, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                                   const void *symbol, size_t size, size_t offset,
                                                   cudaMemcpyKind kind) {
  return set(node, [&] { return checked(boxFromSymbol(to, symbol, size, offset, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable,
                                                       cudaGraphNode_t node, void *to,
                                                       const void *symbol, size_t size,
                                                       size_t offset, cudaMemcpyKind kind) {
  return set(executable, node,
             [&] { return checked(boxFromSymbol(to, symbol, size, offset, kind)); });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                        const cudaGraphNode_t *dependencies, size_t count,
                                        cudaEvent_t event) {
  return add(node, graph, dependencies, count, [&] { return RecordWork{checked(event)}; });
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return set(node, [&] { return RecordWork{checked(event)}; });
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaEvent_t event) {
  return set(executable, node, [&] { return RecordWork{checked(event)}; });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
  return guard([&] { out(event) = workOf<RecordWork>(node).event; });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                      const cudaGraphNode_t *dependencies, size_t count,
                                      cudaEvent_t event) {
  return add(node, graph, dependencies, count, [&] { return WaitWork{checked(event)}; });
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return set(node, [&] { return WaitWork{checked(event)}; });
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               cudaEvent_t event) {
  return set(executable, node, [&] { return WaitWork{checked(event)}; });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
  return guard([&] { out(event) = workOf<WaitWork>(node).event; });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count,
                                       cudaGraph_t child) {
  return add(node, graph, dependencies, count, [&] { return childWork(child); });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return set(executable, node, [&] { return childWork(child); });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child) {
  return guard([&] { out(child) = workOf<ChildWork>(node).graph->handle; });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue *value) {
  return guard([&] { out(value) = workOf<KernelWork>(node).attributes[attribute]; });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue *value) {
  return guard([&] { setAttribute(workOf<KernelWork>(node), attribute, in(value)); });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return guard([&] {
    for (const auto &[attribute, value] : workOf<KernelWork>(from).attributes)
      setAttribute(workOf<KernelWork>(to), attribute, value);
  });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count,
                                     cudaMemAllocNodeParams *parameters) {
  return add(node, graph, dependencies, count, [&] { return allocationWork(out(parameters)); });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           cudaMemAllocNodeParams *parameters) {
  return guard([&] {
    const GraphMemory &memory = *workOf<AllocationWork>(node).memory;
    out(parameters) = {};
    parameters->poolProps.allocType = cudaMemAllocationTypePinned;
    parameters->poolProps.location = {cudaMemLocationTypeDevice, memory.context.ordinal};
    parameters->bytesize = memory.bytes.size();
    parameters->dptr = memory.bytes.data();
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    void *pointer) {
  return add(node, graph, dependencies, count, [&] { return freeWork(pointer); });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer) {
  return guard(
      [&] { out(static_cast<void **>(pointer)) = workOf<FreeWork>(node).memory->bytes.data(); });
}
