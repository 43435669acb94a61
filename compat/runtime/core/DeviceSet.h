// Devices, by their ordinals. Any thread may change the set.
#pragma once

#include <mutex>
#include <set>

namespace xvcc::runtime {

class DeviceSet {
public:
  // These two return whether the set changed.
  bool add(int device) {
    std::scoped_lock lock(mutex);
    return devices.insert(device).second;
  }
  bool remove(int device) {
    std::scoped_lock lock(mutex);
    return devices.erase(device) > 0;
  }

  bool contains(int device) {
    std::scoped_lock lock(mutex);
    return devices.contains(device);
  }

private:
  std::mutex mutex;
  std::set<int> devices;
};

} // namespace xvcc::runtime
