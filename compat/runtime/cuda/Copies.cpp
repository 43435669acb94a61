// The driver API measures an array in bytes where the runtime API counts its texels, and names the
// kind of each side where that names a direction.
#include "compat/runtime/cuda/Copies.h"

#include "compat/runtime/core/Array.h"
#include "compat/runtime/core/Context.h"
#include "compat/runtime/cudart/Copies.h"

namespace xvcc::runtime {
namespace {

using runtime::boxOf;

struct Side {
  CUmemorytype type;
  const void *host = nullptr;
  CUdeviceptr device = 0;
  CUarray array = nullptr;
  cudaPos position = {};
  size_t pitch = 0;
  size_t height = 0;
};

Side onHost(const void *pointer) { return {CU_MEMORYTYPE_HOST, pointer}; }
Side onDevice(CUdeviceptr address) { return {CU_MEMORYTYPE_DEVICE, nullptr, address}; }
Side anywhere(CUdeviceptr address) { return {CU_MEMORYTYPE_UNIFIED, nullptr, address}; }
Side inArray(CUarray array, size_t offset) {
  return {CU_MEMORYTYPE_ARRAY, nullptr, 0, array, {offset, 0, 0}};
}

size_t unitOf(cudaArray_t array) { return array ? texelBytesOf(findArray(array)->format) : 1; }

void place(const Side &side, cudaArray_t &array, cudaPos &position, cudaPitchedPtr &rows) {
  require(side.type >= CU_MEMORYTYPE_HOST && side.type <= CU_MEMORYTYPE_UNIFIED);
  if (side.type == CU_MEMORYTYPE_ARRAY)
    array = retyped<cudaArray_t>(side.array);
  else
    rows = {side.type == CU_MEMORYTYPE_HOST ? const_cast<void *>(side.host)
                                            : pointerOf(side.device),
            side.pitch, side.pitch, side.height};
  require(side.position.x % unitOf(array) == 0);
  position = {side.position.x / unitOf(array), side.position.y, side.position.z};
}

cudaMemcpy3DParms boxOf(const Side &to, const Side &from, cudaExtent bytes) {
  cudaMemcpy3DParms box = {};
  place(to, box.dstArray, box.dstPos, box.dstPtr);
  place(from, box.srcArray, box.srcPos, box.srcPtr);
  size_t unit = std::max(unitOf(box.dstArray), unitOf(box.srcArray));
  require(bytes.width % unit == 0);
  box.extent = {bytes.width / unit, bytes.height, bytes.depth};
  bool toHost = to.type == CU_MEMORYTYPE_HOST;
  box.kind = to.type == CU_MEMORYTYPE_UNIFIED || from.type == CU_MEMORYTYPE_UNIFIED
                 ? cudaMemcpyDefault
             : from.type == CU_MEMORYTYPE_HOST
                 ? (toHost ? cudaMemcpyHostToHost : cudaMemcpyHostToDevice)
                 : (toHost ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice);
  return box;
}

cudaMemcpy3DParms boxOf(const CUDA_MEMCPY2D &copy) {
  return boxOf({copy.dstMemoryType,
                copy.dstHost,
                copy.dstDevice,
                copy.dstArray,
                {copy.dstXInBytes, copy.dstY, 0},
                copy.dstPitch},
               {copy.srcMemoryType,
                copy.srcHost,
                copy.srcDevice,
                copy.srcArray,
                {copy.srcXInBytes, copy.srcY, 0},
                copy.srcPitch},
               {copy.WidthInBytes, copy.Height, 1});
}

// It has its contexts where the other has reserved members.
cudaMemcpy3DParms boxOf(const CUDA_MEMCPY3D_PEER &copy) {
  return boxOf(retyped<CUDA_MEMCPY3D>(copy));
}

CUresult transferOf(Ordering ordering, const auto &describe) {
  return onStream(ordering.stream, [&] {
    transfer(describe(), ordering);
    return cudaSuccess;
  });
}

CUresult copyRow(const Side &to, const Side &from, size_t size, Ordering ordering) {
  return transferOf(ordering, [&] { return boxOf(to, from, {size, 1, 1}); });
}

CUresult copyBox(const auto *copy, Ordering ordering) {
  return transferOf(ordering, [&] { return boxOf(in(copy)); });
}

CUresult fill(CUdeviceptr to, size_t pitch, auto value, size_t width, size_t height,
              Ordering ordering) {
  return transferOf(ordering, [&] {
    return cudaMemsetParams{pointerOf(to), pitch, value, sizeof value, width, height};
  });
}

Side sideOf(cudaArray_t array, cudaPos position, const cudaPitchedPtr &rows, bool isOnDevice,
            cudaMemcpyKind kind) {
  Side side = array                       ? inArray(retyped<CUarray>(array), 0)
              : kind == cudaMemcpyDefault ? anywhere(addressOf(rows.ptr))
              : isOnDevice                ? onDevice(addressOf(rows.ptr))
                                          : onHost(rows.ptr);
  side.position = {position.x * unitOf(array), position.y, position.z};
  side.pitch = rows.pitch;
  side.height = rows.ysize;
  return side;
}

} // namespace

cudaMemcpy3DParms boxOf(const CUDA_MEMCPY3D &copy) {
  require(copy.srcLOD == 0 && copy.dstLOD == 0);
  return boxOf({copy.dstMemoryType,
                copy.dstHost,
                copy.dstDevice,
                copy.dstArray,
                {copy.dstXInBytes, copy.dstY, copy.dstZ},
                copy.dstPitch,
                copy.dstHeight},
               {copy.srcMemoryType,
                copy.srcHost,
                copy.srcDevice,
                copy.srcArray,
                {copy.srcXInBytes, copy.srcY, copy.srcZ},
                copy.srcPitch,
                copy.srcHeight},
               {copy.WidthInBytes, copy.Height, copy.Depth});
}

CUDA_MEMCPY3D copyOf(const cudaMemcpy3DParms &box) {
  Side from = sideOf(box.srcArray, box.srcPos, box.srcPtr, readsDevice(box.kind), box.kind);
  Side to = sideOf(box.dstArray, box.dstPos, box.dstPtr, writesDevice(box.kind), box.kind);
  return {from.position.x,
          from.position.y,
          from.position.z,
          0,
          from.type,
          from.host,
          from.device,
          from.array,
          nullptr,
          from.pitch,
          from.height,
          to.position.x,
          to.position.y,
          to.position.z,
          0,
          to.type,
          const_cast<void *>(to.host),
          to.device,
          to.array,
          nullptr,
          to.pitch,
          to.height,
          box.extent.width * std::max(unitOf(box.dstArray), unitOf(box.srcArray)),
          box.extent.height,
          box.extent.depth};
}

} // namespace xvcc::runtime

