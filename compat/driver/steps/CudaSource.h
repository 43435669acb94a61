// The steps from one CUDA source to what the phase asks for.
#pragma once

#include "compat/driver/steps/Dependencies.h"
#include "compat/driver/steps/FrontEnd.h"

namespace xvcc::driver {

/// Returns the file that results: an object if the phase goes on to link, or "" if there is none.
llvm::Expected<std::string> planCudaSource(Session &session, ToolChain &toolChain,
                                           const FrontEnd &frontEnd, const Input &source,
                                           DependencyRule &rule);

} // namespace xvcc::driver
