#include "ports/cpu/executor/sanitizer/TypeChecks.h"

#include "ports/cpu/executor/sanitizer/Reports.h"

#include <algorithm>

namespace xvcc::cpu::sanitizer {
namespace {

/// A block that has touched this much starts afresh. Its history takes 48 times as much.
constexpr size_t rememberedBytes = 4 << 20;

std::span<const TypeStep> stepsOf(const Check &check) {
  return {check.type->steps, check.type->stepCount};
}

/// As with `float4` or `int4` over floats, which is how CUDA asks for a wide access.
bool isIdiom(const Check &one, const Check &other) {
  return ((one.flags | other.flags) & IsCopy) ||
         mayAlias(stepsOf(one).subspan(one.type->scalarStep),
                  stepsOf(other).subspan(other.type->scalarStep));
}

std::string describe(const Check &check) {
  return (check.event == Event::Read ? "read of " : "write of ") + std::string(check.type->name);
}

} // namespace

void TypeChecks::startBlock(const Block &running, uint32_t threadCount) {
  block = &running;
  stretches.assign(threadCount, 0);
  lines.clear();
  lastLine = nullptr;
  reported.clear();
}

TypeChecks::History &TypeChecks::historyOf(const std::byte *address) {
  uintptr_t number = reinterpret_cast<uintptr_t>(address) / lineBytes;
  if (!lastLine || number != lastNumber) {
    if (lines.size() >= rememberedBytes / lineBytes)
      lines.clear();
    lastLine = &lines[number];
    lastNumber = number;
  }
  return (*lastLine)[reinterpret_cast<uintptr_t>(address) % lineBytes];
}

void TypeChecks::forget(const std::byte *address, size_t size) {
  for (auto next = reinterpret_cast<uintptr_t>(address), end = next + size;
       next < end && !lines.empty();) {
    size_t count = std::min(end - next, lineBytes - next % lineBytes);
    if (auto line = lines.find(next / lineBytes); line != lines.end())
      std::fill_n(line->second.begin() + next % lineBytes, count, History());
    next += count;
  }
}

void TypeChecks::compare(const Access &now, const Access &earlier) {
  if (!earlier.check || earlier.check->type == now.check->type ||
      mayAlias(stepsOf(*now.check), stepsOf(*earlier.check)))
    return;
  bool mayBeSwapped = earlier.thread == now.thread && earlier.stretch == now.stretch;
  // After a barrier, memory may be used again for another type.
  if (!mayBeSwapped && (now.check->event == Event::Write || isIdiom(*now.check, *earlier.check)))
    return;
  if (!reported.emplace(now.place, earlier.place).second ||
      !isFirstReportFor(now.place, earlier.place))
    return;
  report(now.place, describe(*now.check) + " breaks the aliasing rule",
         "  " + nameOf(earlier.place) + ": the earlier " + describe(*earlier.check) + ", by " +
             nameOfThread(earlier.thread) + "\n" +
             (earlier.stretch == now.stretch
                  ? "  -fstrict-aliasing can break this: no barrier lies between them\n"
                  : "  -fstrict-aliasing leaves this alone, as a barrier or a fence lies between "
                    "them\n"));
}

void TypeChecks::verify(const Check &check, const Place *place, const std::byte *address,
                        size_t size) {
  if (!check.type)
    return forget(address, size);
  uint32_t thread = block->thread[3];
  Access now = {&check, place, thread, stretches[thread]};
  History compared;
  for (const std::byte *end = address + size; address != end; ++address) {
    History &history = historyOf(address);
    if (history != compared) {
      compared = history;
      compare(now, history.write);
      if (check.event == Event::Write)
        compare(now, history.read);
    }
    history = check.event == Event::Write ? History{now, {}} : History{history.write, now};
  }
}

} // namespace xvcc::cpu::sanitizer
