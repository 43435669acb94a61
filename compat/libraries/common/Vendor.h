// A library that does the work on one family of devices. It is loaded when it is first used.
#pragma once

#include <mutex>
#include <string>
#include <vector>

namespace xvcc::libraries {

class Vendor {
public:
  /// `files` are the names of its versions. `package` tells the user what to install.
  Vendor(std::vector<const char *> files, const char *package)
      : files(std::move(files)), package(package) {}

  /// Null if it has none of that name.
  void *find(const std::string &name);
  void *function(const std::string &name);

  template <class Result = int, class... Arguments>
  Result call(const std::string &name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(function(name))(arguments...);
  }

private:
  std::vector<const char *> files;
  const char *package;
  std::mutex mutex;
  void *library = nullptr;
};

} // namespace xvcc::libraries
