#include "tools/emulate/driver/Queue.h"

#include "tools/emulate/driver/Events.h"
#include "tools/emulate/driver/Statistics.h"
#include "tools/emulate/machine/Fault.h"

#include <algorithm>
#include <cfenv>
#include <condition_variable>

namespace xvcc::emulate {
namespace {

using namespace std::chrono_literals;

struct Alarm {
  std::mutex mutex;
  std::condition_variable rung;
};

Alarm &alarm() {
  static auto *instance = new Alarm;
  return *instance;
}

template <typename T> T acquire(const T &shared) {
  T value;
  __atomic_load(&shared, &value, __ATOMIC_ACQUIRE);
  return value;
}

template <typename T> void release(T &shared, T value) {
  __atomic_store(&shared, &value, __ATOMIC_RELEASE);
}

// The runtime may reuse the signal as soon as its value changes, so the event is read first.
void addToSignal(hsa::Signal &signal, int64_t amount) {
  uint32_t event = signal.eventMailbox ? signal.event : 0;
  __atomic_fetch_add(&signal.value, amount, __ATOMIC_RELEASE);
  if (event)
    setEvent(event);
  Queue::wakeAll();
}

bool isMet(const hsa::BarrierValuePacket &barrier) {
  using enum hsa::BarrierValuePacket::Condition;
  if (!barrier.signal)
    return true;
  int64_t value = acquire(barrier.signal->value) & barrier.mask;
  if (barrier.condition == Equal || barrier.condition == NotEqual)
    return (value == barrier.value) == (barrier.condition == Equal);
  return (value < barrier.value) == (barrier.condition == Less);
}

} // namespace

Queue::Queue(Card card, AddressSpace &space, hsa::Queue &state, std::span<hsa::Packet> ring)
    : card(card), space(space), state(state), ring(ring), thread(&Queue::run, this) {}

Queue::~Queue() {
  isClosing = true;
  wakeAll();
  thread.join();
}

void Queue::wakeAll() {
  std::lock_guard lock(alarm().mutex);
  alarm().rung.notify_all();
}

// Returns false if the queue is closed first.
template <typename Condition> bool Queue::await(Condition condition) {
  std::unique_lock lock(alarm().mutex);
  for (auto pause = 20us; !condition(); pause = std::min(2 * pause, 2000us)) {
    if (isClosing)
      return false;
    alarm().rung.wait_for(lock, pause);
  }
  return true;
}

void Queue::run() {
  // A thread inherits its parent's modes, and a host built with -ffast-math flushes denormals.
  std::fesetenv(FE_DFL_ENV);
  for (uint64_t index = acquire(state.readIndex);; ++index) {
    hsa::Packet &packet = ring[index % ring.size()];
    if (!await([&] {
          return acquire(state.writeIndex) > index &&
                 acquire(packet.header.type) != hsa::PacketType::Invalid;
        }))
      return;
    uint64_t startTime = nanoseconds();
    if (!process(packet, index))
      return;
    hsa::Signal *completion = packet.completion;
    release(packet.header.type, hsa::PacketType::Invalid);
    release(state.readIndex, index + 1);
    if (completion) {
      completion->startTime = startTime;
      completion->endTime = nanoseconds();
      addToSignal(*completion, -1);
    }
  }
}

bool Queue::awaitBarrier(const hsa::Packet &packet) {
  const auto &signals = packet.barrier.dependencies;
  auto isDone = [](hsa::Signal *signal) { return signal && acquire(signal->value) == 0; };
  long given = std::size(signals) - std::ranges::count(signals, nullptr);
  long needed = packet.header.type == hsa::PacketType::BarrierAnd ? given : std::min(given, 1l);
  return await([&] { return std::ranges::count_if(signals, isDone) >= needed; });
}

// Returns false if the queue halts.
bool Queue::process(const hsa::Packet &packet, uint64_t index) {
  using enum hsa::PacketType;
  if (packet.header.type == Dispatch) {
    uint64_t startTime = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    Outcome outcome = dispatch({card, space, packet.dispatch, state, index, setEvent});
    recordStatistics(outcome, nanoseconds(CLOCK_THREAD_CPUTIME_ID) - startTime);
    if (outcome.trapped)
      addToSignal(*state.inactive, hsa::trapCode);
    return !outcome.trapped;
  }
  if (packet.header.type == BarrierAnd || packet.header.type == BarrierOr)
    return awaitBarrier(packet);
  if (packet.header.type == Vendor && packet.header.format == hsa::VendorFormat::BarrierValue)
    return await([&] { return isMet(packet.barrierValue); });
  // The runtime sends raw commands only to invalidate caches.
  if (packet.header.type == Vendor && packet.header.format == hsa::VendorFormat::Commands)
    return true;
  stop("the emulator does not implement packets with the header " + hex(packet.barrier.header));
}

} // namespace xvcc::emulate
