#include "compat/runtime/core/DeviceChoice.h"

#include "compat/runtime/core/Errors.h"
#include "ports/amd/runtime/HipBackend.h"
#include "ports/cpu/runtime/CpuBackend.h"
#include "ports/nvidia/runtime/CudaBackend.h"

#include <algorithm>
#include <optional>

namespace xvcc::runtime {
namespace {

using Devices = std::vector<std::unique_ptr<Device>>;

constexpr std::array backends = {&cudaBackend, &hipBackend, &cpuBackend};

Devices openWanted(std::string_view wanted) {
  std::string setting = "XVCC_DEVICE=" + std::string(wanted);
  for (const Backend *backend : backends) {
    if (wanted == backend->name)
      return backend->open();
    if (familyOf(wanted) != backend->family)
      continue;
    Devices devices = backend->open();
    std::string first = devices.front()->description().target;
    std::erase_if(devices, [&](auto &device) { return device->description().target != wanted; });
    if (devices.empty())
      fail(cudaErrorNoDevice,
           setting.append(" names no device of this machine, which has ").append(first));
    return devices;
  }
  fail(cudaErrorNoDevice,
       setting + " is not known; use nvidia, amd, cpu, or a target such as sm_90 or gfx942");
}

bool canRunAny(const Device &device, const std::vector<Image> &images) {
  return std::ranges::any_of(images,
                             [&](const Image &image) { return device.suitability(image) > 0; });
}

bool canRunAny(const Devices &devices, const std::vector<Image> &images) {
  return std::ranges::any_of(devices, [&](auto &device) { return canRunAny(*device, images); });
}

/// HIP also lists a processor's built-in GPU, often first. NVIDIA's GPUs keep CUDA's numbers.
Devices withoutUnusable(Devices devices, const std::vector<Image> &images) {
  if (familyOf(devices.front()->description().target) != Family::Nvidia &&
      canRunAny(devices, images))
    std::erase_if(devices, [&](auto &device) { return !canRunAny(*device, images); });
  return devices;
}

} // namespace

void prepareBackendsFor(const std::vector<Image> &images) {
  for (const Backend *backend : backends)
    for (const Image &image : images)
      if (familyOf(image.target) == backend->family)
        backend->prepare(image);
}

Devices openDevices(const std::vector<Image> &images, std::string_view wanted) {
  if (!wanted.empty())
    return withoutUnusable(openWanted(wanted), images);

  Devices withoutCode;
  std::optional<Failure> failure;
  bool triedCpu = false;
  for (const Backend *backend : backends) {
    auto isOwn = [&](const Image &image) { return familyOf(image.target) == backend->family; };
    // A program with no kernels of its own can use any device.
    if (!images.empty() && std::ranges::none_of(images, isOwn))
      continue;
    triedCpu |= backend->family == Family::Cpu;
    try {
      Devices devices = backend->open();
      if (images.empty() || canRunAny(devices, images))
        return withoutUnusable(std::move(devices), images);
      if (withoutCode.empty())
        withoutCode = std::move(devices);
    } catch (const Failure &thrown) {
      if (failure)
        failure->advice += "; " + thrown.advice;
      else
        failure = thrown;
    }
  }
  // Its first launch says which --offload-arch to add.
  if (!withoutCode.empty())
    return withoutCode;
  if (!failure)
    fail(cudaErrorNoKernelImageForDevice,
         "this runtime has no back end for " + std::string(images.front().target));
  if (!triedCpu)
    failure->advice += "; to run without a GPU, add cpu to --offload-arch";
  throw Failure(*failure);
}

} // namespace xvcc::runtime
