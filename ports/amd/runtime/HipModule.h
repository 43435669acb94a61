#pragma once

#include "ports/amd/runtime/KernelServices.h"

namespace xvcc::runtime::hip {

class HipKernel : public Kernel {
public:
  HipKernel(int ordinal, Handle function) : ordinal(ordinal), function(function) {}

  KernelDescription describe() const override;
  /// A block may always have all of AMD's shared memory.
  void allowDynamicShared(size_t) override {}
  int residentBlocks(int threads, size_t dynamicSharedBytes) const override;

  Handle handle() const { return function; }

private:
  int ordinal;
  Handle function;
};

std::unique_ptr<Module> loadModule(int ordinal, KernelServices &services, const Image &image);

} // namespace xvcc::runtime::hip
