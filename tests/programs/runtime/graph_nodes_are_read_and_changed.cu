// flags:
// A change to a node reaches later instantiations. A change to an executable graph reaches it
// alone.
#include "graphs.cuh"

#include <unistd.h>

__device__ int table[4];

static const int numbers[] = {1, 2, 3, 4};

static void launch(cudaGraphExec_t executable) {
  must(cudaGraphLaunch(executable, nullptr));
  must(cudaDeviceSynchronize());
}

static void changeCopies() {
  Buffer<int> from({numbers, numbers + 4}), to(1);
  auto boxOf = [&](int index) {
    return cudaMemcpy3DParms{nullptr,           {},        {from.ptr + index, 4, 4, 1}, nullptr, {},
                             {to.ptr, 4, 4, 1}, {4, 1, 1}, cudaMemcpyDeviceToDevice};
  };
  constexpr auto kind = cudaMemcpyDeviceToDevice;
  cudaGraph_t graph = newGraph();
  cudaGraphNode_t node = nullptr;
  cudaMemcpy3DParms box = boxOf(0);
  EXPECT_OK(cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &box));
  cudaGraphExec_t executable = instantiate(graph);
  auto expectCopied = [&](int byGraph, int byExecutable) {
    run(graph);
    EXPECT_SAME(to.read()[0], byGraph);
    launch(executable);
    EXPECT_SAME(to.read()[0], byExecutable);
  };
  EXPECT_OK(cudaGraphMemcpyNodeSetParams(node, &(box = boxOf(1))));
  EXPECT_OK(cudaGraphExecMemcpyNodeSetParams(executable, node, &(box = boxOf(2))));
  expectCopied(2, 3);
  EXPECT_OK(cudaGraphMemcpyNodeSetParams1D(node, to.ptr, from.ptr + 3, 4, kind));
  EXPECT_OK(cudaGraphExecMemcpyNodeSetParams1D(executable, node, to.ptr, from.ptr, 4, kind));
  expectCopied(4, 1);
  EXPECT_OK(cudaGraphMemcpyNodeSetParamsToSymbol(node, table, from.ptr + 1, 4, 0, kind));
  EXPECT_OK(
      cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, node, table, from.ptr + 2, 4, 4, kind));
  expectCopied(1, 1);
  EXPECT_OK(cudaGraphMemcpyNodeSetParamsFromSymbol(node, to.ptr, table, 4, 4, kind));
  EXPECT_OK(
      cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, node, to.ptr, table, 4, 0, kind));
  expectCopied(3, 2);
  EXPECT_STATUS(cudaGraphMemcpyNodeSetParamsToSymbol(node, table, from.ptr, 4, 16, kind),
                cudaErrorInvalidValue);
}

static void changeFills() {
  Buffer<int> word(1);
  cudaGraph_t graph = newGraph();
  cudaGraphNode_t node = nullptr;
  cudaMemsetParams rows = {word.ptr, 0, 5, 4, 1, 1}, read = {};
  EXPECT_OK(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &rows));
  cudaGraphExec_t executable = nullptr;
  unsigned long long flags = 1;
  EXPECT_OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  EXPECT_OK(cudaGraphExecGetFlags(executable, &flags));
  EXPECT_SAME(flags, 0);
  rows.value = 6;
  EXPECT_OK(cudaGraphExecMemsetNodeSetParams(executable, node, &rows));
  launch(executable);
  EXPECT_SAME(word.read()[0], 6);

  cudaGraphNodeParams any = {cudaGraphNodeTypeMemset};
  any.memset = {word.ptr, 0, 7, 4, 1, 1};
  EXPECT_OK(cudaGraphNodeSetParams(node, &any));
  any.memset.value = 8;
  EXPECT_OK(cudaGraphExecNodeSetParams(executable, node, &any));
  launch(executable);
  EXPECT_SAME(word.read()[0], 8);
  EXPECT_OK(cudaGraphMemsetNodeGetParams(node, &read));
  EXPECT_SAME(read.value, 7);
}

