// flags: -lcuda
#include "../runtime/graphs.cuh"
#include "driver.cuh"

static CUcontext context;

static void count(void *counter) { ++*static_cast<int *>(counter); }

static CUDA_KERNEL_NODE_PARAMS launchOf(Trail &trail, int digit) {
  return {functionOf(append), 1, 1, 1, 1, 1, 1, 0, trail.step(digit)->kernelParams};
}

static void useStreamsAndEvents() {
  CUstream first = nullptr, second = newStream();
  unsigned flags = 0;
  int priority = 1, calls = 0;
  unsigned long long id = 0;
  CUdevice device = -1;
  OK(cuStreamCreateWithPriority(&first, CU_STREAM_NON_BLOCKING, 0));
  OK(cuStreamGetFlags(first, &flags));
  OK(cuStreamGetPriority(first, &priority));
  OK(cuStreamGetDevice(first, &device));
  OK(cuStreamGetId(first, &id));
  EXPECT_SAME(flags == CU_STREAM_NON_BLOCKING && priority == 0 && device == 0 && id != 0, true);
  CUstreamAttrValue value = {};
  value.syncPolicy = CU_SYNC_POLICY_YIELD;
  OK(cuStreamSetAttribute(first, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &value));
  OK(cuStreamCopyAttributes(second, first));
  OK(cuStreamGetAttribute(second, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &(value = {})));
  EXPECT_SAME(value.syncPolicy, CU_SYNC_POLICY_YIELD);

  CUevent start = nullptr, end = nullptr;
  float milliseconds = -1;
  OK(cuEventCreate(&start, CU_EVENT_DEFAULT));
  OK(cuEventCreate(&end, CU_EVENT_DEFAULT));
  EXPECT_SAME(cuEventElapsedTime(&milliseconds, start, end), CUDA_ERROR_INVALID_HANDLE);
  OK(cuLaunchHostFunc(first, count, &calls));
  OK(cuEventRecord(start, first));
  OK(cuStreamWaitEvent(second, start, 0));
  OK(cuStreamAddCallback(
      second, [](CUstream, CUresult, void *counter) { count(counter); }, &calls, 0));
  OK(cuEventRecordWithFlags(end, second, CU_EVENT_RECORD_DEFAULT));
  OK(cuEventSynchronize(end));
  OK(cuEventQuery(start));
  OK(cuEventElapsedTime(&milliseconds, start, end));
  EXPECT_SAME(calls == 2 && milliseconds >= 0, true);
  OK(cuStreamSynchronize(first));
  OK(cuStreamQuery(first));
  OK(cuEventDestroy(start));
  OK(cuStreamDestroy(first));
}

static void captureLaunches() {
  Trail trail;
  CUstream stream = newStream();
  CUgraph graph = nullptr, same = nullptr;
  CUstreamCaptureStatus status = {};
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  const CUgraphNode *ends = nullptr;
  size_t endCount = 0;
  CUfunction kernel = functionOf(append);
  OK(cuThreadExchangeStreamCaptureMode(&mode));
  OK(cuStreamBeginCapture(stream, mode));
  CUlaunchConfig configuration = {1, 1, 1, 1, 1, 1, 0, stream, nullptr, 0};
  OK(cuLaunchKernelEx(&configuration, kernel, trail.step(1)->kernelParams, nullptr));
  OK(cuStreamIsCapturing(stream, &status));
  OK(cuStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &ends, nullptr, &endCount));
  EXPECT_SAME(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && endCount == 1, true);
  CUgraphNode first = ends[0];
  OK(cuStreamEndCapture(stream, &graph));
  OK(cuStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, mode));
  OK(cuStreamUpdateCaptureDependencies(stream, &first, nullptr, 1,
                                       CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, trail.step(2)->kernelParams, nullptr));
  OK(cuStreamEndCapture(stream, &same));
  EXPECT_SAME(cuStreamEndCapture(stream, &same), CUDA_ERROR_ILLEGAL_STATE);
  run(graph);
  OK(cuLaunchCooperativeKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, trail.step(3)->kernelParams));
  EXPECT_SAME(trail.take(), 123);
}

