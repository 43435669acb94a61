#include "compat/runtime/core/Platform.h"
#include "compat/runtime/cuda/Api.h"
#include "compat/runtime/cudart/Properties.h"

#include <cstdio>

using namespace xvcc::runtime;

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  return initialized([&] {
    out(device) = contextAt(ordinal).ordinal;
    return cudaSuccess;
  });
}

CUresult cuDeviceGetName(char *name, int capacity, CUdevice device) {
  return initialized([&] {
    require(name && capacity > 0);
    std::snprintf(name, capacity, "%s", contextAt(device).device().description().name.c_str());
    return cudaSuccess;
  });
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
  return initialized([&] {
    out(bytes) = contextAt(device).device().description().memoryBytes;
    return cudaSuccess;
  });
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
  return initialized([&] {
    out(uuid) = propertiesOf(contextAt(device)).uuid;
    return cudaSuccess;
  });
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
  return initialized([&] {
    out(major) = contextAt(device).capability() / 10;
    out(minor) = contextAt(device).capability() % 10;
    return cudaSuccess;
  });
}
