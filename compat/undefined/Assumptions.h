// Keeps LLVM from exploiting undefined behaviour that nvcc and GCC leave alone, on the device and
// on the host. docs/undefined-behaviour.md lists what is still assumed.
#pragma once

#include <llvm/IR/PassInstrumentation.h>
#include <llvm/IR/PassManager.h>

namespace xvcc::undefined {

struct Options {
  /// False where locals must stay in memory, for a debugger.
  bool optimize = true;
  /// -fstrict-overflow: neither signed integers nor addresses wrap.
  bool strictOverflow = false;
  /// For a code generator that optimises even code that was not optimised before.
  bool guardsEveryDivisor = false;
};

/// Adds the pass that takes clang's promises out of its unoptimised IR.
void addPassThatDropsAssumptions(llvm::ModulePassManager &passes, Options options);

/// Some assumptions have no mark in the IR, and show only once inlining or unrolling has turned
/// memory into values. LLVM has no extension point between that step and the passes that exploit
/// them, so this one is made with a callback after each run of SROA.
void guardPipeline(llvm::PassInstrumentationCallbacks &callbacks);

} // namespace xvcc::undefined
