#include "ports/cpu/executor/sanitizer/Reports.h"

#include "ports/cpu/executor/Worker.h"

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <mutex>
#include <set>

namespace xvcc::cpu::sanitizer {
namespace {

std::atomic<bool> hasReported = false;

/// This runs after the program's own destructors.
[[gnu::destructor]] void failAtExit() {
  if (!hasReported)
    return;
  std::fflush(nullptr);
  std::_Exit(1);
}

std::string lineOf(const Place *place) {
  return place ? place->file + (":" + std::to_string(place->line)) : "<unknown line>";
}

std::string triple(uint32_t x, uint32_t y, uint32_t z) {
  return "(" + std::to_string(x) + ", " + std::to_string(y) + ", " + std::to_string(z) + ")";
}

std::string demangled(const char *name) {
  std::unique_ptr<char, decltype(&std::free)> text(
      name[0] == '_' ? abi::__cxa_demangle(name, nullptr, nullptr, nullptr) : nullptr, std::free);
  return text ? text.get() : name;
}

} // namespace

std::string nameOf(const Place *place) {
  return lineOf(place) + (place ? ":" + std::to_string(place->column) : "");
}

std::string nameOfThread(uint32_t rank) {
  auto [width, height, depth] = Worker::running().block().size;
  return "thread " + triple(rank % width, rank / width % height, rank / width / height);
}

bool isFirstReportFor(const Place *place, const Place *other) {
  static auto &mutex = *new std::mutex;
  static auto &reported = *new std::set<std::pair<std::string, std::string>>;
  std::string first = lineOf(place), second = lineOf(other);
  std::scoped_lock lock(mutex);
  return reported.emplace(std::minmax(first, second)).second;
}

void report(const Place *place, const std::string &fault, const std::string &details) {
  const Worker &worker = Worker::running();
  auto [x, y, z] = worker.block().index;
  std::string text = nameOf(place) + ": runtime error: " + fault + "\n";
  for (; place && place->caller; place = place->caller)
    text += "  called from " + nameOf(place->caller) + "\n";
  text += "  in kernel " + demangled(worker.grid().kernel->name) + ", block " + triple(x, y, z) +
          ", " + nameOfThread(worker.block().thread[3]) + "\n" + details;
  hasReported = true;
  std::fputs(text.c_str(), stderr);
}

} // namespace xvcc::cpu::sanitizer