static void buildAndUpdate() {
  Trail trail;
  CUgraph graph = nullptr, clone = nullptr;
  CUgraphNode first = nullptr, second = nullptr, spare = nullptr, found = nullptr;
  CUDA_KERNEL_NODE_PARAMS launch = {};
  size_t number = 0;
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphAddKernelNode(&first, graph, nullptr, 0, &(launch = launchOf(trail, 9))));
  OK(cuGraphKernelNodeSetParams(first, &(launch = launchOf(trail, 1))));
  OK(cuGraphAddKernelNode(&second, graph, &first, 1, &(launch = launchOf(trail, 2))));
  OK(cuGraphKernelNodeGetParams(first, &launch));
  EXPECT_SAME(*static_cast<int *>(launch.kernelParams[1]), 1);
  OK(cuGraphAddEmptyNode(&spare, graph, &second, 1));
  OK(cuGraphDestroyNode(spare));
  OK(cuGraphRemoveDependencies(graph, &first, &second, nullptr, 1));
  OK(cuGraphAddDependencies(graph, &second, &first, nullptr, 1));
  OK(cuGraphGetNodes(graph, nullptr, &number));
  EXPECT_SAME(number, 2);
  OK(cuGraphGetEdges(graph, nullptr, nullptr, nullptr, &number));
  OK(cuGraphGetRootNodes(graph, &found, &number));
  EXPECT_SAME(found, second);
  OK(cuGraphNodeGetDependentNodes(second, &found, nullptr, &number));
  EXPECT_SAME(found, first);
  OK(cuGraphNodeGetDependencies(first, &found, nullptr, &number));
  EXPECT_SAME(found, second);
  CUkernelNodeAttrValue value = {};
  OK(cuGraphKernelNodeSetAttribute(first, CU_KERNEL_NODE_ATTRIBUTE_PRIORITY, &value));
  OK(cuGraphKernelNodeCopyAttributes(second, first));
  OK(cuGraphKernelNodeGetAttribute(second, CU_KERNEL_NODE_ATTRIBUTE_PRIORITY, &value));
  OK(cuGraphDebugDotPrint(graph, "/dev/null", 0));

  CUgraphExec executable = nullptr;
  cuuint64_t flags = 1;
  unsigned isEnabled = 1;
  CUgraphExecUpdateResultInfo outcome = {};
  OK(cuGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cuGraphExecGetFlags(executable, &flags));
  OK(cuGraphUpload(executable, nullptr));
  OK(cuGraphLaunch(executable, nullptr));
  OK(cuGraphExecKernelNodeSetParams(executable, first, &(launch = launchOf(trail, 3))));
  OK(cuGraphNodeSetEnabled(executable, second, 0));
  OK(cuGraphNodeGetEnabled(executable, second, &isEnabled));
  OK(cuGraphLaunch(executable, nullptr));
  OK(cuGraphClone(&clone, graph));
  OK(cuGraphNodeFindInClone(&found, first, clone));
  OK(cuGraphKernelNodeSetParams(found, &(launch = launchOf(trail, 4))));
  OK(cuGraphExecUpdate(executable, clone, &outcome));
  OK(cuGraphLaunch(executable, nullptr));
  EXPECT_SAME(trail.take(), 2134);
  EXPECT_SAME(flags + isEnabled, 0);
  OK(cuGraphAddEmptyNode(&spare, clone, nullptr, 0));
  EXPECT_SAME(cuGraphExecUpdate(executable, clone, &outcome), CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
  EXPECT_SAME(outcome.result, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED);
  OK(cuGraphExecDestroy(executable));

  static int destroyed = 0;
  CUuserObject object = nullptr;
  OK(cuUserObjectCreate(&object, &destroyed, count, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC));
  OK(cuUserObjectRetain(object, 1));
  OK(cuGraphRetainUserObject(graph, object, 2, 0));
  OK(cuGraphReleaseUserObject(graph, object, 1));
  OK(cuUserObjectRelease(object, 2));
  EXPECT_SAME(destroyed, 0);
  OK(cuGraphDestroy(graph));
}

