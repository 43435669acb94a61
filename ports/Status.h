// How the runtime and its back ends fail.
#pragma once

#include <string>

namespace xvcc::runtime {

/// The values of cudaError_t that back ends name. They may pass on others from a vendor's driver.
enum class Status : int {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  InsufficientDriver = 35,
  InvalidDeviceFunction = 98,
  NoDevice = 100,
  InvalidImage = 200,
  NoImageForDevice = 209,
  OperatingSystem = 304,
  SymbolNotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchTimeout = 702,
  PeerAccessAlreadyEnabled = 704,
  Assertion = 710,
  StackOverflow = 714,
  IllegalInstruction = 715,
  MisalignedAddress = 716,
  LaunchFailure = 719,
  NotSupported = 801,
  Unknown = 999,
};

/// Thrown by whatever fails. The API function that was called returns its status.
struct Failure {
  Status status;
  /// For stderr, where the status alone doesn't tell the user what to do.
  std::string advice = {};
};

} // namespace xvcc::runtime
