// The device code of one object built for xvcc's own runtime. It stands where nvcc puts its fat
// binary: a header, its entries, then their images. All fields are little-endian.
#pragma once

#include <array>
#include <cstdint>

namespace xvcc::bundle {

inline constexpr std::array<char, 8> magic = {'X', 'V', 'C', 'C', 'I', 'M', 'G', '\0'};
inline constexpr uint32_t currentVersion = 2;
inline constexpr uint64_t imageAlignment = 8;

struct Header {
  std::array<char, 8> magic;
  uint32_t version;
  uint32_t entryCount;
  /// Of the whole bundle, header included.
  uint64_t size;
};

enum class ImageKind : uint32_t {
  /// What the target's back end loads: a shared object, a code object, a cubin or PTX.
  Loadable,
  /// What waits for the device link of -rdc=true: bitcode or, for NVIDIA, a cubin.
  Relocatable,
};

struct Entry {
  /// "cpu", "gfx942", "sm_90" for a cubin or "compute_90" for PTX, padded with zeros. PTX ends
  /// with a zero, which its size counts.
  std::array<char, 24> target;
  /// The newest `__CUDA_ARCH__` of its sources, over 10. Version 1 has zero here.
  uint32_t architecture;
  ImageKind kind;
  /// From the start of the header.
  uint64_t offset;
  uint64_t size;
};

/// Before a kernel's name, it names a variable that an image has if that kernel needs clusters of
/// blocks and the target has none.
inline constexpr const char *clusteredPrefix = "__xvcc_clustered_";

/// XXH3 of all the bytes before it, right after the last image.
using Checksum = uint64_t;

} // namespace xvcc::bundle
