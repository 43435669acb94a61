#pragma once

#include <source_location>

namespace llvm {
class Module;
}

namespace xvcc {

/// Ends the compiler with an internal error if `module` is not valid IR.
void verify(const llvm::Module &module,
            std::source_location place = std::source_location::current());

/// The same if XVCC_VERIFY is set, as it is in the tests. It follows every stage.
void verifyInTests(const llvm::Module &module,
                   std::source_location place = std::source_location::current());

} // namespace xvcc
