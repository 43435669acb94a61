// flags: -lcuda
// cuGetProcAddress gives each call with the parameters that it had in the version asked for.
#include "../runtime/graphs.cuh"
#include "driver.cuh"

template <class... Arguments> static CUresult call(const char *name, Arguments... arguments) {
  void *function = nullptr;
  OK(cuGetProcAddress(name, &function, std::strcmp(name, "cuGraphAddNode") == 0 ? 12020 : 11030, 0,
                      nullptr));
  return reinterpret_cast<CUresult (*)(Arguments...)>(function)(arguments...);
}

int main() {
  CUcontext context = nullptr;
  CUdeviceptr managed = 0;
  OK(cuInit(0));
  OK(call("cuCtxCreate", &context, 0U, 0));
  OK(cuMemAllocManaged(&managed, 64, CU_MEM_ATTACH_GLOBAL));
  OK(call("cuMemAdvise", managed, size_t{64}, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, CU_DEVICE_CPU));
  OK(call("cuMemPrefetchAsync", managed, size_t{64}, 0, nullptr));

  CUgraph graph = newGraph();
  CUgraphNode first = nullptr, second = nullptr, from = nullptr, to = nullptr;
  CUgraphNodeParams empty = {CU_GRAPH_NODE_TYPE_EMPTY};
  size_t one = 1;
  OK(call("cuGraphAddNode", &first, graph, nullptr, size_t{0}, &empty));
  OK(call("cuGraphAddNode", &second, graph, &first, one, &empty));
  OK(call("cuGraphRemoveDependencies", graph, &first, &second, one));
  OK(call("cuGraphAddDependencies", graph, &second, &first, one));
  OK(call("cuGraphGetEdges", graph, &from, &to, &one));
  EXPECT_SAME(from == second && to == first, true);
  OK(call("cuGraphNodeGetDependencies", first, &to, &one));
  OK(call("cuGraphNodeGetDependentNodes", second, &from, &one));
  EXPECT_SAME(from == first && to == second, true);
  CUgraphExec executable = nullptr;
  OK(cuGraphInstantiate(&executable, graph, 0));

  CUstream stream = newStream();
  CUstreamCaptureStatus status = {};
  const CUgraphNode *ends = nullptr;
  OK(cuStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0,
                                 CU_STREAM_CAPTURE_MODE_GLOBAL));
  OK(call("cuStreamUpdateCaptureDependencies", stream, &first, one, 0U));
  OK(call("cuStreamGetCaptureInfo", stream, &status, nullptr, nullptr, &ends, &one));
  EXPECT_SAME(one == 1 && ends[0] == first, true);
  OK(cuStreamEndCapture(stream, &graph));
  return finish();
}
