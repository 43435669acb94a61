// Feeds libFuzzer's bytes, as the text of an option file, to all that reads a command line.
#include "compat/driver/options/DeviceSettings.h"
#include "compat/driver/options/Warnings.h"
#include "compat/driver/targets/Architecture.h"

using namespace llvm;
using namespace xvcc::driver;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text(reinterpret_cast<const char *>(data), size);
  // No argument holds a zero, and an absolute path could name a device that never ends.
  if (text.contains('\0') || text.contains('/'))
    return -1;
  Words words = splitOptionText(text);
  Expected<CommandLine> line = CommandLine::parse(words);
  if (!line) {
    consumeError(line.takeError());
    return 0;
  }
  DeviceSettings settings(*line);
  settings.policy.macros();
  consumeError(warningFlags(*line).takeError());
  consumeError(requestedCode(*line, [] { return std::vector<Architecture>(); }).takeError());
  return 0;
}
