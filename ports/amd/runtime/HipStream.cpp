#include "ports/amd/runtime/HipStream.h"

namespace xvcc::runtime::hip {
namespace {

class HipEvent : public Event {
public:
  HipEvent(int ordinal, KernelServices &services, bool timed)
      : ordinal(ordinal), services(services) {
    check(on(ordinal).EventCreateWithFlags(&event, timed ? 0 : untimedEvent));
  }
  ~HipEvent() override { on(ordinal).EventDestroy(event); }

  bool isDone() override {
    bool done = hip::isDone(on(ordinal).EventQuery(event));
    services.throwIfFailed();
    return done;
  }

  void synchronize() override {
    check(on(ordinal).EventSynchronize(event));
    services.report();
  }

  float millisecondsSince(Event &start) override {
    float elapsed = 0;
    check(on(ordinal).EventElapsedTime(&elapsed, start.nativeHandle(), event));
    return elapsed;
  }

  void *nativeHandle() const override { return event; }

private:
  int ordinal;
  KernelServices &services;
  Handle event = nullptr;
};

/// HIP would wait for the stream's work, which may be waiting for the host. So a busy stream is
/// kept until a later call.
void destroyWhenIdle(int ordinal, Handle stream) {
  static std::mutex mutex;
  // Never destroyed, since a static object of the program's may still destroy its stream.
  static auto &kept = *new std::vector<std::pair<int, Handle>>;
  std::scoped_lock lock(mutex);
  kept.emplace_back(ordinal, stream);
  std::erase_if(kept, [](std::pair<int, Handle> entry) {
    const Library &hip = on(entry.first);
    if (statusOf(hip.StreamQuery(entry.second)) == Status::NotReady)
      return false;
    hip.StreamDestroy(entry.second);
    return true;
  });
}

class HipStream : public Stream {
public:
  HipStream(int ordinal, KernelServices &services, StreamKind kind)
      : ordinal(ordinal), services(services) {
    if (kind != StreamKind::Legacy)
      check(on(ordinal).StreamCreateWithFlags(
          &stream, kind == StreamKind::NonBlocking ? nonBlockingStream : 0));
  }
  ~HipStream() override {
    if (stream)
      destroyWhenIdle(ordinal, stream);
  }

  void *nativeHandle() const override { return stream; }

  void submit(Command command) override {
    std::visit([this](auto &work) { run(work); }, command);
  }

  bool isDone() override {
    bool done = hip::isDone(on(ordinal).StreamQuery(stream));
    if (done)
      services.report();
    return done;
  }

  void synchronize() override {
    check(on(ordinal).StreamSynchronize(stream));
    services.report();
  }

private:
  void run(Launch &launch) {
    auto &[kernel, grid, block, sharedBytes, arguments] = launch;
    if (uint64_t{grid[0]} * block[0] > UINT32_MAX)
      throw Failure{Status::InvalidValue, "an AMD GPU runs fewer than 2^32 threads along x"};
    check(on(ordinal).ModuleLaunchKernel(
        kernel->nativeHandle(), grid[0], grid[1], grid[2], block[0], block[1], block[2],
        sharedBytes, stream, arguments.addresses(kernel->description.parameters).data(), nullptr));
  }

  /// HIP's copies and fills run even after a failure. Where that could show, a kernel does the
  /// work, or else the host first waits to see. The failure is for the next wait to report.
  bool isLeftToHip(const Exposure &exposure, const amd::Transfer &transfer) {
    if (!exposure.outlastsFailure || !services.mayFail())
      return true;
    if (transfer.to)
      return !services.transferUnlessStopped(transfer, stream);
    // A wait for the stream itself would leave out earlier work in stream 0.
    HipEvent earlierWork(ordinal, services, false);
    check(on(ordinal).EventRecord(earlierWork.nativeHandle(), stream));
    check(on(ordinal).EventSynchronize(earlierWork.nativeHandle()));
    return services.status() == Status::Success;
  }

  void run(const Copy &copy) {
    if (!isLeftToHip(copy.exposure, {copy.exposure.to, copy.toPitch, copy.exposure.from,
                                     copy.fromPitch, copy.width, copy.height, 0}))
      return;
    const Library &hip = on(ordinal);
    check(copy.height == 1
              ? hip.MemcpyAsync(copy.to, copy.from, copy.width, copyAnyDirection, stream)
              : hip.Memcpy2DAsync(copy.to, copy.toPitch, copy.from, copy.fromPitch, copy.width,
                                  copy.height, copyAnyDirection, stream));
    if (copy.pageable)
      check(hip.StreamSynchronize(stream));
  }

  void run(const Fill &fill) {
    if (!isLeftToHip(fill.exposure, {fill.exposure.to, fill.pitch, nullptr, 0, fill.width,
                                     fill.height, fill.byte}))
      return;
    const Library &hip = on(ordinal);
    // Of the host's memory, ROCm 6.3 fills only the first row.
    if (fill.height > 1 && !fill.exposure.outlastsFailure)
      return check(
          hip.Memset2DAsync(fill.to, fill.pitch, fill.byte, fill.width, fill.height, stream));
    for (size_t row = 0; row < fill.height; ++row)
      check(hip.MemsetAsync(static_cast<std::byte *>(fill.to) + row * fill.pitch, fill.byte,
                            fill.width, stream));
  }

  // It is only a hint, which HIP refuses where pages can't migrate.
  void run(const Prefetch &prefetch) {
    on(ordinal).MemPrefetchAsync(prefetch.memory.data(), prefetch.memory.size(),
                                 prefetch.destination.value_or(hostOrdinal), stream);
  }

  void run(const CallLibrary &call) {
    on(ordinal);
    call.function(stream);
  }

  void run(CallHost &call) {
    using Task = std::function<void(Result)>;
    auto task = std::make_unique<Task>(
        [&services = services, callback = std::move(call.function)](Result result) {
          callback(result != 0 ? statusOf(result) : services.status());
        });
    auto finish = [](Handle, Result result, void *pending) {
      (*std::unique_ptr<Task>(static_cast<Task *>(pending)))(result);
    };
    check(on(ordinal).StreamAddCallback(stream, finish, task.get(), 0));
    std::ignore = task.release();
  }

  void run(const RecordEvent &record) {
    check(on(ordinal).EventRecord(record.event->nativeHandle(), stream));
  }
  void run(const WaitForEvent &wait) {
    check(on(ordinal).StreamWaitEvent(stream, wait.event->nativeHandle(), 0));
  }

  int ordinal;
  KernelServices &services;
  Handle stream = nullptr;
};

} // namespace

std::unique_ptr<Stream> createStream(int ordinal, KernelServices &services, StreamKind kind) {
  return std::make_unique<HipStream>(ordinal, services, kind);
}

std::unique_ptr<Event> createEvent(int ordinal, KernelServices &services, bool timed) {
  return std::make_unique<HipEvent>(ordinal, services, timed);
}

} // namespace xvcc::runtime::hip
