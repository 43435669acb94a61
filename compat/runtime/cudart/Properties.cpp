#include "compat/runtime/cudart/Properties.h"

#include "compat/runtime/core/Array.h"

#include <algorithm>
#include <bit>

namespace xvcc::runtime {

static void addTextureLimits(cudaDeviceProp &properties) {
  auto set = [](auto &texture, auto &surface, std::array<int, 3> limits) {
    std::copy_n(limits.begin(), std::size(texture), texture);
    std::copy_n(limits.begin(), std::size(surface), surface);
  };
  properties.maxTexture1D = properties.maxSurface1D = maxTexture1D;
  properties.maxTextureCubemap = properties.maxSurfaceCubemap = maxLayerSide;
  set(properties.maxTexture2D, properties.maxSurface2D, {maxTexture2D[0], maxTexture2D[1]});
  set(properties.maxTexture3D, properties.maxSurface3D, {maxTexture3D, maxTexture3D, maxTexture3D});
  set(properties.maxTexture1DLayered, properties.maxSurface1DLayered, {maxLayerSide, maxLayers});
  set(properties.maxTexture2DLayered, properties.maxSurface2DLayered,
      {maxLayerSide, maxLayerSide, maxLayers});
  set(properties.maxTextureCubemapLayered, properties.maxSurfaceCubemapLayered,
      {maxLayerSide, maxLayers / 6 * 6});
  std::ranges::copy(properties.maxTexture3D, properties.maxTexture3DAlt);
  std::ranges::fill(properties.maxTexture2DGather, maxLayerSide);
  std::ranges::copy(std::array{maxTexture2D[0], maxTexture2D[1], INT_MAX / 32 * 32},
                    properties.maxTexture2DLinear);
}

// What xvcc's runtime lacks stays zero, such as clusters, mipmaps and sharing between processes.
cudaDeviceProp propertiesOf(const Context &context) {
  const DeviceDescription &device = context.device().description();
  cudaDeviceProp properties = {};
  device.name.copy(properties.name, sizeof properties.name - 1);
  int capability = context.capability();
  properties.major = capability / 10;
  properties.minor = capability % 10;
  properties.pciDomainID = device.pciDomain;
  properties.pciBusID = device.pciBus;
  properties.pciDeviceID = device.pciDevice;
  // It tells one machine's devices apart.
  properties.uuid = std::bit_cast<cudaUUID_t>(
      std::array{static_cast<int>(familyOf(device.target).value_or(Family::Cpu)) + 1,
                 device.pciDomain, device.pciBus, device.pciDevice});

  properties.warpSize = 32;
  properties.maxThreadsPerBlock = maxThreadsPerBlock;
  std::ranges::copy(maxBlockSize, properties.maxThreadsDim);
  std::ranges::copy(maxGridSize, properties.maxGridSize);
  properties.multiProcessorCount = device.multiprocessors;
  properties.maxThreadsPerMultiProcessor = device.threadsPerMultiprocessor;
  properties.maxBlocksPerMultiProcessor = device.blocksPerMultiprocessor;
  properties.regsPerBlock = properties.regsPerMultiprocessor = device.registersPerBlock;
  properties.concurrentKernels = properties.asyncEngineCount = 1;

  properties.totalGlobalMem = device.memoryBytes;
  properties.totalConstMem = 64 * 1024;
  properties.sharedMemPerBlock = defaultSharedBytes;
  properties.sharedMemPerBlockOptin = device.sharedBytesPerBlock;
  properties.sharedMemPerMultiprocessor = device.sharedBytesPerMultiprocessor;
  properties.l2CacheSize = device.cacheBytes;
  properties.memoryBusWidth = device.memoryBusBits;
  properties.memPitch = INT_MAX;
  properties.textureAlignment = properties.surfaceAlignment = pitchAlignment;
  properties.texturePitchAlignment = 32;
  properties.globalL1CacheSupported = properties.localL1CacheSupported = 1;

  addTextureLimits(properties);
  properties.cooperativeLaunch = properties.memoryPoolsSupported = 1;
  properties.unifiedAddressing = properties.canMapHostMemory = 1;
  properties.hostRegisterSupported = 1;
  properties.managedMemory = device.features.hasManagedMemory;
  properties.concurrentManagedAccess = device.features.hasConcurrentManagedAccess;
  properties.integrated = properties.pageableMemoryAccess = device.features.sharesHostMemory;
  properties.pageableMemoryAccessUsesHostPageTables = device.features.sharesHostMemory;
  properties.directManagedMemAccessFromHost = device.features.sharesHostMemory;
  properties.hostNativeAtomicSupported = device.features.sharesHostMemory;
  properties.canUseHostPointerForRegisteredMem = device.features.sharesHostMemory;
  return properties;
}

int attributeOf(const Context &context, cudaDeviceAttr attribute) {
  const DeviceDescription &device = context.device().description();
  cudaDeviceProp properties = propertiesOf(context);
  const std::pair<cudaDeviceAttr, size_t> values[] = {
      {cudaDevAttrMaxThreadsPerBlock, properties.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, properties.maxThreadsDim[0]},
      {cudaDevAttrMaxBlockDimY, properties.maxThreadsDim[1]},
      {cudaDevAttrMaxBlockDimZ, properties.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimX, properties.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, properties.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, properties.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, properties.sharedMemPerBlock},
      {cudaDevAttrTotalConstantMemory, properties.totalConstMem},
      {cudaDevAttrWarpSize, properties.warpSize},
      {cudaDevAttrMaxPitch, properties.memPitch},
      {cudaDevAttrMaxRegistersPerBlock, properties.regsPerBlock},
      {cudaDevAttrClockRate, device.clockKilohertz},
      {cudaDevAttrTextureAlignment, properties.textureAlignment},
      {cudaDevAttrGpuOverlap, 1},
      {cudaDevAttrMultiProcessorCount, properties.multiProcessorCount},
      {cudaDevAttrKernelExecTimeout, 0},
      {cudaDevAttrIntegrated, properties.integrated},
      {cudaDevAttrCanMapHostMemory, properties.canMapHostMemory},
      {cudaDevAttrComputeMode, cudaComputeModeDefault},
      {cudaDevAttrConcurrentKernels, properties.concurrentKernels},
      {cudaDevAttrEccEnabled, properties.ECCEnabled},
      {cudaDevAttrPciBusId, properties.pciBusID},
      {cudaDevAttrPciDeviceId, properties.pciDeviceID},
      {cudaDevAttrTccDriver, properties.tccDriver},
      {cudaDevAttrMemoryClockRate, device.memoryClockKilohertz},
      {cudaDevAttrGlobalMemoryBusWidth, properties.memoryBusWidth},
      {cudaDevAttrL2CacheSize, properties.l2CacheSize},
      {cudaDevAttrMaxThreadsPerMultiProcessor, properties.maxThreadsPerMultiProcessor},
      {cudaDevAttrAsyncEngineCount, properties.asyncEngineCount},
      {cudaDevAttrUnifiedAddressing, properties.unifiedAddressing},
      {cudaDevAttrPciDomainId, properties.pciDomainID},
      {cudaDevAttrTexturePitchAlignment, properties.texturePitchAlignment},
      {cudaDevAttrComputeCapabilityMajor, properties.major},
      {cudaDevAttrComputeCapabilityMinor, properties.minor},
      {cudaDevAttrStreamPrioritiesSupported, properties.streamPrioritiesSupported},
      {cudaDevAttrGlobalL1CacheSupported, properties.globalL1CacheSupported},
      {cudaDevAttrLocalL1CacheSupported, properties.localL1CacheSupported},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, properties.sharedMemPerMultiprocessor},
      {cudaDevAttrMaxRegistersPerMultiprocessor, properties.regsPerMultiprocessor},
      {cudaDevAttrManagedMemory, properties.managedMemory},
      {cudaDevAttrIsMultiGpuBoard, properties.isMultiGpuBoard},
      {cudaDevAttrMultiGpuBoardGroupID, properties.multiGpuBoardGroupID},
      {cudaDevAttrHostNativeAtomicSupported, properties.hostNativeAtomicSupported},
      {cudaDevAttrSingleToDoublePrecisionPerfRatio, 2},
      {cudaDevAttrPageableMemoryAccess, properties.pageableMemoryAccess},
      {cudaDevAttrConcurrentManagedAccess, properties.concurrentManagedAccess},
      {cudaDevAttrComputePreemptionSupported, properties.computePreemptionSupported},
      {cudaDevAttrCanUseHostPointerForRegisteredMem, properties.canUseHostPointerForRegisteredMem},
      {cudaDevAttrCooperativeLaunch, properties.cooperativeLaunch},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, properties.sharedMemPerBlockOptin},
      {cudaDevAttrHostRegisterSupported, properties.hostRegisterSupported},
      {cudaDevAttrPageableMemoryAccessUsesHostPageTables,
       properties.pageableMemoryAccessUsesHostPageTables},
      {cudaDevAttrDirectManagedMemAccessFromHost, properties.directManagedMemAccessFromHost},
      {cudaDevAttrMaxBlocksPerMultiprocessor, properties.maxBlocksPerMultiProcessor},
      {cudaDevAttrMaxPersistingL2CacheSize, properties.persistingL2CacheMaxSize},
      {cudaDevAttrMaxAccessPolicyWindowSize, properties.accessPolicyMaxWindowSize},
      {cudaDevAttrReservedSharedMemoryPerBlock, properties.reservedSharedMemPerBlock},
      {cudaDevAttrMemoryPoolsSupported, properties.memoryPoolsSupported},
      {cudaDevAttrMaxTexture1DWidth, properties.maxTexture1D},
      {cudaDevAttrMaxTexture2DWidth, properties.maxTexture2D[0]},
      {cudaDevAttrMaxTexture2DHeight, properties.maxTexture2D[1]},
      {cudaDevAttrMaxTexture3DWidth, properties.maxTexture3D[0]},
      {cudaDevAttrMaxTexture3DHeight, properties.maxTexture3D[1]},
      {cudaDevAttrMaxTexture3DDepth, properties.maxTexture3D[2]},
      {cudaDevAttrMaxTexture1DLayeredWidth, properties.maxTexture1DLayered[0]},
      {cudaDevAttrMaxTexture1DLayeredLayers, properties.maxTexture1DLayered[1]},
      {cudaDevAttrMaxTexture2DLayeredWidth, properties.maxTexture2DLayered[0]},
      {cudaDevAttrMaxTexture2DLayeredHeight, properties.maxTexture2DLayered[1]},
      {cudaDevAttrMaxTexture2DLayeredLayers, properties.maxTexture2DLayered[2]},
      {cudaDevAttrMaxTextureCubemapWidth, properties.maxTextureCubemap},
      {cudaDevAttrMaxTextureCubemapLayeredWidth, properties.maxTextureCubemapLayered[0]},
      {cudaDevAttrMaxTextureCubemapLayeredLayers, properties.maxTextureCubemapLayered[1]},
      {cudaDevAttrMaxTexture2DGatherWidth, properties.maxTexture2DGather[0]},
      {cudaDevAttrMaxTexture2DGatherHeight, properties.maxTexture2DGather[1]},
      {cudaDevAttrMaxTexture2DLinearWidth, properties.maxTexture2DLinear[0]},
      {cudaDevAttrMaxTexture2DLinearHeight, properties.maxTexture2DLinear[1]},
      {cudaDevAttrMaxTexture2DLinearPitch, properties.maxTexture2DLinear[2]},
      {cudaDevAttrMaxSurface1DWidth, properties.maxSurface1D},
      {cudaDevAttrMaxSurface2DWidth, properties.maxSurface2D[0]},
      {cudaDevAttrMaxSurface2DHeight, properties.maxSurface2D[1]},
      {cudaDevAttrMaxSurface3DWidth, properties.maxSurface3D[0]},
      {cudaDevAttrMaxSurface3DHeight, properties.maxSurface3D[1]},
      {cudaDevAttrMaxSurface3DDepth, properties.maxSurface3D[2]},
      {cudaDevAttrMaxSurface1DLayeredWidth, properties.maxSurface1DLayered[0]},
      {cudaDevAttrMaxSurface1DLayeredLayers, properties.maxSurface1DLayered[1]},
      {cudaDevAttrMaxSurface2DLayeredWidth, properties.maxSurface2DLayered[0]},
      {cudaDevAttrMaxSurface2DLayeredHeight, properties.maxSurface2DLayered[1]},
      {cudaDevAttrMaxSurface2DLayeredLayers, properties.maxSurface2DLayered[2]},
      {cudaDevAttrMaxSurfaceCubemapWidth, properties.maxSurfaceCubemap},
      {cudaDevAttrMaxSurfaceCubemapLayeredWidth, properties.maxSurfaceCubemapLayered[0]},
      {cudaDevAttrMaxSurfaceCubemapLayeredLayers, properties.maxSurfaceCubemapLayered[1]},
      {cudaDevAttrMaxTexture3DWidthAlt, properties.maxTexture3DAlt[0]},
      {cudaDevAttrMaxTexture3DHeightAlt, properties.maxTexture3DAlt[1]},
      {cudaDevAttrMaxTexture3DDepthAlt, properties.maxTexture3DAlt[2]},
      {cudaDevAttrMaxTexture1DLinearWidth, maxTexture1DLinear},
      {cudaDevAttrSurfaceAlignment, properties.surfaceAlignment},
      {cudaDevAttrHostMemoryPoolsSupported, 1},
      {cudaDevAttrHostNumaMemoryPoolsSupported, 1},
      {cudaDevAttrMemSyncDomainCount, 1},
      {cudaDevAttrNumaId, -1},
  };
  for (auto [name, value] : values)
    if (name == attribute)
      return static_cast<int>(value);
  // The others tell of features that these devices lack.
  require(attribute > 0 && attribute < cudaDevAttrMax);
  return 0;
}

} // namespace xvcc::runtime
