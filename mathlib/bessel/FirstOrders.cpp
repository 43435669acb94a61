// j0, j1, y0 and y1; Cylinder.h has the method. J0 is even and J1 is odd.
//
// Worst errors on an H200, of all floats and 4·10^6 doubles, each where a bound of its kind
// applies:
//   j0f             3.54 ulp at 0x1.5362dcp+4; absolute 3.6e-08
//   j0              5.18 ulp at -0x1p+3; absolute 2.4e-16
//   j1f             4.55 ulp at 0x1.e3c172p+5; absolute 4.1e-08
//   j1              5.17 ulp at -0x1p+3; absolute 3.0e-16
//   y0f             3.65 ulp at 0x1.3405a6p+5; absolute 4.3e-08
//   y0              4.06 ulp at 0x1p+3; absolute 2.8e-16
//   y1f             3.29 ulp at 0x1.83c698p+4; absolute 3.8e-08
//   y1              6.94 ulp at 0x1p+3; absolute 2.8e-16
#include "mathlib/Api.h"
#include "mathlib/bessel/Cylinder.h"

namespace xvcc::math {

float j0f(float x) { return besselJ<0>(magnitude(x)); }
float j1f(float x) { return flipSign(besselJ<1>(magnitude(x)), signOf(x)); }
float y0f(float x) { return besselY<0>(x); }
float y1f(float x) { return besselY<1>(x); }

double j0(double x) { return besselJ<0>(magnitude(x)); }
double j1(double x) { return flipSign(besselJ<1>(magnitude(x)), signOf(x)); }
double y0(double x) { return besselY<0>(x); }
double y1(double x) { return besselY<1>(x); }

} // namespace xvcc::math
