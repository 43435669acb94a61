#include "ports/cpu/runtime/Scheduler.h"

#include "ports/cpu/runtime/CpuModule.h"

#include <algorithm>
#include <chrono>
#include <cstring>

namespace xvcc::cpu {

using runtime::Status;
using runtime::StreamKind;
using Point = WorkQueue::Point;
using Clock = std::chrono::steady_clock;

namespace {

/// Up to this much is moved by the calling thread if the stream is idle, which beats a wake-up.
constexpr size_t smallTransferBytes = 64 << 10;

struct alignas(parameterAlignment) ParameterChunk {
  std::array<std::byte, parameterAlignment> bytes;
};

std::vector<ParameterChunk> packParameters(const KernelInfo &kernel, void **arguments) {
  std::span parameters(kernel.parameters, kernel.parameterCount);
  size_t size = parameters.empty() ? 0 : parameters.back().offset + parameters.back().size;
  std::vector<ParameterChunk> packed(size / parameterAlignment + 1);
  for (const ParameterInfo &parameter : parameters)
    std::memcpy(reinterpret_cast<std::byte *>(packed.data()) + parameter.offset, *arguments++,
                parameter.size);
  return packed;
}

} // namespace

class Scheduler::CpuEvent : public runtime::Event {
public:
  struct Record {
    Point point;
    std::shared_ptr<Clock::time_point> time;
  };

  explicit CpuEvent(Scheduler &scheduler) : scheduler(scheduler) {}

  Record latest() {
    std::scoped_lock lock(mutex);
    return record;
  }

  void set(Record newer) {
    std::scoped_lock lock(mutex);
    record = std::move(newer);
  }

  bool isDone() override {
    bool done = latest().point.isReached();
    scheduler.reportProgress();
    return done;
  }

  void synchronize() override {
    latest().point.wait();
    scheduler.reportProgress();
  }

  float millisecondsSince(Event &start) override {
    return std::chrono::duration<float, std::milli>(time() - static_cast<CpuEvent &>(start).time())
        .count();
  }

private:
  Clock::time_point time() {
    Record current = latest();
    current.point.wait();
    return *current.time;
  }

  Scheduler &scheduler;
  std::mutex mutex;
  Record record;
};

class Scheduler::CpuStream : public runtime::Stream {
public:
  CpuStream(Scheduler &scheduler, StreamKind kind) : scheduler(scheduler), kind(kind) {}
  ~CpuStream() override { queue->close(); }

  void launch(runtime::Kernel &kernel, const runtime::Launch &launch) override {
    const KernelInfo &info = static_cast<CpuKernel &>(kernel).info;
    Grid grid = {&info, launch.grid, launch.block, static_cast<uint32_t>(launch.dynamicSharedBytes),
                 nullptr};
    submitWork(
        [&owner = scheduler, grid, parameters = packParameters(info, launch.arguments)]() mutable {
          grid.parameters = parameters.front().bytes.data();
          if (Status result = owner.executor.run(grid); result != Status::Success)
            owner.status = result;
        },
        Haste::None);
  }

  void copy(const runtime::Copy &copy) override {
    submitWork(
        [copy] {
          for (size_t row = 0; row < copy.height; ++row)
            std::memmove(static_cast<std::byte *>(copy.to) + row * copy.toPitch,
                         static_cast<const std::byte *>(copy.from) + row * copy.fromPitch,
                         copy.width);
        },
        copy.pageable ? Haste::Wait : hasteFor(copy.width * copy.height));
  }

  void fill(const runtime::Fill &fill) override {
    submitWork(
        [fill] {
          for (size_t row = 0; row < fill.height; ++row)
            std::memset(static_cast<std::byte *>(fill.to) + row * fill.pitch, fill.byte,
                        fill.width);
        },
        hasteFor(fill.width * fill.height));
  }

  void call(std::function<void(Status)> callback) override {
    submit(
        [&owner = scheduler, callback = std::move(callback)] {
          owner.executor.flushOutput();
          callback(owner.status);
        },
        Haste::None);
  }

  void record(runtime::Event &event) override {
    auto time = std::make_shared<Clock::time_point>();
    Point point = submit([time] { *time = Clock::now(); }, Haste::NowIfIdle);
    static_cast<CpuEvent &>(event).set({point, time});
  }

  void wait(runtime::Event &event) override {
    if (Point point = static_cast<CpuEvent &>(event).latest().point; !point.isReached())
      submit([point] { point.wait(); }, Haste::None);
  }

  bool isDone() override {
    bool done = queue->end().isReached() && awaitedWith().empty();
    scheduler.reportProgress();
    return done;
  }

  void synchronize() override {
    std::vector<Point> others = awaitedWith();
    queue->end().wait();
    std::ranges::for_each(others, &Point::wait);
    scheduler.reportProgress();
  }

  const std::shared_ptr<WorkQueue> queue = WorkQueue::create();

private:
  enum class Haste { None, NowIfIdle, Wait };

  static Haste hasteFor(size_t bytes) {
    return bytes <= smallTransferBytes ? Haste::NowIfIdle : Haste::None;
  }

  /// Waiting for stream 0 is waiting for the blocking streams too.
  std::vector<Point> awaitedWith() {
    return kind == StreamKind::Legacy ? scheduler.predecessors(kind) : std::vector<Point>();
  }

  Point submit(std::function<void()> task, Haste haste) {
    std::vector<Point> earlier = scheduler.predecessors(kind);
    bool waits = haste == Haste::Wait ||
                 (haste == Haste::NowIfIdle && earlier.empty() && queue->end().isReached());
    Point point = queue->push(
        [earlier = std::move(earlier), task = std::move(task)] {
          std::ranges::for_each(earlier, &Point::wait);
          task();
        },
        waits);
    if (waits)
      point.wait();
    return point;
  }

  /// Work is dropped once a kernel has failed.
  void submitWork(std::function<void()> work, Haste haste) {
    submit(
        [&status = scheduler.status, work = std::move(work)] {
          if (status == Status::Success)
            work();
        },
        haste);
  }

  Scheduler &scheduler;
  StreamKind kind;
};

std::unique_ptr<runtime::Stream> Scheduler::createStream(StreamKind kind) {
  auto stream = std::make_unique<CpuStream>(*this, kind);
  std::scoped_lock lock(mutex);
  std::erase_if(streams, [](const Entry &entry) { return entry.queue.expired(); });
  streams.push_back({stream->queue, kind});
  return stream;
}

std::unique_ptr<runtime::Event> Scheduler::createEvent() {
  return std::make_unique<CpuEvent>(*this);
}

std::vector<Point> Scheduler::unfinishedWork(const std::function<bool(StreamKind)> &counts) {
  std::vector<Point> points;
  std::scoped_lock lock(mutex);
  for (const Entry &entry : streams)
    if (auto queue = counts(entry.kind) ? entry.queue.lock() : nullptr)
      if (Point end = queue->end(); !end.isReached())
        points.push_back(std::move(end));
  return points;
}

std::vector<Point> Scheduler::predecessors(StreamKind kind) {
  return unfinishedWork([kind](StreamKind other) {
    return other != kind && other != StreamKind::NonBlocking && kind != StreamKind::NonBlocking;
  });
}

void Scheduler::synchronize() {
  std::ranges::for_each(unfinishedWork([](StreamKind) { return true; }), &Point::wait);
  reportProgress();
}

void Scheduler::reportProgress() {
  executor.flushOutput();
  if (Status result = status; result != Status::Success)
    throw runtime::Failure{result};
}

} // namespace xvcc::cpu
