#include "tools/emulate/driver/Events.h"

#include <algorithm>
#include <condition_variable>
#include <linux/kfd_ioctl.h>
#include <list>
#include <map>
#include <mutex>
#include <span>

namespace xvcc::emulate {
namespace {

// An event's age counts the times that it was set. A thread waits for the age to differ from the
// one it saw last, so that it can't miss a setting that another thread has taken.
struct Event {
  uint64_t age = 1;
  uint64_t ageWhenTaken = 1; // stands in where a thread names no age
};

// kfd_event_data, in the form that signals use since version 1.14.
struct Wanted {
  uint64_t age;
  uint8_t unused[32];
  uint32_t id;
};
static_assert(sizeof(Wanted) == sizeof(kfd_event_data));

struct Waiter {
  std::span<Wanted> wanted;
  std::condition_variable woken;
};

struct Events {
  std::mutex mutex;
  std::map<uint32_t, Event> byId;
  std::list<Waiter> waiters;

  bool hasHappened(const Wanted &wanted) const {
    auto event = byId.find(wanted.id);
    return event == byId.end() ||
           event->second.age != (wanted.age ? wanted.age : event->second.ageWhenTaken);
  }

  void wake(uint32_t id) {
    for (Waiter &waiter : waiters)
      if (std::ranges::count(waiter.wanted, id, &Wanted::id))
        waiter.woken.notify_one();
  }
};

// Never destroyed: the runtime's threads outlive static objects.
Events &events() {
  static auto *instance = new Events;
  return *instance;
}

} // namespace

uint32_t createEvent() {
  std::lock_guard lock(events().mutex);
  uint32_t id = 1;
  for (auto used = events().byId.begin(); used != events().byId.end() && used->first == id; ++used)
    ++id;
  events().byId[id] = {};
  return id;
}

void destroyEvent(uint32_t id) {
  std::lock_guard lock(events().mutex);
  events().byId.erase(id);
  events().wake(id);
}

void setEvent(uint32_t id) {
  std::lock_guard lock(events().mutex);
  if (auto event = events().byId.find(id); event != events().byId.end())
    ++event->second.age;
  events().wake(id);
}

void waitForEvents(kfd_ioctl_wait_events_args &request) {
  std::span wanted(reinterpret_cast<Wanted *>(request.events_ptr), request.num_events);
  std::unique_lock lock(events().mutex);
  auto waiter = events().waiters.emplace(events().waiters.end());
  waiter->wanted = wanted;
  auto hasHappened = [](const Wanted &one) { return events().hasHappened(one); };
  // The longest timeout, 49 days, means "for ever".
  bool isComplete = waiter->woken.wait_for(lock, std::chrono::milliseconds(request.timeout), [&] {
    return request.wait_for_all ? std::ranges::all_of(wanted, hasHappened)
                                : std::ranges::any_of(wanted, hasHappened);
  });
  events().waiters.erase(waiter);
  for (Wanted &one : wanted)
    if (auto event = events().byId.find(one.id); isComplete && event != events().byId.end())
      (one.age ? one.age : event->second.ageWhenTaken) = event->second.age;
  request.wait_result = isComplete ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
}

} // namespace xvcc::emulate
