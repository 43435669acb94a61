#include "compat/device/Crashes.h"

#include "ports/Target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Signals.h>

#include <unistd.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Copied before the passes run, since they drop the line tables, and a crash may leave any mess.
struct Sources {
  struct Place {
    std::string file;
    unsigned line;
    bool isKernel;
  };
  std::string file, target;
  StringMap<Place> functions;
};

/// What LLVM's pass managers and ours say that they are doing, innermost first.
SmallVector<std::string> stepsUnderWay() {
  SmallVector<std::string> steps;
  for (const auto *entry = static_cast<const PrettyStackTraceEntry *>(SavePrettyStackState());
       entry; entry = entry->getNextEntry()) {
    raw_string_ostream text(steps.emplace_back());
    entry->print(text);
  }
  return steps;
}

[[noreturn]] void report(const Sources &sources, StringRef cause) {
  // The heap may be what broke, and then printing could wait for its lock for ever.
  alarm(10);
  SmallVector<std::string> steps = stepsUnderWay();
  SmallVector<StringRef> words;
  for (StringRef step : steps)
    SplitString(step, words, " \n\"'@");
  auto *named = find_if(words, [&](StringRef word) { return sources.functions.contains(word); });
  std::string place = sources.file, subject = "the device code";
  if (named != words.end()) {
    const Sources::Place &function = sources.functions.at(*named);
    if (function.line != 0)
      place = function.file + ":" + std::to_string(function.line);
    subject = (function.isKernel ? "the kernel '" : "the function '") + demangle(*named) + "'";
  }
  // Only LLVM's code generator knows which of NVIDIA's architectures have an instruction.
  if (familyOf(sources.target) == Family::Nvidia &&
      cause.consume_front("Cannot select: intrinsic %llvm.nvvm.")) {
    errs() << place << ": error: " << subject << " needs the instruction '" << cause.rtrim()
           << "', which " << sources.target << " lacks; choose a newer one with -arch\n";
  } else {
    errs() << place << ": error: internal error while compiling " << subject << " for "
           << sources.target << ": " << cause.rtrim() << '\n';
    if (!steps.empty())
      errs() << place << ": note: " << StringRef(steps.front()).rtrim().rtrim('\0') << '\n';
    errs() << place
           << ": note: this is a fault in xvcc; please report it, with the output of 'xvcc -E'\n";
  }
  sys::RunInterruptHandlers();
  _exit(1);
}

} // namespace

void reportCrashesAsErrors(const Module &module, StringRef target) {
  static Sources sources;
  sources = {module.getSourceFileName(), target.str(), {}};
  for (const Function &function : module) {
    const DISubprogram *source = function.getSubprogram();
    if (!function.isDeclaration())
      sources.functions[function.getName()] = {
          source ? source->getFilename().str() : "", source ? source->getLine() : 0,
          function.getCallingConv() == CallingConv::PTX_Kernel};
  }
  install_fatal_error_handler([](void *, const char *cause, bool) { report(sources, cause); });
  sys::AddSignalHandler([](void *) { report(sources, "the compiler crashed"); }, nullptr);
}

} // namespace xvcc
