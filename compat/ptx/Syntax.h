// The statements of a piece of PTX. They refer to its text, which must outlive them.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <vector>

namespace xvcc::ptx {

struct Operand {
  enum class Kind {
    Name,    ///< a register, a label, `_`, or an operand of the asm statement such as `$0`
    Integer, ///< `bits` is its value
    Single,  ///< 0f3f800000: `bits` is a float's
    Double,  ///< 0d3ff0000000000000 or 1.0: `bits` is a double's
    Address, ///< [name + bits]
    Vector,  ///< {elements}
    Pair,    ///< two destinations, as in `d|p`
  };

  Kind kind = Kind::Name;
  llvm::StringRef name;
  uint64_t bits = 0;
  bool negated = false;
  std::vector<Operand> elements;
};

struct Statement {
  enum class Kind { Instruction, Registers, Label, OpenScope, CloseScope };

  Kind kind = Kind::Instruction;
  /// The instruction with its modifiers, the type of the registers, or the label.
  llvm::StringRef text;
  /// The predicate of `@p`, which has no name if there is none.
  Operand guard;
  /// For registers, the names. `r<4>` has `bits` 4, and declares r0 to r3.
  std::vector<Operand> operands;
};

llvm::Expected<std::vector<Statement>> parse(llvm::StringRef text);

} // namespace xvcc::ptx
