// flags: -lcuda
#include "driver.cuh"

#include <array>
#include <numeric>

constexpr size_t width = 16, height = 4, size = width * height;

static std::array<unsigned char, size> source, result;
static CUcontext context;
static CUstream stream;

static bool hasArrived() {
  OK(cuCtxSynchronize());
  bool isSame = result == source;
  result = {};
  return isSame;
}

static void allocate() {
  CUdeviceptr address = 0, first = 0;
  size_t available = 0, total = 0, bytes = 0;
  void *pinned = nullptr;
  unsigned flags = 0;
  OK(cuMemGetInfo(&available, &total));
  EXPECT_SAME(available > 0 && available <= total, true);
  OK(cuMemAllocManaged(&address, 256, CU_MEM_ATTACH_GLOBAL));
  OK(cuMemGetAddressRange(&first, &bytes, address + 8));
  EXPECT_SAME(first == address && bytes == 256, true);
  CUmemLocation here = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  OK(cuMemAdvise(address, 256, CU_MEM_ADVISE_SET_READ_MOSTLY, here));
  OK(cuMemPrefetchAsync(address, 256, here, 0, stream));
  OK(cuStreamAttachMemAsync(stream, address, 0, CU_MEM_ATTACH_SINGLE));
  int isManaged = 0, ordinal = -1;
  CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                      CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
  void *values[] = {&isManaged, &ordinal};
  OK(cuPointerGetAttributes(2, attributes, values, address));
  EXPECT_SAME(isManaged == 1 && ordinal == 0, true);
  OK(cuMemFree(address));
  EXPECT_SAME(cuMemFree(address), CUDA_ERROR_INVALID_VALUE);
  EXPECT_SAME(cuPointerGetAttribute(&ordinal, attributes[1], address), CUDA_ERROR_INVALID_VALUE);

  OK(cuMemAllocHost(&pinned, 64));
  OK(cuMemFreeHost(pinned));
  OK(cuMemHostAlloc(&pinned, 64, CU_MEMHOSTALLOC_DEVICEMAP));
  OK(cuMemHostGetFlags(&flags, pinned));
  OK(cuMemHostGetDevicePointer(&address, pinned, 0));
  EXPECT_SAME(flags == CU_MEMHOSTALLOC_DEVICEMAP && address == addressOf(pinned), true);
  std::vector<char> own(1 << 16);
  OK(cuMemHostRegister(own.data(), own.size(), 0));
  EXPECT_SAME(cuMemHostRegister(own.data(), own.size(), 0),
              CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED);
  OK(cuMemHostUnregister(own.data()));
}

