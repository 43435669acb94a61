#include "ports/nvidia/runtime/CudaStream.h"

#include "ports/nvidia/runtime/CudaModule.h"

namespace xvcc::runtime::cuda {
namespace {

class CudaEvent : public Event {
public:
  CudaEvent(Handle context, bool timed) : context(context) {
    check(in(context).EventCreate(&event, timed ? 0 : untimedEvent));
  }
  ~CudaEvent() override { in(context).EventDestroy(event); }

  bool isDone() override { return cuda::isDone(in(context).EventQuery(event)); }
  void synchronize() override { check(in(context).EventSynchronize(event)); }

  float millisecondsSince(Event &start) override {
    float elapsed = 0;
    check(in(context).EventElapsedTime(&elapsed, handleOf(start), event));
    return elapsed;
  }

  static Handle handleOf(Event &event) { return static_cast<CudaEvent &>(event).event; }

private:
  Handle context;
  Handle event = nullptr;
};

class CudaStream : public Stream {
public:
  CudaStream(Handle context, StreamKind kind) : context(context) {
    if (kind != StreamKind::Legacy)
      check(in(context).StreamCreate(&stream,
                                     kind == StreamKind::NonBlocking ? nonBlockingStream : 0));
  }
  ~CudaStream() override {
    if (stream)
      in(context).StreamDestroy(stream);
  }

  void launch(Kernel &kernel, const Launch &launch) override {
    auto [grid, block, sharedBytes, arguments] = launch;
    check(in(context).LaunchKernel(handleOf(kernel), grid[0], grid[1], grid[2], block[0], block[1],
                                   block[2], sharedBytes, stream, arguments, nullptr));
  }

  // The driver has finished with pageable memory when it returns.
  void copy(const Copy &copy) override {
    if (copy.height == 1)
      return check(in(context).MemcpyAsync(copy.to, copy.from, copy.width, stream));
    RowCopy rows = {{.address = copy.from, .pitch = copy.fromPitch},
                    {.address = copy.to, .pitch = copy.toPitch},
                    copy.width,
                    copy.height};
    check(in(context).Memcpy2DAsync(&rows, stream));
  }

  void fill(const Fill &fill) override {
    check(fill.height == 1 ? in(context).MemsetD8Async(fill.to, fill.byte, fill.width, stream)
                           : in(context).MemsetD2D8Async(fill.to, fill.pitch, fill.byte, fill.width,
                                                         fill.height, stream));
  }

  void call(std::function<void(Status)> callback) override {
    using Task = std::function<void(Status)>;
    auto task = std::make_unique<Task>(std::move(callback));
    auto run = [](Handle, Result result, void *pending) {
      (*std::unique_ptr<Task>(static_cast<Task *>(pending)))(static_cast<Status>(result));
    };
    check(in(context).StreamAddCallback(stream, run, task.get(), 0));
    std::ignore = task.release();
  }

  void record(Event &event) override {
    check(in(context).EventRecord(CudaEvent::handleOf(event), stream));
  }
  void wait(Event &event) override {
    check(in(context).StreamWaitEvent(stream, CudaEvent::handleOf(event), 0));
  }
  bool isDone() override { return cuda::isDone(in(context).StreamQuery(stream)); }
  void synchronize() override { check(in(context).StreamSynchronize(stream)); }

private:
  Handle context;
  Handle stream = nullptr;
};

} // namespace

std::unique_ptr<Stream> createStream(Handle context, StreamKind kind) {
  return std::make_unique<CudaStream>(context, kind);
}

std::unique_ptr<Event> createEvent(Handle context, bool timed) {
  return std::make_unique<CudaEvent>(context, timed);
}

} // namespace xvcc::runtime::cuda
