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

  void submit(runtime::Command command) override {
    std::visit([this](auto &work) { this->run(work); }, command);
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

  void run(runtime::Launch &command) {
    scheduleWork(
        [&owner = scheduler, launch = std::move(command)]() mutable {
          Grid grid = {&static_cast<CpuKernel &>(*launch.kernel).info, launch.grid, launch.block,
                       static_cast<uint32_t>(launch.dynamicSharedBytes), launch.arguments.data()};
          if (Status result = owner.executor.run(grid); result != Status::Success)
            owner.status = result;
        },
        Haste::None);
  }

  void run(const runtime::Copy &copy) {
    scheduleWork(
        [copy] {
          for (size_t row = 0; row < copy.height; ++row)
            std::memmove(static_cast<std::byte *>(copy.to) + row * copy.toPitch,
                         static_cast<const std::byte *>(copy.from) + row * copy.fromPitch,
                         copy.width);
        },
        copy.pageable ? Haste::Wait : hasteFor(copy.width * copy.height));
  }

  void run(const runtime::Fill &fill) {
    scheduleWork(
        [fill] {
          for (size_t row = 0; row < fill.height; ++row)
            std::memset(static_cast<std::byte *>(fill.to) + row * fill.pitch, fill.byte,
                        fill.width);
        },
        hasteFor(fill.width * fill.height));
  }

  static void run(const runtime::Prefetch &) {}

  void run(runtime::CallLibrary &call) {
    schedule(
        [&owner = scheduler, work = std::move(call.function)] {
          if (owner.status != Status::Success)
            return;
          try {
            work(nullptr);
          } catch (const runtime::Failure &failure) {
            owner.status = failure.status;
          }
        },
        Haste::None);
  }

  void run(runtime::CallHost &call) {
    schedule(
        [&owner = scheduler, callback = std::move(call.function)] {
          owner.executor.flushOutput();
          callback(owner.status);
        },
        Haste::None);
  }

  void run(const runtime::RecordEvent &record) {
    auto time = std::make_shared<Clock::time_point>();
    Point point = schedule([time] { *time = Clock::now(); }, Haste::NowIfIdle);
    static_cast<CpuEvent &>(*record.event).set({point, time});
  }

  void run(const runtime::WaitForEvent &wait) {
    if (Point point = static_cast<CpuEvent &>(*wait.event).latest().point; !point.isReached())
      schedule([point] { point.wait(); }, Haste::None);
  }

  static Haste hasteFor(size_t bytes) {
    return bytes <= smallTransferBytes ? Haste::NowIfIdle : Haste::None;
  }

  /// Waiting for stream 0 is waiting for the blocking streams too.
  std::vector<Point> awaitedWith() {
    return kind == StreamKind::Legacy ? scheduler.predecessors(kind) : std::vector<Point>();
  }

  Point schedule(std::function<void()> task, Haste haste) {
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
  void scheduleWork(std::function<void()> work, Haste haste) {
    schedule(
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