static void usePools() {
  CUmemLocation here = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUmemPoolProps properties = {};
  properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = here;
  CUmemoryPool usual = nullptr, own = nullptr, read = nullptr;
  OK(cuDeviceGetDefaultMemPool(&usual, 0));
  OK(cuMemGetDefaultMemPool(&read, &here, properties.allocType));
  EXPECT_SAME(read, usual);
  OK(cuMemPoolCreate(&own, &properties));
  OK(cuDeviceSetMemPool(0, own));
  OK(cuMemGetMemPool(&read, &here, properties.allocType));
  EXPECT_SAME(read, own);

  CUdeviceptr first = 0, second = 0;
  cuuint64_t bytes = UINT64_MAX;
  OK(cuMemPoolSetAttribute(own, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &bytes));
  OK(cuMemAllocAsync(&first, 1024, stream));
  OK(cuMemAllocFromPoolAsync(&second, 2048, own, stream));
  OK(cuMemPoolGetAttribute(own, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &bytes));
  EXPECT_SAME(bytes, 3072);
  OK(cuMemFreeAsync(first, stream));
  OK(cuMemFreeAsync(second, stream));
  OK(cuStreamSynchronize(stream));
  OK(cuMemPoolTrimTo(own, 0));
  OK(cuMemPoolGetAttribute(own, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &bytes));
  EXPECT_SAME(bytes, 0);

  CUmemAccessDesc access = {here, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemAccess_flags flags = CU_MEM_ACCESS_FLAGS_PROT_NONE;
  OK(cuMemPoolSetAccess(own, &access, 1));
  OK(cuMemPoolGetAccess(&flags, own, &here));
  EXPECT_SAME(flags, access.flags);
  OK(cuMemSetMemPool(&here, properties.allocType, usual));
  OK(cuDeviceGetMemPool(&read, 0));
  EXPECT_SAME(read, usual);
  OK(cuMemPoolDestroy(own));
  EXPECT_SAME(cuMemPoolDestroy(usual), CUDA_ERROR_INVALID_VALUE);
}

static void copyRows() {
  Buffer<char> memory(8 * size);
  auto at = [&](int index) { return addressOf(memory.ptr + index * size); };
  OK(cuMemcpyHtoDAsync(at(0), source.data(), size, stream));
  OK(cuMemcpyDtoDAsync(at(1), at(0), size, stream));
  OK(cuMemcpyAsync(at(2), at(1), size, stream));
  OK(cuMemcpyPeerAsync(at(3), context, at(2), context, size, stream));
  OK(cuMemcpyDtoD(at(4), at(3), size));
  OK(cuMemcpy(at(5), at(4), size));
  OK(cuMemcpyPeer(at(6), context, at(5), context, size));
  CUdeviceptr to = at(7), from = at(6);
  size_t bytes = size, firstCopy = 0;
  CUmemcpyAttributes attributes = {};
  attributes.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM;
  OK(cuMemcpyBatchAsync(&to, &from, &bytes, 1, &attributes, &firstCopy, 1, stream));
  OK(cuMemcpyDtoHAsync(result.data(), at(7), size, stream));
  EXPECT_SAME(hasArrived(), true);
}

static void fill() {
  Buffer<unsigned> words(24);
  auto at = [&](int index) { return addressOf(words.ptr + index); };
  OK(cuMemsetD8(at(0), 1, 4));
  OK(cuMemsetD8Async(at(1), 2, 4, stream));
  OK(cuMemsetD16(at(2), 3, 2));
  OK(cuMemsetD16Async(at(3), 4, 2, stream));
  OK(cuMemsetD32(at(4), 5, 1));
  OK(cuMemsetD32Async(at(5), 6, 1, stream));
  OK(cuMemsetD2D8(at(8), 32, 1, 4, 2));
  OK(cuMemsetD2D8Async(at(9), 32, 2, 4, 2, stream));
  OK(cuMemsetD2D16(at(10), 32, 3, 2, 2));
  OK(cuMemsetD2D16Async(at(11), 32, 4, 2, 2, stream));
  OK(cuMemsetD2D32(at(12), 32, 5, 1, 2));
  OK(cuMemsetD2D32Async(at(13), 32, 6, 1, 2, stream));
  EXPECT_SAME(cuMemsetD32(at(0) + 1, 0, 1), CUDA_ERROR_INVALID_VALUE);
  const unsigned row[] = {0x01010101, 0x02020202, 0x30003, 0x40004, 5, 6, 0, 0};
  std::vector<unsigned> got = words.read();
  for (size_t index = 0; index < got.size(); ++index)
    EXPECT_SAME(got[index], row[index % 8]);
}

static CUarray newArray(size_t texels, size_t rows, CUarray_format format, unsigned channels) {
  CUarray array = nullptr;
  CUDA_ARRAY_DESCRIPTOR shape = {texels, rows, format, channels};
  OK(cuArrayCreate(&array, &shape));
  return array;
}

static void copyArrays() {
  CUarray first = newArray(size / 4, 0, CU_AD_FORMAT_FLOAT, 1),
          second = newArray(size / 4, 0, CU_AD_FORMAT_HALF, 2);
  Buffer<char> memory(size);
  OK(cuMemcpyHtoA(first, 0, source.data(), 8));
  OK(cuMemcpyHtoAAsync(first, 8, &source[8], size - 8, stream));
  OK(cuMemcpyAtoD(addressOf(memory.ptr), first, 0, size));
  OK(cuMemcpyDtoA(second, 0, addressOf(memory.ptr), 16));
  OK(cuMemcpyAtoA(second, 16, first, 16, size - 16));
  OK(cuMemcpyAtoH(result.data(), second, 0, 32));
  OK(cuMemcpyAtoHAsync(&result[32], second, 32, size - 32, stream));
  EXPECT_SAME(hasArrived(), true);
  EXPECT_SAME(cuMemcpyHtoA(first, 8, source.data(), size), CUDA_ERROR_INVALID_VALUE);
  CUDA_ARRAY_DESCRIPTOR shape = {};
  OK(cuArrayGetDescriptor(&shape, second));
  EXPECT_SAME(
      shape.Width == size / 4 && shape.Format == CU_AD_FORMAT_HALF && shape.NumChannels == 2, true);
  OK(cuArrayDestroy(first));
  shape.NumChannels = 3;
  EXPECT_SAME(cuArrayCreate(&first, &shape), CUDA_ERROR_INVALID_VALUE);
}

static void copyBoxes() {
  CUarray volume = nullptr;
  CUDA_ARRAY3D_DESCRIPTOR shape = {8, 2, 3, CU_AD_FORMAT_SIGNED_INT32, 1, 0}, read = {};
  OK(cuArray3DCreate(&volume, &shape));
  OK(cuArray3DGetDescriptor(&read, volume));
  EXPECT_SAME(read.Depth == 3 && read.Format == shape.Format, true);
  CUdeviceptr pitched = 0;
  size_t pitch = 0;
  OK(cuMemAllocPitch(&pitched, &pitch, width, height, 4));

  CUDA_MEMCPY3D in = {};
  in.srcMemoryType = CU_MEMORYTYPE_HOST, in.srcHost = source.data(), in.srcPitch = width,
  in.srcHeight = 2;
  in.dstMemoryType = CU_MEMORYTYPE_ARRAY, in.dstArray = volume, in.dstXInBytes = 8, in.dstZ = 1;
  in.WidthInBytes = width, in.Height = 2, in.Depth = 2;
  CUDA_MEMCPY3D_PEER across = {};
  across.srcMemoryType = CU_MEMORYTYPE_ARRAY, across.srcArray = volume, across.srcXInBytes = 8,
  across.srcZ = 1;
  across.dstMemoryType = CU_MEMORYTYPE_DEVICE, across.dstDevice = pitched, across.dstPitch = pitch,
  across.dstHeight = 2;
  across.srcContext = across.dstContext = context;
  across.WidthInBytes = width, across.Height = 2, across.Depth = 2;
  CUDA_MEMCPY2D out = {};
  out.srcMemoryType = CU_MEMORYTYPE_UNIFIED, out.srcDevice = pitched, out.srcPitch = pitch;
  out.dstMemoryType = CU_MEMORYTYPE_HOST, out.dstHost = result.data(), out.dstPitch = width;
  out.WidthInBytes = width, out.Height = height;

  OK(cuMemcpy3D(&in));
  OK(cuMemcpy3DPeer(&across));
  OK(cuMemcpy2D(&out));
  EXPECT_SAME(hasArrived(), true);
  source[0] = 200;
  OK(cuMemcpy3DAsync(&in, stream));
  OK(cuMemcpy3DPeerAsync(&across, stream));
  OK(cuMemcpy2DAsync(&out, stream));
  EXPECT_SAME(hasArrived(), true);
  OK(cuMemcpy2DUnaligned(&out));
  EXPECT_SAME(hasArrived(), true);
  in.dstZ = 2;
  EXPECT_SAME(cuMemcpy3D(&in), CUDA_ERROR_INVALID_VALUE);
}

__global__ void sample(CUtexObject normalized, CUtexObject whole, CUsurfObject surface, Log *out) {
  EXPECT(tex2D<float>(normalized, 0.5F, 0.5F), 200.F / 255);
  EXPECT(tex2DLod<float>(normalized, 0.5F, 0.5F, 2.F), 200.F / 255);
  EXPECT(tex1Dfetch<unsigned char>(whole, 3), 4);
  EXPECT(surf2Dread<unsigned char>(surface, 1, 1), 18);
}

static void useTextures() {
  CUDA_RESOURCE_DESC inArray = {}, linear = {}, read = {};
  CUDA_ARRAY3D_DESCRIPTOR shape = {
      width, height, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, CUDA_ARRAY3D_SURFACE_LDST};
  OK(cuArray3DCreate(&inArray.res.array.hArray, &shape));
  EXPECT_OK(cudaMemcpy2DToArray(reinterpret_cast<cudaArray_t>(inArray.res.array.hArray), 0, 0,
                                source.data(), width, width, height, cudaMemcpyHostToDevice));
  Buffer<unsigned char> bytes({source.begin(), source.end()});
  linear.resType = CU_RESOURCE_TYPE_LINEAR;
  linear.res.linear = {addressOf(bytes.ptr), CU_AD_FORMAT_UNSIGNED_INT8, 1, size};

  CUtexObject normalized = 0, whole = 0;
  CUsurfObject surface = 0;
  CUDA_TEXTURE_DESC sampling = {};
  OK(cuTexObjectCreate(&normalized, &inArray, &sampling, nullptr));
  sampling.flags = CU_TRSF_READ_AS_INTEGER;
  OK(cuTexObjectCreate(&whole, &linear, &sampling, nullptr));
  OK(cuSurfObjectCreate(&surface, &inArray));
  Buffer<Log> log(1);
  sample<<<1, 1>>>(normalized, whole, surface, log.ptr);
  judge(log.read()[0]);

  OK(cuTexObjectGetTextureDesc(&sampling, normalized));
  EXPECT_SAME(sampling.flags & CU_TRSF_READ_AS_INTEGER, 0);
  OK(cuTexObjectGetResourceDesc(&read, whole));
  EXPECT_SAME(read.res.linear.format == shape.Format && read.res.linear.sizeInBytes == size, true);
  OK(cuSurfObjectGetResourceDesc(&read, surface));
  EXPECT_SAME(read.res.array.hArray, inArray.res.array.hArray);
  OK(cuTexObjectDestroy(whole));
  OK(cuSurfObjectDestroy(surface));
}

int main() {
  std::iota(source.begin(), source.end(), 1);
  context = start();
  OK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  allocate();
  usePools();
  copyRows();
  fill();
  copyArrays();
  copyBoxes();
  useTextures();
  return finish();
}
