/* The calls of the driver API that have other parameters in CUDA 12 than in CUDA 13. */
#pragma once

static __inline__ CUresult __xvcc_cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice,
                                              CUdevice device) {
  CUmemLocation location = {
      device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE, device};
  return cuMemAdvise(address, size, advice, location);
}

static __inline__ CUresult __xvcc_cuMemPrefetchAsync(CUdeviceptr address, size_t size,
                                                     CUdevice device, CUstream stream) {
  CUmemLocation location = {
      device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE, device};
  return cuMemPrefetchAsync(address, size, location, 0, stream);
}

#define cuMemAdvise __xvcc_cuMemAdvise
#define cuMemPrefetchAsync __xvcc_cuMemPrefetchAsync
#define cuCtxCreate(context, flags, device) cuCtxCreate(context, 0, flags, device)

/* These have no data for their edges. */
#define cuGraphAddDependencies(graph, from, to, count)                                             \
  cuGraphAddDependencies(graph, from, to, 0, count)
#define cuGraphRemoveDependencies(graph, from, to, count)                                          \
  cuGraphRemoveDependencies(graph, from, to, 0, count)
#define cuGraphGetEdges(graph, from, to, count) cuGraphGetEdges(graph, from, to, 0, count)
#define cuGraphNodeGetDependencies(node, nodes, count)                                             \
  cuGraphNodeGetDependencies(node, nodes, 0, count)
#define cuGraphNodeGetDependentNodes(node, nodes, count)                                           \
  cuGraphNodeGetDependentNodes(node, nodes, 0, count)
#define cuGraphAddNode(node, graph, dependencies, count, parameters)                               \
  cuGraphAddNode(node, graph, dependencies, 0, count, parameters)
#define cuStreamUpdateCaptureDependencies(stream, nodes, count, flags)                             \
  cuStreamUpdateCaptureDependencies(stream, nodes, 0, count, flags)
#define cuStreamGetCaptureInfo(stream, status, id, graph, ends, count)                             \
  cuStreamGetCaptureInfo(stream, status, id, graph, ends, 0, count)