static void changeHostCallsAndEvents() {
  int counts[3] = {};
  cudaHostNodeParams call = {[](void *count) { ++*static_cast<int *>(count); }, &counts[0]};
  cudaEvent_t first = newEvent(), second = newEvent(), third = newEvent(), read = nullptr;
  cudaGraph_t graph = newGraph();
  cudaGraphNode_t host = nullptr, record = nullptr, wait = nullptr;
  EXPECT_OK(cudaGraphAddEventWaitNode(&wait, graph, nullptr, 0, first));
  EXPECT_OK(cudaGraphAddHostNode(&host, graph, &wait, 1, &call));
  EXPECT_OK(cudaGraphAddEventRecordNode(&record, graph, &host, 1, first));
  call.userData = &counts[1];
  EXPECT_OK(cudaGraphHostNodeSetParams(host, &call));
  EXPECT_OK(cudaGraphEventRecordNodeSetEvent(record, second));
  EXPECT_OK(cudaGraphEventWaitNodeSetEvent(wait, third));
  EXPECT_OK(cudaGraphEventRecordNodeGetEvent(record, &read));
  EXPECT_SAME(read, second);
  EXPECT_OK(cudaGraphEventWaitNodeGetEvent(wait, &read));
  EXPECT_SAME(read, third);
  EXPECT_STATUS(cudaGraphEventWaitNodeGetEvent(host, &read), cudaErrorInvalidValue);

  cudaGraphExec_t executable = nullptr;
  cudaGraphInstantiateParams outcome = {};
  outcome.result_out = cudaGraphInstantiateError;
  EXPECT_OK(cudaGraphInstantiateWithParams(&executable, graph, &outcome));
  EXPECT_SAME(outcome.result_out, cudaGraphInstantiateSuccess);
  call.userData = &counts[2];
  EXPECT_OK(cudaGraphExecHostNodeSetParams(executable, host, &call));
  EXPECT_OK(cudaGraphExecEventRecordNodeSetEvent(executable, record, third));
  EXPECT_OK(cudaGraphExecEventWaitNodeSetEvent(executable, wait, first));
  EXPECT_OK(cudaEventRecord(first));
  launch(executable);
  EXPECT_SAME(counts[0] + 10 * counts[1] + 100 * counts[2], 100);
  float milliseconds = -1;
  EXPECT_OK(cudaEventElapsedTime(&milliseconds, first, third));
  EXPECT_STATUS(cudaEventElapsedTime(&milliseconds, first, second), cudaErrorInvalidResourceHandle);
  EXPECT_OK(cudaGraphHostNodeGetParams(host, &call));
  EXPECT_SAME(call.userData, &counts[1]);
}

static void changeKernels() {
  Trail trail;
  cudaGraph_t graph = newGraph();
  cudaGraphNode_t first = nullptr, second = nullptr;
  EXPECT_OK(cudaGraphAddKernelNode(&first, graph, nullptr, 0, trail.step(1)));
  EXPECT_OK(cudaGraphAddKernelNode(&second, graph, &first, 1, trail.step(2)));
  cudaLaunchAttributeValue value = {};
  value.accessPolicyWindow = {trail.buffer.ptr, 8, 0.5F, cudaAccessPropertyNormal,
                              cudaAccessPropertyNormal};
  EXPECT_OK(cudaGraphKernelNodeSetAttribute(first, cudaLaunchAttributeAccessPolicyWindow, &value));
  EXPECT_OK(cudaGraphKernelNodeCopyAttributes(second, first));
  value = {};
  EXPECT_OK(cudaGraphKernelNodeGetAttribute(second, cudaLaunchAttributeAccessPolicyWindow, &value));
  EXPECT_SAME(value.accessPolicyWindow.num_bytes, 8);

  char path[] = "/tmp/graph-XXXXXX", text[8] = "";
  int file = mkstemp(path);
  EXPECT_OK(cudaGraphDebugDotPrint(graph, path, 0));
  EXPECT_SAME(read(file, text, 7) == 7 && std::strcmp(text, "digraph") == 0, true);
  unlink(path);

  static int destroyed = 0;
  cudaUserObject_t object = nullptr;
  EXPECT_OK(cudaUserObjectCreate(
      &object, &destroyed, [](void *) { ++destroyed; }, 1, cudaUserObjectNoDestructorSync));
  EXPECT_OK(cudaUserObjectRetain(object, 2));
  EXPECT_OK(cudaUserObjectRelease(object, 2));
  EXPECT_SAME(destroyed, 0);
}

static void keepACooperativeGridSmall() {
  Trail trail;
  cudaGraph_t graph = newGraph();
  cudaGraphNode_t node = nullptr;
  cudaKernelNodeParams *launch = trail.step(1);
  cudaLaunchAttributeValue value = {};
  value.cooperative = 1;
  EXPECT_OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, launch));
  EXPECT_OK(cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeCooperative, &value));
  cudaGraphExec_t executable = instantiate(graph);
  launch->gridDim = 1 << 20;
  EXPECT_STATUS(cudaGraphExecKernelNodeSetParams(executable, node, launch),
                cudaErrorCooperativeLaunchTooLarge);
}

static void reuseWhatACaptureFrees() {
  cudaStream_t stream = newStream();
  Buffer<char> bytes(3);
  void *blocks[3] = {};
  run(capture(stream, [&] {
    for (int round = 0; round < 3; ++round) {
      must(cudaMallocAsync(&blocks[round], 1 << 21, stream));
      must(cudaMemsetAsync(blocks[round], round + 1, 1, stream));
      must(cudaMemcpyAsync(bytes.ptr + round, blocks[round], 1, cudaMemcpyDeviceToDevice, stream));
      if (round != 1)
        must(cudaFreeAsync(blocks[round], stream));
    }
    must(cudaFreeAsync(blocks[1], stream));
  }));
  EXPECT_SAME(blocks[0] == blocks[1] && blocks[1] != blocks[2], true);
  EXPECT_SAME((bytes.read() == std::vector<char>{1, 2, 3}), true);
}

int main() {
  keepACooperativeGridSmall();
  reuseWhatACaptureFrees();
  changeCopies();
  changeFills();
  changeHostCallsAndEvents();
  changeKernels();
  return finish();
}
