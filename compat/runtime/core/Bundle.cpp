#include "compat/runtime/core/Bundle.h"

#include "compat/bundle/BundleFormat.h"
#include "compat/runtime/core/Errors.h"
#include "compat/runtime/core/Singleton.h"
#include "ports/common/runtime/ElfSymbols.h"

#include <cstring>

namespace xvcc::runtime {
namespace {

/// A bundle of version 1 has the number in the name of its PTX, or as the size of a variable.
unsigned architectureInVersion1(const Image &image) {
  const char *file = reinterpret_cast<const char *>(image.bytes.data());
  if (image.bytes.size() < sizeof(Elf64_Ehdr) || std::memcmp(file, ELFMAG, SELFMAG) != 0)
    return NvidiaName::parse(image.target).value_or(NvidiaName{}).number;
  for (auto [name, size] : symbolsOf(image.bytes))
    if (name == "__xvcc_ptx_version")
      return size;
  return 0;
}

} // namespace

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
                      {static_cast<const std::byte *>(data) + entry.offset, entry.size},
                      entry.architecture});
    if (entry.architecture == 0)
      images.back().architecture = architectureInVersion1(images.back());
  }
}

Bundles &Bundles::instance() { return singleton<Bundles>(); }

Bundle &Bundles::add(const void *data) {
  std::scoped_lock lock(mutex);
  newestArchitectures.clear();
  return *bundles.emplace_back(std::make_unique<Bundle>(data));
}

void Bundles::remove(const Bundle &bundle) {
  std::scoped_lock lock(mutex);
  std::erase_if(bundles, [&](const auto &candidate) { return candidate.get() == &bundle; });
}

void Bundles::forEach(const std::function<void(const Bundle &)> &visit) {
  std::scoped_lock lock(mutex);
  for (const auto &bundle : bundles)
    visit(*bundle);
}

std::vector<Image> Bundles::images() {
  std::scoped_lock lock(mutex);
  std::vector<Image> images;
  for (const auto &bundle : bundles)
    images.insert(images.end(), bundle->images.begin(), bundle->images.end());
  return images;
}

unsigned Bundles::newestArchitectureFor(const Device &device) {
  std::scoped_lock lock(mutex);
  auto [newest, isNew] = newestArchitectures.try_emplace(&device, 0);
  if (isNew)
    for (const auto &bundle : bundles)
      for (const Image &image : bundle->images)
        if (device.suitability(image) > 0)
          newest->second = std::max(newest->second, image.architecture);
  return newest->second;
}

} // namespace xvcc::runtime
