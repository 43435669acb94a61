#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/core/Pool.h"
#include "compat/runtime/cuda/Api.h"

using namespace xvcc::runtime;

namespace {

/// Ordinary host memory has zeros and nulls.
void describe(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  std::optional<Allocation> found = Allocations::instance().find(pointerOf(address));
  size_t offset = found ? found->offsetOf(pointerOf(address)) : 0;
  auto give = [&]<class T>(T result) { out(static_cast<T *>(value)) = result; };
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return give(!found ? nullptr : found->owner ? found->owner : stack::primaryOf(*found->context));
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return give(!found                  ? 0
                : found->isHostMemory() ? int{CU_MEMORYTYPE_HOST}
                                        : int{CU_MEMORYTYPE_DEVICE});
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return give(found ? static_cast<std::byte *>(found->deviceAddress) + offset : nullptr);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return give(found && (found->isHostMemory() || found->isManaged()) ? &found->memory[offset]
                                                                       : nullptr);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return give(int{found && found->isManaged()});
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return give(found ? found->context->ordinal : cudaInvalidDeviceId);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    return give(found ? found->deviceAddress : nullptr);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    return give(found ? found->memory.size() : 0);
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return give(found.has_value());
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return give(found && found->pool ? found->pool->handle : nullptr);
  case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    return give(found ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE
                      : CU_POINTER_ATTRIBUTE_ACCESS_FLAG_NONE);
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
    return give(false);
  default:
    failForLackOf("the attribute " + std::to_string(attribute), "cuPointerGetAttribute");
  }
}

} // namespace

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
  return inContext(
      [&] { return size ? cudaMalloc(resultAt(address), size) : cudaErrorInvalidValue; });
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned elementBytes) {
  return inContext([&] {
    require(elementBytes == 4 || elementBytes == 8 || elementBytes == 16);
    return cudaMallocPitch(resultAt(address), pitch, width, height);
  });
}

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
  return inContext([&] {
    std::optional<Allocation> found = Allocations::instance().find(pointerOf(address));
    if (!found)
      return cudaErrorSymbolNotFound;
    giveIfWanted(resultAt(start), found->deviceAddress);
    giveIfWanted(size, found->memory.size());
    return cudaSuccess;
  });
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  return initialized([&] {
    require(Allocations::instance().find(pointerOf(address)).has_value());
    describe(value, attribute, address);
    return cudaSuccess;
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
  return initialized([&] {
    for (unsigned index = 0; index < count; ++index)
      describe(listOf(values, count)[index], listOf(attributes, count)[index], address);
    return cudaSuccess;
  });
}
