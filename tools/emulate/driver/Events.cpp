#include "tools/emulate/driver/Events.h"

#include <condition_variable>
#include <linux/kfd_ioctl.h>
#include <list>
#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace xvcc::emulate {
namespace {

struct Event {
  bool resetsItself = true;
  bool isSet = false;
};

// Setting an event reaches every thread that waits for it at that moment.
struct Waiter {
  std::vector<uint32_t> missing;
  std::condition_variable woken;
};

struct Events {
  std::mutex mutex;
  std::map<uint32_t, Event> byId;
  std::list<Waiter> waiters;
};

// Never destroyed: the runtime's threads outlive static objects.
Events &events() {
  static auto *instance = new Events;
  return *instance;
}

} // namespace

uint32_t createEvent(bool resetsItself) {
  std::lock_guard lock(events().mutex);
  uint32_t id = 1;
  for (auto used = events().byId.begin(); used != events().byId.end() && used->first == id; ++used)
    ++id;
  events().byId[id] = {resetsItself};
  return id;
}

void destroyEvent(uint32_t id) {
  setEvent(id);
  std::lock_guard lock(events().mutex);
  events().byId.erase(id);
}

void setEvent(uint32_t id) {
  std::lock_guard lock(events().mutex);
  bool isTaken = false;
  for (Waiter &waiter : events().waiters)
    if (std::erase(waiter.missing, id)) {
      waiter.woken.notify_one();
      isTaken = true;
    }
  if (auto event = events().byId.find(id); event != events().byId.end())
    event->second.isSet = !event->second.resetsItself || !isTaken;
}

void resetEvent(uint32_t id) {
  std::lock_guard lock(events().mutex);
  if (auto event = events().byId.find(id); event != events().byId.end())
    event->second.isSet = false;
}

void waitForEvents(kfd_ioctl_wait_events_args &request) {
  std::unique_lock lock(events().mutex);
  auto waiter = events().waiters.emplace(events().waiters.end());
  for (const kfd_event_data &wanted :
       std::span(reinterpret_cast<kfd_event_data *>(request.events_ptr), request.num_events)) {
    auto event = events().byId.find(wanted.event_id);
    if (event == events().byId.end())
      continue;
    if (!event->second.isSet)
      waiter->missing.push_back(wanted.event_id);
    else if (event->second.resetsItself)
      event->second.isSet = false;
  }
  // The longest timeout, 49 days, means "for ever".
  bool isComplete = waiter->woken.wait_for(lock, std::chrono::milliseconds(request.timeout), [&] {
    return request.wait_for_all ? waiter->missing.empty()
                                : waiter->missing.size() < request.num_events;
  });
  events().waiters.erase(waiter);
  request.wait_result = isComplete ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
}

} // namespace xvcc::emulate
