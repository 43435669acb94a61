// The library exports only what is marked here: functions that stand in front of another library's.
#pragma once

#define XVCC_INTERPOSE extern "C" [[gnu::visibility("default")]]

namespace xvcc::emulate {

// dlsym, bypassing this library's own.
using LookUp = void *(void *library, const char *name);
LookUp *originalLookUp();

template <typename Function> Function *lookUp(void *library, const char *name) {
  return reinterpret_cast<Function *>(originalLookUp()(library, name));
}

} // namespace xvcc::emulate
