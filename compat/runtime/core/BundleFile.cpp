#include "compat/runtime/core/BundleFile.h"

#include "compat/bundle/BundleFormat.h"
#include "compat/bundle/BundleText.h"
#include "compat/runtime/core/Platform.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <elf.h>

#include <fstream>
#include <sstream>

namespace xvcc::runtime {
namespace {

/// It ends at its zero, so a comparison with it never reads beyond a short text.
const char *const magic = bundle::magic.data();

template <class T> T read(const char *bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

[[noreturn]] void refuse(std::string_view bytes) {
  bool isPtx = bytes.find(".version") != std::string::npos || bytes.starts_with("//");
  fail(isPtx ? cudaErrorInvalidPtx : cudaErrorInvalidKernelImage,
       std::string(isPtx ? "PTX that xvcc did not produce for this runtime, or that was edited,"
                         : "an image that is not xvcc's") +
           " can be loaded only in a build for NVIDIA alone; compile its source with xvcc -fatbin "
           "or "
           "-ptx and the program's --offload-arch, or with NVRTC");
}

[[noreturn]] void refuseAsDamaged() {
  fail(cudaErrorInvalidKernelImage, "a module's device code is damaged; compile it again");
}

size_t sizeOfElf(const char *file) {
  auto header = read<Elf64_Ehdr>(file);
  return header.e_shoff + size_t{header.e_shnum} * header.e_shentsize;
}

/// `xvcc -cubin` writes one target's image alone.
std::string bundleAround(std::string_view image) {
  const std::string &target = selectedContext().device().description().target;
  auto machine = read<Elf64_Ehdr>(&image.front()).e_machine;
  if (machine != EM_AMDGPU && machine != EM_X86_64)
    refuse(image);
  if (familyOf(target) != (machine == EM_AMDGPU ? Family::Amd : Family::Cpu))
    fail(cudaErrorNoKernelImageForDevice,
         "a module is for another device; build it with --offload-arch=" + target);
  if (sizeOfElf(&image.front()) > image.size())
    refuseAsDamaged();
  struct {
    bundle::Header header;
    bundle::Entry entry;
  } start = {{bundle::magic, bundle::currentVersion, 1,
              sizeof start + image.size() + sizeof(bundle::Checksum)},
             {{}, 0, bundle::ImageKind::Loadable, sizeof start, image.size()}};
  target.copy(start.entry.target.data(), start.entry.target.size() - 1);
  std::string bytes =
      std::string(reinterpret_cast<const char *>(&start), sizeof start).append(image);
  bundle::Checksum sum = XXH3_64bits(bytes.data(), bytes.size());
  return bytes.append(reinterpret_cast<const char *>(&sum), sizeof sum);
}

} // namespace

std::string bundleIn(std::string_view bytes) {
  if (bytes.starts_with(ELFMAG) && bytes.size() >= sizeof(Elf64_Ehdr))
    return bundleAround(bytes);
  std::optional<std::string> decoded = bundle::fromText(bytes.substr(0, bytes.find('\0')));
  if (decoded)
    bytes = *decoded;
  if (bytes.size() < sizeof(bundle::Header) ||
      std::memcmp(bytes.data(), magic, bundle::magic.size()) != 0)
    refuse(bytes);
  uint64_t size = read<bundle::Header>(&bytes.front()).size;
  uint64_t end = size - sizeof(bundle::Checksum);
  if (size > bytes.size() || size < sizeof(bundle::Header) ||
      read<bundle::Checksum>(bytes.data() + end) != XXH3_64bits(bytes.data(), end))
    refuseAsDamaged();
  return std::string(bytes.substr(0, size));
}

std::string bundleAt(const void *image) {
  require(image != nullptr);
  const char *bytes = static_cast<const char *>(image);
  if (std::strncmp(bytes, ELFMAG, SELFMAG) == 0)
    return bundleIn({bytes, sizeOfElf(bytes)});
  return bundleIn({bytes, std::strcmp(bytes, magic) == 0 ? read<bundle::Header>(bytes).size
                                                         : std::strlen(bytes)});
}

std::string bundleInFile(const char *path) {
  require(path != nullptr);
  std::ifstream file(path, std::ios::binary);
  require(file.is_open(), cudaErrorFileNotFound);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bundleIn(bytes.str());
}

} // namespace xvcc::runtime
