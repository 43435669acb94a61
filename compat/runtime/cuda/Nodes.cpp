// The nodes whose parameters have other layouts than in the runtime API.
#include "compat/runtime/cuda/Copies.h"

using namespace xvcc::runtime;

namespace {

cudaKernelNodeParams launchOf(const CUDA_KERNEL_NODE_PARAMS &launch) {
  return {launch.func ? static_cast<void *>(launch.func) : launch.kern,
          {launch.gridDimX, launch.gridDimY, launch.gridDimZ},
          {launch.blockDimX, launch.blockDimY, launch.blockDimZ},
          launch.sharedMemBytes,
          launch.kernelParams,
          launch.extra};
}

/// Runs `call` on the runtime API's form of the parameters, and passes back what it allocated.
CUresult withAny(CUgraphNodeParams *parameters, const auto &call) {
  return initialized([&] {
    auto any = retyped<cudaGraphNodeParams>(in(parameters));
    if (parameters->type == CU_GRAPH_NODE_TYPE_KERNEL)
      any.kernel = retyped<cudaKernelNodeParamsV2>(
          launchOf(retyped<CUDA_KERNEL_NODE_PARAMS>(parameters->kernel)));
    if (parameters->type == CU_GRAPH_NODE_TYPE_MEMCPY)
      any.memcpy.copyParams = boxOf(parameters->memcpy.copyParams);
    check(call(&any));
    if (parameters->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
      parameters->alloc.dptr = addressOf(any.alloc.dptr);
    return cudaSuccess;
  });
}

CUresult withLaunch(const CUDA_KERNEL_NODE_PARAMS *launch, const auto &call) {
  return initialized([&] {
    cudaKernelNodeParams translated = launchOf(in(launch));
    return call(&translated);
  });
}

CUresult withBox(const CUDA_MEMCPY3D *copy, const auto &call) {
  return initialized([&] {
    cudaMemcpy3DParms box = boxOf(in(copy));
    return call(&box);
  });
}

} // namespace

CUresult cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                        const CUgraphEdgeData *edges, size_t count, CUgraphNodeParams *parameters) {
  return withAny(parameters, [&](auto *any) {
    return cudaGraphAddNode(node, graph, dependencies, retyped<const cudaGraphEdgeData *>(edges),
                            count, any);
  });
}

CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *parameters) {
  return withAny(parameters, [&](auto *any) { return cudaGraphNodeSetParams(node, any); });
}

CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                  CUgraphNodeParams *parameters) {
  return withAny(parameters,
                 [&](auto *any) { return cudaGraphExecNodeSetParams(executable, node, any); });
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *launch) {
  return withLaunch(launch, [&](auto *same) {
    return cudaGraphAddKernelNode(node, graph, dependencies, count, same);
  });
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *launch) {
  return withLaunch(launch, [&](auto *same) { return cudaGraphKernelNodeSetParams(node, same); });
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *launch) {
  return withLaunch(
      launch, [&](auto *same) { return cudaGraphExecKernelNodeSetParams(executable, node, same); });
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *launch) {
  return initialized([&] {
    cudaKernelNodeParams found = {};
    check(cudaGraphKernelNodeGetParams(node, &found));
    auto &[kernel, grid, block, sharedBytes, arguments, extra] = found;
    out(launch) = {static_cast<CUfunction>(kernel),
                   grid.x,
                   grid.y,
                   grid.z,
                   block.x,
                   block.y,
                   block.z,
                   sharedBytes,
                   arguments,
                   extra,
                   static_cast<CUkernel>(kernel),
                   nullptr};
    return cudaSuccess;
  });
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMCPY3D *copy, CUcontext) {
  return withBox(copy, [&](auto *box) {
    return cudaGraphAddMemcpyNode(node, graph, dependencies, count, box);
  });
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *copy) {
  return withBox(copy, [&](auto *box) { return cudaGraphMemcpyNodeSetParams(node, box); });
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMCPY3D *copy, CUcontext) {
  return withBox(
      copy, [&](auto *box) { return cudaGraphExecMemcpyNodeSetParams(executable, node, box); });
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *copy) {
  return initialized([&] {
    cudaMemcpy3DParms box = {};
    check(cudaGraphMemcpyNodeGetParams(node, &box));
    out(copy) = copyOf(box);
    return cudaSuccess;
  });
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMSET_NODE_PARAMS *rows, CUcontext) {
  return initialized([&] {
    return cudaGraphAddMemsetNode(node, graph, dependencies, count,
                                  retyped<const cudaMemsetParams *>(rows));
  });
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS *rows, CUcontext) {
  return initialized([&] {
    return cudaGraphExecMemsetNodeSetParams(executable, node,
                                            retyped<const cudaMemsetParams *>(rows));
  });
}