using namespace xvcc::runtime;

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return copyRow(anywhere(to), anywhere(from), size, waiting);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return copyRow(anywhere(to), anywhere(from), size, queuedOn(stream));
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size) {
  return copyRow(onDevice(to), onHost(from), size, waiting);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
  return copyRow(onDevice(to), onHost(from), size, queuedOn(stream));
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size) {
  return copyRow(onHost(to), onDevice(from), size, waiting);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) {
  return copyRow(onHost(to), onDevice(from), size, queuedOn(stream));
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return copyRow(onDevice(to), onDevice(from), size, waiting);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return copyRow(onDevice(to), onDevice(from), size, queuedOn(stream));
}

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t size) {
  return copyRow(inArray(to, offset), onHost(from), size, waiting);
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void *from, size_t size,
                           CUstream stream) {
  return copyRow(inArray(to, offset), onHost(from), size, queuedOn(stream));
}

CUresult cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t size) {
  return copyRow(onHost(to), inArray(from, offset), size, waiting);
}

CUresult cuMemcpyAtoHAsync(void *to, CUarray from, size_t offset, size_t size, CUstream stream) {
  return copyRow(onHost(to), inArray(from, offset), size, queuedOn(stream));
}

CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size) {
  return copyRow(inArray(to, offset), onDevice(from), size, waiting);
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size) {
  return copyRow(onDevice(to), inArray(from, offset), size, waiting);
}

CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t size) {
  return copyRow(inArray(to, toOffset), inArray(from, fromOffset), size, waiting);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return copyBox(copy, waiting); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
  return copyBox(copy, queuedOn(stream));
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return cuMemcpy2D(copy); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return copyBox(copy, waiting); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
  return copyBox(copy, queuedOn(stream));
}

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) { return copyBox(copy, waiting); }

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream) {
  return copyBox(copy, queuedOn(stream));
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                      size_t size) {
  return inContext([&] {
    return cudaMemcpyPeer(pointerOf(to), contextOf(toContext).ordinal, pointerOf(from),
                          contextOf(fromContext).ordinal, size);
  });
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                           CUcontext fromContext, size_t size, CUstream stream) {
  return onStream(stream, [&] {
    return cudaMemcpyPeerAsync(pointerOf(to), contextOf(toContext).ordinal, pointerOf(from),
                               contextOf(fromContext).ordinal, size, stream);
  });
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return fill(to, 0, value, count, 1, waiting);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fill(to, 0, value, count, 1, queuedOn(stream));
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return fill(to, 0, value, count, 1, waiting);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fill(to, 0, value, count, 1, queuedOn(stream));
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return fill(to, 0, value, count, 1, waiting);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fill(to, 0, value, count, 1, queuedOn(stream));
}

CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                      size_t height) {
  return fill(to, pitch, value, width, height, waiting);
}

CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream) {
  return fill(to, pitch, value, width, height, queuedOn(stream));
}

CUresult cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                       size_t height) {
  return fill(to, pitch, value, width, height, waiting);
}

CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream) {
  return fill(to, pitch, value, width, height, queuedOn(stream));
}

CUresult cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
  return fill(to, pitch, value, width, height, waiting);
}

CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                            size_t height, CUstream stream) {
  return fill(to, pitch, value, width, height, queuedOn(stream));
}
