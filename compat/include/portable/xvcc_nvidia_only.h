// Declares a function that xvcc's runtime lacks. A header may mention it in code that is never
// used, and a call that reaches the object is an error.
#pragma once

#define __XVCC_LACKS(feature)                                                                      \
  __attribute__((__error__("xvcc has " feature " only in builds for NVIDIA alone")))

#ifdef __cplusplus
#define __XVCC_NVIDIA_ONLY(feature, Result, name) extern "C" __XVCC_LACKS(feature) Result name(...);
#else
// A variable argument list needs a first parameter in C, whose type would differ for each.
#define __XVCC_NVIDIA_ONLY(feature, Result, name)
#endif
