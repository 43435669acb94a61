#include "compat/libraries/common/Version.h"
#include "compat/libraries/fft/Plan.h"

#include <cufftXt.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

using namespace xvcc::libraries;

namespace {

std::mutex mutex;
cufftHandle lastHandle = 0;

auto &plans() {
  static auto &all = *new std::map<cufftHandle, std::shared_ptr<Plan>>;
  return all;
}

cufftResult guard(const std::function<void()> &body) {
  return static_cast<cufftResult>(statusOf(fftApi, body));
}

template <class T> void give(T *result, T value) {
  require(result != nullptr, CUFFT_INVALID_VALUE);
  *result = value;
}

std::shared_ptr<Plan> findPlan(cufftHandle handle) {
  std::scoped_lock lock(mutex);
  auto found = plans().find(handle);
  require(found != plans().end(), CUFFT_INVALID_PLAN);
  return found->second;
}

void create(cufftHandle *handle, std::shared_ptr<Plan> plan = std::make_shared<Plan>()) {
  std::scoped_lock lock(mutex);
  give(handle, ++lastHandle);
  plans().emplace(*handle, std::move(plan));
}

void createAndMake(cufftHandle *handle, const FftShape &shape) {
  auto plan = std::make_shared<Plan>();
  plan->make(shape);
  create(handle, plan);
}

size_t workBytesOf(const FftShape &shape) {
  Plan trial;
  trial.allocatesWorkArea = false;
  return trial.make(shape);
}

FftShape denseShape(const Sizes &sizes, cufftType type, long long batch) {
  constexpr std::array types = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
  require(std::ranges::count(types, type) == 1, CUFFT_INVALID_TYPE);
  require(batch > 0 && std::ranges::min(sizes) > 0, CUFFT_INVALID_SIZE);
  return {sizes, type, batch};
}

template <class Size>
FftShape shapeOf(int rank, Size *n, Size *inEmbed, Size inStride, Size inDistance, Size *outEmbed,
                 Size outStride, Size outDistance, cufftType type, Size batch) {
  require(rank >= 1 && rank <= 3, CUFFT_INVALID_SIZE);
  require(n != nullptr, CUFFT_INVALID_VALUE);
  FftShape shape = denseShape(Sizes(n, n + rank), type, batch);
  // Without them, the strides and distances are not read.
  if (inEmbed || outEmbed) {
    require(inEmbed && outEmbed && std::min({inStride, outStride, inDistance, outDistance}) > 0,
            CUFFT_INVALID_VALUE);
    shape.input = {Sizes(inEmbed, inEmbed + rank), inStride, inDistance};
    shape.output = {Sizes(outEmbed, outEmbed + rank), outStride, outDistance};
  }
  return shape;
}

cufftType transformBetween(cudaDataType input, cudaDataType output) {
  constexpr std::tuple<cudaDataType, cudaDataType, cufftType> all[] = {
      {CUDA_C_32F, CUDA_C_32F, CUFFT_C2C}, {CUDA_R_32F, CUDA_C_32F, CUFFT_R2C},
      {CUDA_C_32F, CUDA_R_32F, CUFFT_C2R}, {CUDA_C_64F, CUDA_C_64F, CUFFT_Z2Z},
      {CUDA_R_64F, CUDA_C_64F, CUFFT_D2Z}, {CUDA_C_64F, CUDA_R_64F, CUFFT_Z2D}};
  for (auto [from, to, type] : all)
    if (from == input && to == output)
      return type;
  throw Failure{CUFFT_NOT_SUPPORTED, "a transform must be of floats or of doubles"};
}

} // namespace

cufftResult cufftGetVersion(int *version) {
  return guard([&] { give(version, CUFFT_VERSION); });
}

cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
  return giveVersionPart(type, value, CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH)
             ? CUFFT_SUCCESS
             : CUFFT_INVALID_TYPE;
}

cufftResult cufftCreate(cufftHandle *plan) {
  return guard([&] { create(plan); });
}

cufftResult cufftDestroy(cufftHandle plan) {
  return guard([&] {
    std::shared_ptr<Plan> last = findPlan(plan);
    std::scoped_lock lock(mutex);
    plans().erase(plan);
  });
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  return guard([&] { findPlan(plan)->stream = stream; });
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates) {
  return guard([&] { findPlan(plan)->allocatesWorkArea = allocates != 0; });
}

cufftResult cufftSetWorkArea(cufftHandle plan, void *workArea) {
  return guard([&] { findPlan(plan)->workArea = workArea; });
}

cufftResult cufftGetSize(cufftHandle plan, size_t *workBytes) {
  return guard([&] { give(workBytes, findPlan(plan)->workBytes); });
}

cufftResult cufftPlan1d(cufftHandle *plan, int nx, cufftType type, int batch) {
  return guard([&] { createAndMake(plan, denseShape({nx}, type, batch)); });
}

cufftResult cufftPlan2d(cufftHandle *plan, int nx, int ny, cufftType type) {
  return guard([&] { createAndMake(plan, denseShape({nx, ny}, type, 1)); });
}

cufftResult cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type) {
  return guard([&] { createAndMake(plan, denseShape({nx, ny, nz}, type, 1)); });
}

