// The toolkit's functions of halves are correctly rounded, like xvcc's, apart from these.
//
//   call i16 @__xvcc_bfloat_sin(%x)        call i16 @__xvcc_nvidia.__xvcc_bfloat_sin(%x)
#include "flags/passes/Operation.h"
#include "ports/nvidia_bits/Passes.h"
#include "ports/nvidia_bits/Symbols.h"

using namespace llvm;

void xvcc::nvidia::approximateHalves(Module &module, Policy file, bool hasBfloatInstructions) {
  bool isFast = file.effective().has(Setting::Intrinsics);
  const std::pair<StringRef, bool> functions[] = {
      {"__xvcc_half_exp2_approx", true},   {"__xvcc_half_tanh_approx", true},
      {"__xvcc_bfloat_exp2_approx", true}, {"__xvcc_bfloat_tanh_approx", hasBfloatInstructions},
      {"__xvcc_half_tanh", isFast},        {"__xvcc_bfloat_sin", isFast},
      {"__xvcc_bfloat_cos", isFast}};
  for (auto [name, isApproximate] : functions)
    if (Function *function = module.getFunction(name); function && isApproximate)
      function->replaceAllUsesWith(
          declarePure(module, XVCC_NVIDIA_PREFIX + name, function->getFunctionType()));
}
