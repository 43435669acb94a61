#include "compat/runtime/core/Array.h"
#include "compat/runtime/cuda/Api.h"

#include <algorithm>

using namespace xvcc::runtime;

namespace {

struct Format {
  CUarray_format name;
  int bits;
  cudaChannelFormatKind kind;
};

constexpr Format formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
    {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat},
};

cudaChannelFormatDesc channelsIn(CUarray_format name, unsigned count) {
  const Format *format = std::ranges::find(formats, name, &Format::name);
  if (format == std::end(formats))
    fail(name > CU_AD_FORMAT_FLOAT ? cudaErrorNotSupported : cudaErrorInvalidValue,
         "only signed, unsigned and float channels are supported");
  require(count == 1 || count == 2 || count == 4);
  auto bits = [&](unsigned channel) { return channel < count ? format->bits : 0; };
  return {bits(0), bits(1), bits(2), bits(3), format->kind};
}

CUarray_format nameOf(const cudaChannelFormatDesc &channels) {
  return std::ranges::find_if(formats,
                              [&](const Format &format) {
                                return format.bits == channels.x && format.kind == channels.f;
                              })
      ->name;
}

cudaResourceDesc translated(const CUDA_RESOURCE_DESC &given) {
  require(given.flags == 0);
  cudaResourceDesc resource = {};
  resource.resType = retyped<cudaResourceType>(given.resType);
  if (auto [start, format, count, bytes] = given.res.linear;
      given.resType == CU_RESOURCE_TYPE_LINEAR)
    resource.res.linear = {pointerOf(start), channelsIn(format, count), bytes};
  else if (auto &rows = given.res.pitch2D; given.resType == CU_RESOURCE_TYPE_PITCH2D)
    resource.res.pitch2D = {pointerOf(rows.devPtr), channelsIn(rows.format, rows.numChannels),
                            rows.width, rows.height, rows.pitchInBytes};
  else
    resource.res.array.array = retyped<cudaArray_t>(given.res.array.hArray);
  return resource;
}

CUDA_RESOURCE_DESC translated(const cudaResourceDesc &given) {
  CUDA_RESOURCE_DESC resource = {};
  resource.resType = retyped<CUresourcetype>(given.resType);
  if (auto [start, channels, bytes] = given.res.linear; given.resType == cudaResourceTypeLinear)
    resource.res.linear = {addressOf(start), nameOf(channels),
                           static_cast<unsigned>(channelsOf(channels)), bytes};
  else if (auto &rows = given.res.pitch2D; given.resType == cudaResourceTypePitch2D)
    resource.res.pitch2D = {addressOf(rows.devPtr),
                            nameOf(rows.desc),
                            static_cast<unsigned>(channelsOf(rows.desc)),
                            rows.width,
                            rows.height,
                            rows.pitchInBytes};
  else
    resource.res.array.hArray = retyped<CUarray>(given.res.array.array);
  return resource;
}

/// Integers of 32 bits are read as they are, whatever the flags say.
bool canBeNormalized(const cudaResourceDesc &resource) {
  cudaChannelFormatDesc channels = resource.resType == cudaResourceTypeArray
                                       ? findArray(resource.res.array.array)->format
                                       : resource.res.linear.desc;
  return channels.x < 32;
}

cudaTextureDesc translated(const CUDA_TEXTURE_DESC &given, const cudaResourceDesc &resource) {
  auto has = [&](unsigned flag) { return (given.flags & flag) != 0; };
  cudaTextureDesc sampling = {};
  std::memcpy(sampling.addressMode, given.addressMode, sizeof given.addressMode);
  std::ranges::copy(given.borderColor, sampling.borderColor);
  sampling.filterMode = retyped<cudaTextureFilterMode>(given.filterMode);
  if (!has(CU_TRSF_READ_AS_INTEGER) && canBeNormalized(resource))
    sampling.readMode = cudaReadModeNormalizedFloat;
  sampling.sRGB = has(CU_TRSF_SRGB);
  sampling.normalizedCoords = has(CU_TRSF_NORMALIZED_COORDINATES);
  sampling.seamlessCubemap = has(CU_TRSF_SEAMLESS_CUBEMAP);
  return sampling;
}

} // namespace

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
  return inContext([&] {
    auto [width, height, depth, format, count, flags] = in(shape);
    cudaChannelFormatDesc channels = channelsIn(format, count);
    return cudaMalloc3DArray(retyped<cudaArray_t *>(array), &channels, {width, height, depth},
                             flags);
  });
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
  return inContext([&] {
    cudaChannelFormatDesc channels = channelsIn(in(shape).Format, shape->NumChannels);
    return cudaMallocArray(retyped<cudaArray_t *>(array), &channels, shape->Width, shape->Height);
  });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
  return inContext([&] {
    std::shared_ptr<Array> found = findArray(retyped<cudaArray_t>(array));
    auto [width, height, depth] = found->extent;
    out(shape) = {width,
                  height,
                  depth,
                  nameOf(found->format),
                  static_cast<unsigned>(channelsOf(found->format)),
                  found->flags};
    return cudaSuccess;
  });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array) {
  CUDA_ARRAY3D_DESCRIPTOR whole = {};
  if (CUresult error = cuArray3DGetDescriptor(&whole, array))
    return error;
  if (!shape || whole.Depth != 0)
    return CUDA_ERROR_INVALID_VALUE;
  *shape = {whole.Width, whole.Height, whole.Format, whole.NumChannels};
  return CUDA_SUCCESS;
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
  return inContext([&] {
    cudaResourceDesc memory = translated(in(resource));
    cudaTextureDesc settings = translated(in(sampling), memory);
    return cudaCreateTextureObject(texture, &memory, &settings,
                                   retyped<const cudaResourceViewDesc *>(view));
  });
}

CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource) {
  return inContext([&] {
    cudaResourceDesc memory = translated(in(resource));
    return cudaCreateSurfaceObject(surface, &memory);
  });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject texture) {
  return inContext([&] {
    cudaResourceDesc memory = {};
    check(cudaGetTextureObjectResourceDesc(&memory, texture));
    out(resource) = translated(memory);
    return cudaSuccess;
  });
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject surface) {
  return cuTexObjectGetResourceDesc(resource, surface);
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject texture) {
  return inContext([&] {
    cudaTextureDesc settings = {};
    check(cudaGetTextureObjectTextureDesc(&settings, texture));
    out(sampling) = {};
    std::memcpy(sampling->addressMode, settings.addressMode, sizeof settings.addressMode);
    std::ranges::copy(settings.borderColor, sampling->borderColor);
    sampling->filterMode = retyped<CUfilter_mode>(settings.filterMode);
    sampling->flags = (settings.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) |
                      (settings.normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0);
    return cudaSuccess;
  });
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format format, unsigned channels,
                                            CUdevice device) {
  return initialized([&] {
    cudaChannelFormatDesc description = channelsIn(format, channels);
    return cudaDeviceGetTexture1DLinearMaxWidth(width, &description, device);
  });
}