static void useEachKindOfNode() {
  Trail trail;
  Buffer<int> words(2);
  int calls[2] = {};
  CUgraph graph = newGraph(), child = newGraph(), inner = nullptr;
  CUgraphNode fill = nullptr, copy = nullptr, host = nullptr, record = nullptr, wait = nullptr,
              nested = nullptr, kernel = nullptr;
  CUevent first = newEvent(), second = newEvent(), event = nullptr;

  CUDA_MEMSET_NODE_PARAMS rows = {addressOf(words.ptr), 0, 5, 4, 1, 1};
  CUDA_MEMCPY3D box = {};
  box.srcMemoryType = box.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  box.srcDevice = rows.dst, box.dstDevice = rows.dst + 4;
  box.WidthInBytes = 4, box.Height = box.Depth = 1;
  CUDA_HOST_NODE_PARAMS call = {count, &calls[0]};
  CUDA_KERNEL_NODE_PARAMS launch = launchOf(trail, 1);
  CUgraphNodeParams any = {};
  any.type = CU_GRAPH_NODE_TYPE_KERNEL;
  std::memcpy(&any.kernel, &launch, sizeof launch);
  OK(cuGraphAddNode(&kernel, child, nullptr, nullptr, 0, &any));
  OK(cuGraphAddMemsetNode(&fill, graph, nullptr, 0, &rows, context));
  OK(cuGraphAddMemcpyNode(&copy, graph, &fill, 1, &box, context));
  OK(cuGraphAddHostNode(&host, graph, &copy, 1, &call));
  OK(cuGraphAddEventWaitNode(&wait, graph, &host, 1, first));
  OK(cuGraphAddEventRecordNode(&record, graph, &wait, 1, first));
  OK(cuGraphAddChildGraphNode(&nested, graph, &record, 1, child));
  OK(cuGraphAddNode(&kernel, graph, &nested, nullptr, 1, &any));

  rows.value = 6;
  trail.step(2);
  OK(cuGraphMemsetNodeSetParams(fill, &rows));
  OK(cuGraphMemcpyNodeSetParams(copy, &box));
  OK(cuGraphHostNodeSetParams(host, &call));
  OK(cuGraphEventRecordNodeSetEvent(record, second));
  OK(cuGraphEventWaitNodeSetEvent(wait, second));
  OK(cuGraphNodeSetParams(kernel, &any));
  OK(cuGraphMemsetNodeGetParams(fill, &(rows = {})));
  OK(cuGraphMemcpyNodeGetParams(copy, &(box = {})));
  OK(cuGraphHostNodeGetParams(host, &(call = {})));
  OK(cuGraphEventRecordNodeGetEvent(record, &event));
  EXPECT_SAME(event, second);
  OK(cuGraphEventWaitNodeGetEvent(wait, &(event = nullptr)));
  EXPECT_SAME(event, second);
  OK(cuGraphChildGraphNodeGetGraph(nested, &inner));
  CUgraphNodeType type = {};
  OK(cuGraphNodeGetType(nodesOf(inner)[0], &type));
  EXPECT_SAME(type, CU_GRAPH_NODE_TYPE_KERNEL);
  run(graph);
  EXPECT_SAME(trail.take() == 12 && words.read()[1] == 6 && calls[0] == 1, true);

  CUgraphExec executable = nullptr;
  CUDA_GRAPH_INSTANTIATE_PARAMS outcome = {};
  OK(cuGraphInstantiateWithParams(&executable, graph, &outcome));
  rows.value = 0x707;
  box.WidthInBytes = 1;
  call.userData = &calls[1];
  trail.step(3);
  OK(cuGraphExecMemsetNodeSetParams(executable, fill, &rows, context));
  OK(cuGraphExecMemcpyNodeSetParams(executable, copy, &box, context));
  OK(cuGraphExecHostNodeSetParams(executable, host, &call));
  OK(cuGraphExecEventRecordNodeSetEvent(executable, record, first));
  OK(cuGraphExecEventWaitNodeSetEvent(executable, wait, first));
  OK(cuGraphExecChildGraphNodeSetParams(executable, nested, child));
  OK(cuGraphExecNodeSetParams(executable, kernel, &any));
  OK(cuGraphLaunch(executable, nullptr));
  EXPECT_SAME(trail.take() == 13 && words.read()[1] == 7 && calls[1] == 1, true);
}

static void allocateInAGraph() {
  CUgraph graph = newGraph();
  CUgraphNode allocation = nullptr, release = nullptr;
  CUDA_MEM_ALLOC_NODE_PARAMS wanted = {}, read = {};
  wanted.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  wanted.poolProps.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  wanted.bytesize = 512;
  CUdeviceptr freed = 0;
  cuuint64_t bytes = 0;
  OK(cuGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &wanted));
  OK(cuGraphAddMemFreeNode(&release, graph, &allocation, 1, wanted.dptr));
  OK(cuGraphMemAllocNodeGetParams(allocation, &read));
  OK(cuGraphMemFreeNodeGetParams(release, &freed));
  EXPECT_SAME(read.bytesize == 512 && freed == wanted.dptr, true);
  run(graph);
  OK(cuDeviceGetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH, &bytes));
  EXPECT_SAME(bytes >= 512, true);
  OK(cuDeviceSetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH, &(bytes = 0)));
  OK(cuDeviceGraphMemTrim(0));
}

int main() {
  context = start();
  useStreamsAndEvents();
  captureLaunches();
  buildAndUpdate();
  useEachKindOfNode();
  allocateInAGraph();
  return finish();
}
