// The environment variables through which xvcc-emulate instructs the library that it preloads.
#pragma once

namespace xvcc::emulate {

inline constexpr const char *cardVariable = "XVCC_EMULATED_CARD";
inline constexpr const char *topologyVariable = "XVCC_EMULATED_TOPOLOGY";
inline constexpr const char *statisticsVariable = "XVCC_EMULATOR_STATISTICS";
inline constexpr const char *cacheVariable = "XVCC_EMULATOR_CACHE";

// The exit status when the emulator stops a program, or can't start it.
inline constexpr int stoppedStatus = 125;

} // namespace xvcc::emulate
