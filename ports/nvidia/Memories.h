// Which memory an access is in. LLVM works that out only in its code generator.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>

namespace xvcc {

/// One that is passed by value as a struct does not count.
bool isKernelParameter(const llvm::Value *value);

/// Whether it is computed from the kernel's parameters alone, or from members of one.
bool isMadeOfParameters(const llvm::Value *value, int depth = 0);

bool isBarrier(const llvm::Instruction &instruction);

/// The memory that `pointer` is sure to point into, or else the generic address space.
unsigned addressSpaceOf(const llvm::Value *pointer);

/// How much a load or store moves.
int64_t bytesOf(const llvm::Instruction &access);

/// A load or store that is neither volatile nor atomic.
bool isPlainAccess(const llvm::Instruction &instruction);

/// A plain load or store that is not known to be in a faster memory than global.
bool isPlainGlobalAccess(const llvm::Instruction &instruction);

/// Whether `load` reads through a kernel's `__restrict__` parameter that nothing writes through.
bool readsFixedData(const llvm::LoadInst &load);

/// Whether a plain load or store and `other` must keep their order.
bool areOrdered(const llvm::Instruction &access, const llvm::Instruction &other,
                llvm::AAResults &aliases);

/// Marks the `__restrict__` parameters that a kernel only reads, also if it tests their alignment.
void markReadOnlyParameters(llvm::Function &function, llvm::FunctionAnalysisManager &);

/// Sends their loads through the read-only cache, however long the way from the parameter is.
void markFixedLoads(llvm::Function &function);

} // namespace xvcc
