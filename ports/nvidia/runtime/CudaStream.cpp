#include "ports/nvidia/runtime/CudaStream.h"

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
    check(in(context).EventElapsedTime(&elapsed, start.nativeHandle(), event));
    return elapsed;
  }

  void *nativeHandle() const override { return event; }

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

  void *nativeHandle() const override { return stream; }

  void submit(Command command) override {
    std::visit([this](auto &work) { this->run(work); }, command);
  }

  bool isDone() override { return cuda::isDone(in(context).StreamQuery(stream)); }
  void synchronize() override { check(in(context).StreamSynchronize(stream)); }

private:
  void run(Launch &launch) {
    auto &[kernel, grid, block, sharedBytes, arguments] = launch;
    check(in(context).LaunchKernel(
        kernel->nativeHandle(), grid[0], grid[1], grid[2], block[0], block[1], block[2],
        sharedBytes, stream, arguments.addresses(kernel->description.parameters).data(), nullptr));
  }

  // The driver has finished with pageable memory when it returns.
  void run(const Copy &copy) {
    if (copy.height == 1)
      return check(in(context).MemcpyAsync(copy.to, copy.from, copy.width, stream));
    RowCopy rows = {{.address = copy.from, .pitch = copy.fromPitch},
                    {.address = copy.to, .pitch = copy.toPitch},
                    copy.width,
                    copy.height};
    check(in(context).Memcpy2DAsync(&rows, stream));
  }

  void run(const Fill &fill) {
    check(fill.height == 1 ? in(context).MemsetD8Async(fill.to, fill.byte, fill.width, stream)
                           : in(context).MemsetD2D8Async(fill.to, fill.pitch, fill.byte, fill.width,
                                                         fill.height, stream));
  }

  static void run(const Prefetch &) {}

  void run(const CallLibrary &call) {
    in(context);
    call.function(stream);
  }

  void run(CallHost &call) {
    using Task = std::function<void(Status)>;
    auto task = std::make_unique<Task>(std::move(call.function));
    auto finish = [](Handle, Result result, void *pending) {
      (*std::unique_ptr<Task>(static_cast<Task *>(pending)))(static_cast<Status>(result));
    };
    check(in(context).StreamAddCallback(stream, finish, task.get(), 0));
    std::ignore = task.release();
  }

  void run(const RecordEvent &record) {
    check(in(context).EventRecord(record.event->nativeHandle(), stream));
  }
  void run(const WaitForEvent &wait) {
    check(in(context).StreamWaitEvent(stream, wait.event->nativeHandle(), 0));
  }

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
