// Where xvcc's own parts and clang are, and which GPUs this machine has.
#pragma once

#include "compat/driver/options/CommandLine.h"

namespace xvcc::driver {

/// The folder that holds a program's bin.
std::string prefixOf(llvm::StringRef program);
/// The path of this program.
std::string driverPath();
/// A file of lib/xvcc, beside the driver's bin.
std::string ownFile(const llvm::Twine &name);
/// The files that decide what xvcc makes of a source. An upgrade changes some of them.
/// The driver is among them as a file that holds its hash.
Words ownParts();
/// The folder of xvcc-env's whose nvcc started this run.
std::optional<std::string> callingToolkitFolder();
/// A program of the LLVM that xvcc was built on.
std::string llvmProgram(llvm::StringRef name);

/// Whether LLVM knows it as one, even if xvcc does not build for it.
bool isAmdGpu(llvm::StringRef name);
/// The GPUs of this machine: "sm_90", "gfx942".
Words installedGpus();

} // namespace xvcc::driver
