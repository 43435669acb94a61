// The table of Options.td.
#pragma once

#include <llvm/Option/OptTable.h>
#include <llvm/Option/Option.h>

namespace xvcc::driver {

enum OptionId {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// The flags that Options.td defines, above those that LLVM reserves.
enum OptionTrait { List = 1 << 4, Repeats = 1 << 5, Number = 1 << 6, LikeClang = 1 << 7 };

const llvm::opt::OptTable &optionTable();

/// The values that `option` may have, or none if it may have any.
llvm::SmallVector<llvm::StringRef> allowedValues(const llvm::opt::Option &option);

void printHelp(llvm::raw_ostream &out);

} // namespace xvcc::driver
