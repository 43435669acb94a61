// clang's `long double` has 8 bytes on the device, so a struct with one, or with a `max_align_t`,
// would differ between the sides. This gives it the host's size and alignment.
//
// The code generator then uses `fp128` for it, which every back end can move about, and
// xvcc-device gives that its meaning.
#include "compat/dialect/Rule.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/TargetInfo.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

struct ProtectedMembers : TargetInfo {
  static constexpr auto acceptsWideReals = &ProtectedMembers::HasFloat128;
};

} // namespace

void adoptHostsLongDouble(TargetInfo &device, const TargetInfo &host) {
  device.LongDoubleWidth = host.LongDoubleWidth;
  device.LongDoubleAlign = host.LongDoubleAlign;
  device.SuitableAlign = host.SuitableAlign;
  device.LongDoubleFormat = &llvm::APFloat::IEEEquad();
  device.*ProtectedMembers::acceptsWideReals = true;
  // That lets `__float128` in too. With a type of its own, xvcc-device can refuse it.
  device.Float128Format = &llvm::APFloat::x87DoubleExtended();
}

} // namespace xvcc::dialect
