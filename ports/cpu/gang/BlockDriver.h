#pragma once

#include "ports/cpu/Kernel.h"
#include "ports/cpu/gang/Grouping.h"

namespace xvcc::cpu {

/// A kernel's functions that each run one gang.
struct Gangs {
  llvm::Function *usual = nullptr;
  /// A wider one, if any, for blocks whose rows are whole warps.
  llvm::Function *forLongRows = nullptr;
  /// One that is grouped by ranks, if any, for blocks whose warps span rows.
  llvm::Function *forShortRows = nullptr;
  /// Of the first two.
  Grouping grouping = Grouping::Rows;
  /// Along these, only the first thread runs.
  Axes twins = {};
};

/// Turns them into the kernel's `runGangs`, which runs all of a block's gangs.
void createBlockDriver(Kernel &kernel, const Gangs &gangs);

} // namespace xvcc::cpu
