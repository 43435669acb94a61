#include "compat/runtime/core/Module.h"

#include "compat/bundle/BundleFormat.h"
#include "compat/runtime/core/Context.h"
#include "compat/runtime/core/Memory.h"

#include <algorithm>

namespace xvcc::runtime {
namespace {

const Image &chooseImage(const Bundle &bundle, const Device &device) {
  if (bundle.defect)
    throw Failure(*bundle.defect);
  auto best = std::ranges::max_element(
      bundle.images, {}, [&](const Image &image) { return device.suitability(image); });
  if (best != bundle.images.end() && device.suitability(*best) > 0)
    return *best;

  std::string built;
  // PTX goes with an architecture, and has no name of its own in --offload-arch.
  for (const Image &image : bundle.images)
    if (!namesPtx(image.target))
      built.append(image.target).append(",");
  fail(cudaErrorNoKernelImageForDevice,
       "this program has no code for the device '" + device.description().name +
           "'; build it with --offload-arch=" + built + device.description().target);
}

} // namespace

Module::Module(Context &context, const Bundle &bundle)
    : context(context), image(chooseImage(bundle, context.device())),
      loaded(context.device().load(image)) {
  for (const auto &[name, managedAddress] : bundle.variables) {
    std::span<std::byte> memory = loaded->findVariable(name);
    if (memory.empty())
      continue;
    if (managedAddress)
      *managedAddress = memory.data();
    variables.emplace(name, memory);
    Allocations::instance().add(
        {memory, managedAddress ? Origin::ManagedVariable : Origin::Variable, &context});
  }
  gridBarrier = exposeVariable("__xvcc_grid_barrier");
}

Function &Module::function(const std::string &name) {
  std::scoped_lock lock(mutex);
  if (auto found = functions.find(name); found != functions.end())
    return found->second;
  std::string refusal;
  if (!loaded->findVariable(bundle::clusteredPrefix + name).empty())
    refusal = "the kernel " + name +
              " has __cluster_dims__, and clusters of blocks need a build for NVIDIA alone";
  return functions.try_emplace(name, *this, loaded->findKernel(name), refusal).first->second;
}

std::span<std::byte> Module::variable(const std::string &name) {
  std::scoped_lock lock(mutex);
  auto found = variables.find(name);
  require(found != variables.end() && !found->second.empty(), cudaErrorInvalidSymbol);
  return found->second;
}

std::span<std::byte> Module::exposeVariable(const std::string &name) {
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = variables.try_emplace(name);
  if (isNew && !(entry->second = loaded->findVariable(name)).empty())
    Allocations::instance().add({entry->second, Origin::Variable, &context});
  return entry->second;
}

void Module::withdrawVariables() const {
  for (const auto &[name, memory] : variables)
    Allocations::instance().take(memory.data(), {Origin::Variable, Origin::ManagedVariable});
}

Module &Modules::loaded(const Bundle &bundle) {
  if (auto found = modules.find(&bundle); found != modules.end())
    return *found->second;
  return *modules.emplace(&bundle, std::make_shared<Module>(context, bundle)).first->second;
}

Module &Modules::of(const Bundle &bundle) {
  std::scoped_lock lock(mutex);
  return loaded(bundle);
}

void Modules::loadAll() {
  Bundles::instance().forEach([this](const Bundle &bundle) {
    auto suits = [this](const Image &image) { return context.device().suitability(image) > 0; };
    if (!bundle.defect && std::ranges::any_of(bundle.images, suits))
      of(bundle);
  });
}

void Modules::unload(const Bundle &bundle) {
  std::unique_lock lock(mutex);
  auto node = modules.extract(&bundle);
  lock.unlock();
  if (!node)
    return;
  node.mapped()->withdrawVariables();
  context.finishWork();
}

void Modules::resetDevice() {
  std::vector<const Bundle *> withManaged;
  std::scoped_lock lock(mutex);
  for (const auto &[bundle, module] : modules)
    if (std::ranges::any_of(bundle->variables, &Variable::managedAddress))
      withManaged.push_back(bundle);
  modules.clear();
  context.device().reset();
  // Host code reaches these variables with no call that could load them again.
  for (const Bundle *bundle : withManaged)
    loaded(*bundle);
}

} // namespace xvcc::runtime