cufftResult cufftPlanMany(cufftHandle *plan, int rank, int *n, int *inEmbed, int inStride,
                          int inDistance, int *outEmbed, int outStride, int outDistance,
                          cufftType type, int batch) {
  return guard([&] {
    createAndMake(plan, shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed, outStride,
                                outDistance, type, batch));
  });
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch,
                            size_t *workBytes) {
  return guard([&] { give(workBytes, findPlan(plan)->make(denseShape({nx}, type, batch))); });
}

cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *workBytes) {
  return guard([&] { give(workBytes, findPlan(plan)->make(denseShape({nx, ny}, type, 1))); });
}

cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t *workBytes) {
  return guard([&] { give(workBytes, findPlan(plan)->make(denseShape({nx, ny, nz}, type, 1))); });
}

cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int *n, int *inEmbed, int inStride,
                              int inDistance, int *outEmbed, int outStride, int outDistance,
                              cufftType type, int batch, size_t *workBytes) {
  return guard([&] {
    give(workBytes, findPlan(plan)->make(shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed,
                                                 outStride, outDistance, type, batch)));
  });
}

cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long *n, long long *inEmbed,
                                long long inStride, long long inDistance, long long *outEmbed,
                                long long outStride, long long outDistance, cufftType type,
                                long long batch, size_t *workBytes) {
  return guard([&] {
    give(workBytes, findPlan(plan)->make(shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed,
                                                 outStride, outDistance, type, batch)));
  });
}

cufftResult cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch, size_t *workBytes) {
  return guard([&] {
    findPlan(plan);
    give(workBytes, workBytesOf(denseShape({nx}, type, batch)));
  });
}

cufftResult cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *workBytes) {
  return guard([&] {
    findPlan(plan);
    give(workBytes, workBytesOf(denseShape({nx, ny}, type, 1)));
  });
}

cufftResult cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                           size_t *workBytes) {
  return guard([&] {
    findPlan(plan);
    give(workBytes, workBytesOf(denseShape({nx, ny, nz}, type, 1)));
  });
}

cufftResult cufftGetSizeMany(cufftHandle plan, int rank, int *n, int *inEmbed, int inStride,
                             int inDistance, int *outEmbed, int outStride, int outDistance,
                             cufftType type, int batch, size_t *workBytes) {
  return guard([&] {
    findPlan(plan);
    give(workBytes, workBytesOf(shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed, outStride,
                                        outDistance, type, batch)));
  });
}

cufftResult cufftGetSizeMany64(cufftHandle plan, int rank, long long *n, long long *inEmbed,
                               long long inStride, long long inDistance, long long *outEmbed,
                               long long outStride, long long outDistance, cufftType type,
                               long long batch, size_t *workBytes) {
  return guard([&] {
    findPlan(plan);
    give(workBytes, workBytesOf(shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed, outStride,
                                        outDistance, type, batch)));
  });
}

cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t *workBytes) {
  return guard([&] { give(workBytes, workBytesOf(denseShape({nx}, type, batch))); });
}

cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t *workBytes) {
  return guard([&] { give(workBytes, workBytesOf(denseShape({nx, ny}, type, 1))); });
}

cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t *workBytes) {
  return guard([&] { give(workBytes, workBytesOf(denseShape({nx, ny, nz}, type, 1))); });
}

cufftResult cufftEstimateMany(int rank, int *n, int *inEmbed, int inStride, int inDistance,
                              int *outEmbed, int outStride, int outDistance, cufftType type,
                              int batch, size_t *workBytes) {
  return guard([&] {
    give(workBytes, workBytesOf(shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed, outStride,
                                        outDistance, type, batch)));
  });
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *input, cufftComplex *output,
                         int direction) {
  return guard([&] { findPlan(plan)->execute(CUFFT_C2C, input, output, direction); });
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *input, cufftComplex *output) {
  return guard([&] { findPlan(plan)->execute(CUFFT_R2C, input, output, CUFFT_FORWARD); });
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *input, cufftReal *output) {
  return guard([&] { findPlan(plan)->execute(CUFFT_C2R, input, output, CUFFT_INVERSE); });
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleComplex *output,
                         int direction) {
  return guard([&] { findPlan(plan)->execute(CUFFT_Z2Z, input, output, direction); });
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *input, cufftDoubleComplex *output) {
  return guard([&] { findPlan(plan)->execute(CUFFT_D2Z, input, output, CUFFT_FORWARD); });
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleReal *output) {
  return guard([&] { findPlan(plan)->execute(CUFFT_Z2D, input, output, CUFFT_INVERSE); });
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inEmbed,
                                long long inStride, long long inDistance, cudaDataType inType,
                                long long *outEmbed, long long outStride, long long outDistance,
                                cudaDataType outType, long long batch, size_t *workBytes,
                                cudaDataType) {
  return guard([&] {
    give(workBytes,
         findPlan(plan)->make(shapeOf(rank, n, inEmbed, inStride, inDistance, outEmbed, outStride,
                                      outDistance, transformBetween(inType, outType), batch)));
  });
}

cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction) {
  return guard([&] { findPlan(plan)->executeItsOwn(input, output, direction); });
}
