// What a port gives the device compiler. Everything before it is the same on every target.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <string>

namespace llvm {
class Function;
class Module;
class raw_pwrite_stream;
} // namespace llvm

namespace xvcc {

class Ranges;

enum class DebugInfo { None, Lines, Full };

struct PortOptions {
  /// "sm_90", "gfx942" or "cpu".
  std::string target;
  /// The user's -march, for the CPU.
  std::string hostProcessor = "x86-64-v3";
  bool optimize = true;
  DebugInfo debugInfo = DebugInfo::None;
  /// -rdc=true: other files may use this one's functions and variables.
  bool relocatable = false;
  /// -maxrregcount, or 0 for no limit.
  unsigned maxRegisters = 0;
  /// -Xptxas -v.
  bool reportResources = false;
};

class Port {
public:
  virtual ~Port() = default;

  /// The name of the port's device library in lib/xvcc, without ".bc".
  virtual llvm::StringRef name() const = 0;

  /// Whether the port hands inline PTX on as it is. If not, it is translated to IR first.
  virtual bool takesPtx() const { return false; }

  /// Runs before the device library is linked for the last time, and may call it by name.
  virtual void lowerIntrinsics(llvm::Module &) const {}

  /// May choose shorter instructions where operands are known to be ordinary.
  virtual void selectByRange(llvm::Function &, const Ranges &) const {}

  /// Lowers `module` and writes the image that the target's runtime loads.
  ///
  /// The module is nvptx64 IR, with line tables. It is inlined and simplified, its Math API and
  /// primitives are linked, and its fusion is final. Of the policy only `ftz` is left to lower:
  /// see ports/common/Flushing.h. What the target can't do is reported with `reportUnsupported`.
  virtual llvm::Error emit(llvm::Module &module, llvm::raw_pwrite_stream &image) = 0;
};

} // namespace xvcc
