#include "compat/runtime/LoadedCode.h"

#include "compat/runtime/Allocations.h"
#include "compat/runtime/Context.h"

#include <algorithm>

namespace xvcc::runtime {

const Image &LoadedCode::chooseImage(const Bundle &bundle) const {
  if (bundle.defect)
    throw Failure(*bundle.defect);
  const Device &device = context.device();
  auto best = std::ranges::max_element(
      bundle.images, {}, [&](const Image &image) { return device.suitability(image); });
  if (best != bundle.images.end() && device.suitability(*best) > 0)
    return *best;

  std::string built;
  // PTX goes with an architecture, and has no name of its own in --offload-arch.
  for (const Image &image : bundle.images)
    if (!image.target.starts_with("compute_"))
      built.append(image.target).append(",");
  fail(cudaErrorNoKernelImageForDevice,
       "this program has no code for the device '" + device.description().name +
           "'; build it with --offload-arch=" + built + device.description().target);
}

LoadedCode::LoadedBundle &LoadedCode::loaded(const Bundle &bundle) {
  if (auto found = bundles.find(&bundle); found != bundles.end())
    return found->second;

  LoadedBundle fresh{context.device().load(chooseImage(bundle)), {}, {}};
  for (const Symbol &symbol : bundle.variables) {
    std::span<std::byte> memory = symbol.managedAddress
                                      ? fresh.module->findManagedVariable(symbol.name)
                                      : fresh.module->findVariable(symbol.name);
    if (memory.empty())
      continue;
    if (symbol.managedAddress)
      *symbol.managedAddress = memory.data();
    fresh.variables.emplace(symbol.name, memory);
    Allocations::instance().add(
        {memory, symbol.managedAddress ? Origin::ManagedVariable : Origin::Variable, &context});
  }
  return bundles.emplace(&bundle, std::move(fresh)).first->second;
}

void LoadedCode::load(const Bundle &bundle) {
  std::scoped_lock lock(mutex);
  loaded(bundle);
}

void LoadedCode::unload(const Bundle &bundle) {
  std::unique_lock lock(mutex);
  auto node = bundles.extract(&bundle);
  lock.unlock();
  if (!node)
    return;
  for (const auto &[name, memory] : node.mapped().variables)
    Allocations::instance().take(memory.data(), {Origin::Variable, Origin::ManagedVariable});
  context.finishWork();
}

void LoadedCode::resetDevice() {
  std::vector<const Bundle *> withManaged;
  std::scoped_lock lock(mutex);
  for (const auto &[bundle, contents] : bundles)
    if (std::ranges::any_of(bundle->variables, &Symbol::managedAddress))
      withManaged.push_back(bundle);
  bundles.clear();
  context.device().reset();
  // Host code reaches these variables with no call that could load them again.
  for (const Bundle *bundle : withManaged)
    loaded(*bundle);
}

LoadedKernel &LoadedCode::kernel(const void *stub) {
  Symbol symbol = Registry::instance().kernel(stub);
  std::scoped_lock lock(mutex);
  LoadedBundle &bundle = loaded(*symbol.bundle);
  if (auto found = bundle.kernels.find(stub); found != bundle.kernels.end())
    return found->second;

  std::unique_ptr<Kernel> kernel = bundle.module->findKernel(symbol.name);
  KernelDescription description = kernel->describe();
  LoadedKernel &fresh = bundle.kernels[stub];
  fresh.kernel = std::move(kernel);
  fresh.description = description;
  fresh.maxDynamicSharedBytes =
      defaultSharedBytes - std::min(defaultSharedBytes, description.staticSharedBytes);
  return fresh;
}

int LoadedCode::ptxVersion(const void *stub) {
  Symbol symbol = Registry::instance().kernel(stub);
  std::scoped_lock lock(mutex);
  return static_cast<int>(loaded(*symbol.bundle).module->findVariable("__xvcc_ptx_version").size());
}

std::span<std::byte> LoadedCode::variable(const void *shadow) {
  Symbol symbol = Registry::instance().variable(shadow);
  std::scoped_lock lock(mutex);
  const auto &variables = loaded(*symbol.bundle).variables;
  auto found = variables.find(symbol.name);
  require(found != variables.end(), cudaErrorInvalidSymbol);
  return found->second;
}

} // namespace xvcc::runtime
