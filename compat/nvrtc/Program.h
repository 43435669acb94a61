// What an nvrtcProgram holds.
#pragma once

#include <nvrtc.h>

#include <map>
#include <string>
#include <vector>

namespace xvcc::nvrtc {

using Words = std::vector<std::string>;

/// The API function that was called returns its result.
struct Failure {
  nvrtcResult result;
  /// For the program's log.
  std::string message = {};
};

struct Program {
  std::string name;
  std::string source;
  /// By the names that include them.
  std::map<std::string, std::string> headers;
  /// Each name expression, and its symbol once the program is compiled.
  std::map<std::string, std::string> loweredNames;

  bool wasCompiled = false;
  std::string log;
  std::string bundle;
};

} // namespace xvcc::nvrtc
