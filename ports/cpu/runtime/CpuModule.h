#pragma once

#include "ports/cpu/executor/Executor.h"
#include "ports/cpu/runtime/MemoryLibrary.h"

namespace xvcc::cpu {

class CpuKernel : public runtime::Kernel {
public:
  explicit CpuKernel(const KernelInfo &info);

  /// Every worker has room for the most that a kernel can ask for.
  void allowDynamicShared(size_t) override {}
  /// A core finishes one block before it starts the next.
  int residentBlocks(int, size_t) const override { return 1; }

  const KernelInfo &info;
};

class CpuModule : public runtime::LoadedImage {
public:
  CpuModule(std::span<const std::byte> image, Executor &executor);
  ~CpuModule() override;

  std::unique_ptr<runtime::Kernel> findKernel(const std::string &name) override;
  std::vector<std::string> kernelNames() override;
  std::span<std::byte> findVariable(const std::string &name) override;

private:
  MemoryLibrary library;
  const ImageInfo *contents;
  Memory &memory;
  sanitizer::Table *table;
};

} // namespace xvcc::cpu
