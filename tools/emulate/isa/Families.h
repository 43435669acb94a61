// The families of instructions. Each decoder returns null for a mnemonic that is not its own, and
// takes from the syntax each modifier that it honours.
#pragma once

#include "tools/emulate/isa/Instruction.h"
#include "tools/emulate/isa/Syntax.h"

namespace xvcc::emulate {

bool isWait(std::string_view mnemonic);
Decoded decodeControl(Syntax &syntax);
Decoded decodeScalar(Syntax &syntax);
Decoded decodeScalarFloat(Syntax &syntax);
Decoded decodeTransfer(Syntax &syntax);
Decoded decodeAtomic(Syntax &syntax);
Decoded decodeCrossLane(Syntax &syntax);
Decoded decodeMatrix(Syntax &syntax);
Decoded decodeVector(Syntax &syntax);
Decoded decodeDual(Syntax &first, Syntax &second);

} // namespace xvcc::emulate
