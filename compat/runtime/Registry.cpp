#include "compat/runtime/Registry.h"

#include "compat/bundle/BundleFormat.h"
#include "compat/runtime/Capability.h"
#include "compat/runtime/Errors.h"
#include "compat/runtime/Singleton.h"

#include <cstring>

namespace xvcc::runtime {

Bundle::Bundle(const void *data) {
  const auto *header = static_cast<const bundle::Header *>(data);
  if (header->magic != bundle::magic) {
    defect = {Status::NoImageForDevice,
              "an object of this program was built for NVIDIA's own runtime; build all its files "
              "with the same --offload-arch"};
    return;
  }
  if (header->version > bundle::currentVersion) {
    defect = {Status::InvalidImage,
              "an object of this program was built by a newer xvcc; link with that one's runtime"};
    return;
  }
  const auto *entries = reinterpret_cast<const bundle::Entry *>(header + 1);
  for (const bundle::Entry &entry : std::span(entries, header->entryCount)) {
    if (entry.kind != bundle::ImageKind::Loadable)
      defect = {Status::InvalidImage, "an object that was built with -rdc=true has had no device "
                                      "link; link with xvcc, or add the output of xvcc -dlink"};
    images.push_back({{entry.target.data(), strnlen(entry.target.data(), entry.target.size())},
                      {static_cast<const std::byte *>(data) + entry.offset, entry.size}});
  }
}

Registry &Registry::instance() { return singleton<Registry>(); }

Bundle &Registry::add(const void *data) {
  std::scoped_lock lock(mutex);
  newestArchitectures.clear();
  return *bundles.emplace_back(std::make_unique<Bundle>(data));
}

void Registry::remove(const Bundle &bundle) {
  std::scoped_lock lock(mutex);
  auto belongs = [&](const auto &entry) { return entry.second.bundle == &bundle; };
  std::erase_if(kernels, belongs);
  std::erase_if(variables, belongs);
  std::erase_if(bundles, [&](const auto &candidate) { return candidate.get() == &bundle; });
}

void Registry::addKernel(const void *stub, const Symbol &kernel) {
  std::scoped_lock lock(mutex);
  kernels.emplace(stub, kernel);
}

void Registry::addVariable(const void *shadow, const Symbol &variable) {
  std::scoped_lock lock(mutex);
  variables.emplace(shadow, variable);
}

Symbol Registry::kernel(const void *stub) {
  require(stub != nullptr, cudaErrorInvalidDeviceFunction);
  std::scoped_lock lock(mutex);
  auto [first, end] = kernels.equal_range(stub);
  require(first != end, cudaErrorInvalidResourceHandle);
  return first->second;
}

Symbol Registry::variable(const void *shadow) {
  std::scoped_lock lock(mutex);
  if (auto [first, end] = variables.equal_range(shadow); first != end)
    return first->second;
  for (const auto &[key, variable] : variables)
    if (shadow && variable.managedAddress && *variable.managedAddress == shadow)
      return variable;
  fail(cudaErrorInvalidSymbol);
}

std::vector<Image> Registry::images() {
  std::scoped_lock lock(mutex);
  std::vector<Image> images;
  for (const auto &bundle : bundles)
    images.insert(images.end(), bundle->images.begin(), bundle->images.end());
  return images;
}

int Registry::newestArchitectureFor(const Device &device) {
  std::scoped_lock lock(mutex);
  auto [newest, isNew] = newestArchitectures.try_emplace(&device, 0);
  if (isNew)
    for (const auto &bundle : bundles)
      for (const Image &image : bundle->images)
        if (device.suitability(image) > 0)
          newest->second = std::max(newest->second, architectureOf(image));
  return newest->second;
}

} // namespace xvcc::runtime
