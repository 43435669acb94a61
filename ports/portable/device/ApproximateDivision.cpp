// PTX's approximate divisions, as ptxas builds them on the reciprocal.
#include "ports/portable/device/Flush.h"
#include "ports/primitives/Approximate.h"

namespace xvcc::primitives {
namespace {

using math::Format;

float scaledQuotient(float x, float y, float scaleOfHuge, Denormals denormals) {
  x = flushIf(denormals, x);
  y = flushIf(denormals, y);
  float size = math::magnitude(y);
  float scale = size < Format<float>::smallestNormal ? 0x1p24F : size > 0x1p126F ? scaleOfHuge : 1;
  return flushIf(denormals, x * scale * approximateReciprocal(y * scale, Denormals::Flush));
}

} // namespace

float approximateDivide(float x, float y, Denormals denormals) {
  return scaledQuotient(x, y, 1, denormals);
}

float fullRangeDivide(float x, float y, Denormals denormals) {
  return scaledQuotient(x, y, 0.25F, denormals);
}

} // namespace xvcc::primitives
