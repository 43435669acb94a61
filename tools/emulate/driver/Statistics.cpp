#include "tools/emulate/driver/Statistics.h"

#include "tools/emulate/Settings.h"
#include "tools/emulate/machine/Fault.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace xvcc::emulate {
namespace {

std::string escapeForJson(const std::string &text) {
  std::string escaped;
  for (unsigned char letter : text)
    if (letter < ' ' || letter == '"' || letter == '\\')
      escaped += "\\u00" + hex(0x100 + letter).substr(3);
    else
      escaped += letter;
  return escaped;
}

} // namespace

void recordStatistics(const Outcome &outcome, uint64_t nanoseconds) {
  static const char *path = std::getenv(statisticsVariable);
  bool isRuntimeKernel = outcome.kernel.empty() || outcome.kernel.starts_with("__amd_rocclr_");
  if (!path || isRuntimeKernel)
    return;
  std::FILE *file = std::fopen(path, "ae");
  if (file)
    std::fprintf(file,
                 R"({"version": 1, "kernel": "%s", "waves": %)" PRIu64
                 R"(, "instructions": %)" PRIu64 R"(, "waits": %)" PRIu64
                 R"(, "scratch_accesses": %)" PRIu64 R"(, "nanoseconds": %)" PRIu64 "}\n",
                 escapeForJson(outcome.kernel).c_str(), outcome.waves, outcome.instructions,
                 outcome.waits, outcome.scratchAccesses, nanoseconds);
  if (!file || std::fclose(file) != 0)
    stop(std::string("can't write '") + path + "'");
}

} // namespace xvcc::emulate
