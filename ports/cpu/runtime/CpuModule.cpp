#include "ports/cpu/runtime/CpuModule.h"

namespace xvcc::cpu {

using runtime::Failure;
using runtime::Status;

static_assert(runtime::Arguments::alignment >= parameterAlignment);

static runtime::KernelDescription describe(const KernelInfo &info) {
  std::vector<runtime::Parameter> parameters;
  for (const ParameterInfo &parameter : std::span(info.parameters, info.parameterCount))
    parameters.push_back({parameter.offset, parameter.size});
  return {.parameters = std::move(parameters),
          .staticSharedBytes = info.staticSharedBytes,
          .localBytes = info.localBytes,
          .maxThreadsPerBlock = static_cast<int>(info.maxThreads),
          .registers = 16};
}

CpuKernel::CpuKernel(const KernelInfo &info) : Kernel(describe(info)), info(info) {}

CpuModule::CpuModule(std::span<const std::byte> image, Executor &executor)
    : library(image, {Status::InvalidImage, "the program's code for the CPU can't be loaded"}),
      contents(static_cast<const ImageInfo *>(library.find(imageSymbol))),
      memory(executor.memory()),
      table(static_cast<sanitizer::Table *>(library.find(sanitizer::tableSymbol))) {
  if (!contents || contents->version != imageVersion)
    throw Failure{Status::InvalidImage, "the program's code for the CPU was built by a newer xvcc; "
                                        "link with that one's runtime"};
  *contents->services = executor.services();
  if (library.find(sanitizer::addressesSymbol))
    memory.guard();
  memory.addImage(*contents, table);
}

CpuModule::~CpuModule() { memory.removeImage(*contents, table); }

std::unique_ptr<runtime::Kernel> CpuModule::findKernel(const std::string &name) {
  for (const KernelInfo &kernel : std::span(contents->kernels, contents->kernelCount))
    if (kernel.name == name)
      return std::make_unique<CpuKernel>(kernel);
  throw Failure{Status::InvalidDeviceFunction,
                "the program's code for the CPU has no kernel " + name};
}

std::vector<std::string> CpuModule::kernelNames() {
  std::vector<std::string> names;
  for (const KernelInfo &kernel : std::span(contents->kernels, contents->kernelCount))
    names.emplace_back(kernel.name);
  return names;
}

std::span<std::byte> CpuModule::findVariable(const std::string &name) {
  for (const VariableInfo &variable : std::span(contents->variables, contents->variableCount))
    if (variable.name == name)
      return {variable.address, variable.size};
  return {};
}

} // namespace xvcc::cpu
