#include "compat/libraries/common/Device.h"
#include "compat/libraries/common/Vendor.h"
#include "compat/libraries/common/Version.h"
#include "compat/libraries/random/Generator.h"

using namespace xvcc;
using namespace xvcc::libraries;

/// It is either xvcc's or NVIDIA's.
struct curandGenerator_st {
  std::unique_ptr<Generator> own;
  std::shared_ptr<void> nvidias;
  cudaStream_t stream = nullptr;
};

namespace {

constexpr Api api = {"cuRAND",
                     {CURAND_STATUS_INITIALIZATION_FAILED, CURAND_STATUS_ALLOCATION_FAILED,
                      CURAND_STATUS_LAUNCH_FAILURE}};

Vendor &nvidia() {
  static auto &library = *new Vendor({"libcurand.so.10"}, "NVIDIA's cuRAND");
  return library;
}

void callNvidia(const char *name, auto... arguments) {
  int status = nvidia().call(name, arguments...);
  require(status == 0, status);
}

curandStatus_t guard(const std::function<void()> &body) {
  return static_cast<curandStatus_t>(statusOf(api, body));
}

/// Runs `own`, or else NVIDIA's function of that name in the stream's order.
curandStatus_t perform(const char *name, curandGenerator_t generator,
                       const std::function<void(Generator &)> &own, auto... arguments) {
  return guard([&] {
    require(generator != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    if (generator->own)
      return own(*generator->own);
    submit(api, generator->stream, [=, nvidias = generator->nvidias](void *stream) {
      callNvidia("curandSetStream", nvidias.get(), stream);
      callNvidia(name, nvidias.get(), arguments...);
    });
  });
}

template <class Number>
curandStatus_t generate(const char *name, curandGenerator_t generator, Distribution distribution,
                        Number *output, size_t count, auto... shape) {
  return perform(
      name, generator,
      [&](Generator &own) {
        auto [mean, deviation] = std::array<double, 2>{shape...};
        require(distribution != Distribution::Poisson || mean > 0, CURAND_STATUS_OUT_OF_RANGE);
        require(output || count == 0, CURAND_STATUS_LAUNCH_FAILURE);
        own.generate({{},
                      0,
                      0,
                      0,
                      distribution,
                      std::is_same_v<Number, double>,
                      mean,
                      deviation,
                      output,
                      count},
                     generator->stream);
      },
      output, count, shape...);
}

void refuseAsQuasirandom(Generator &) { throw Failure{CURAND_STATUS_TYPE_ERROR}; }

} // namespace

curandStatus_t curandGetVersion(int *version) {
  return guard([&] {
    require(version != nullptr, CURAND_STATUS_OUT_OF_RANGE);
    *version = CURAND_VERSION;
  });
}

curandStatus_t curandGetProperty(libraryPropertyType type, int *value) {
  return giveVersionPart(type, value, CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH)
             ? CURAND_STATUS_SUCCESS
             : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
  return guard([&] {
    require(generator != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    if (currentFamily() != Family::Nvidia) {
      *generator =
          new curandGenerator_st{std::make_unique<Generator>(type, /*isOnHost=*/false), {}};
      return;
    }
    void *made = nullptr;
    callNvidia("curandCreateGenerator", &made, type);
    *generator = new curandGenerator_st{
        {}, {made, [](void *nvidias) { nvidia().call("curandDestroyGenerator", nvidias); }}};
  });
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
  return guard([&] {
    require(generator != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    *generator = new curandGenerator_st{std::make_unique<Generator>(type, /*isOnHost=*/true), {}};
  });
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return guard([&] {
    require(generator != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    delete generator;
  });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return guard([&] {
    require(generator != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    generator->stream = stream;
  });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  return perform(__func__, generator, [&](Generator &own) { own.setSeed(seed); }, seed);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return perform(__func__, generator, [&](Generator &own) { own.setOffset(offset); }, offset);
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return perform(__func__, generator, [&](Generator &own) { own.setOrdering(ordering); }, ordering);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return perform(__func__, generator, [&](Generator &own) { own.seedAgain(generator->stream); });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned count) {
  return perform(__func__, generator, refuseAsQuasirandom, count);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *output,
                                      size_t count) {
  return perform(__func__, generator, refuseAsQuasirandom, output, count);
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) {
  return generate(__func__, generator, Distribution::Bits, output, count);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count) {
  return generate(__func__, generator, Distribution::Uniform, output, count);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output,
                                           size_t count) {
  return generate(__func__, generator, Distribution::Uniform, output, count);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count,
                                    float mean, float deviation) {
  return generate(__func__, generator, Distribution::Normal, output, count, mean, deviation);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                          double mean, double deviation) {
  return generate(__func__, generator, Distribution::Normal, output, count, mean, deviation);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count,
                                       float mean, float deviation) {
  return generate(__func__, generator, Distribution::LogNormal, output, count, mean, deviation);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *output,
                                             size_t count, double mean, double deviation) {
  return generate(__func__, generator, Distribution::LogNormal, output, count, mean, deviation);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *output, size_t count,
                                     double mean) {
  return generate(__func__, generator, Distribution::Poisson, output, count, mean);
}
