// The calls that have other parameters in CUDA 12 than in CUDA 13.
#include "compat/runtime/cuda/Api.h"

using namespace xvcc::runtime;

static cudaMemLocation locationOf(CUdevice device) {
  return {device == CU_DEVICE_CPU ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, nullptr, flags, device);
}

CUresult cuMemAdvise_v1(CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device) {
  return inContext([&] {
    return cudaMemAdvise(pointerOf(address), size, retyped<cudaMemoryAdvise>(advice),
                         locationOf(device));
  });
}

CUresult cuMemPrefetchAsync_v1(CUdeviceptr address, size_t size, CUdevice device, CUstream stream) {
  return onStream(stream, [&] {
    return cudaMemPrefetchAsync(pointerOf(address), size, locationOf(device), 0, stream);
  });
}

CUresult cuGraphAddDependencies_v1(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   size_t count) {
  return initialized([&] { return cudaGraphAddDependencies(graph, from, to, nullptr, count); });
}

CUresult cuGraphRemoveDependencies_v1(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                      size_t count) {
  return initialized([&] { return cudaGraphRemoveDependencies(graph, from, to, nullptr, count); });
}

CUresult cuGraphGetEdges_v1(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count) {
  return initialized([&] { return cudaGraphGetEdges(graph, from, to, nullptr, count); });
}

CUresult cuGraphNodeGetDependencies_v1(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return initialized([&] { return cudaGraphNodeGetDependencies(node, nodes, nullptr, count); });
}

CUresult cuGraphNodeGetDependentNodes_v1(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return initialized([&] { return cudaGraphNodeGetDependentNodes(node, nodes, nullptr, count); });
}

CUresult cuGraphAddNode_v1(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                           size_t count, CUgraphNodeParams *parameters) {
  return cuGraphAddNode(node, graph, dependencies, nullptr, count, parameters);
}

CUresult cuStreamUpdateCaptureDependencies_v1(CUstream stream, CUgraphNode *nodes, size_t count,
                                              unsigned flags) {
  return onStream(stream, [&] {
    return cudaStreamUpdateCaptureDependencies(stream, nodes, nullptr, count, flags);
  });
}

CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                   CUgraph *graph, const CUgraphNode **ends, size_t *count) {
  return onStream(stream, [&] {
    return cudaStreamGetCaptureInfo(stream, retyped<cudaStreamCaptureStatus *>(status),
                                    retyped<unsigned long long *>(id), graph, ends, nullptr, count);
  });
}
