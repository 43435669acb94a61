// AMD's hipFFT, on rocFFT, has cuFFT's calls and values under another prefix.
#include "compat/libraries/fft/Plan.h"

#include "compat/libraries/common/Device.h"
#include "compat/libraries/common/Vendor.h"
#include "compat/libraries/fft/Detour.h"
#include "compat/libraries/fft/OnCpu.h"

namespace xvcc::libraries {
namespace {

const char *nameOf(const FftShape &shape) {
  if (shape.hasRealInput())
    return shape.isDouble() ? "ExecD2Z" : "ExecR2C";
  if (shape.hasRealOutput())
    return shape.isDouble() ? "ExecZ2D" : "ExecC2R";
  return shape.isDouble() ? "ExecZ2Z" : "ExecC2C";
}

class GpuPlan {
public:
  explicit GpuPlan(Family family) : isAmds(family == Family::Amd) {
    check(library().call(prefix() + "Create", &handle));
  }
  GpuPlan(const GpuPlan &) = delete;
  GpuPlan &operator=(const GpuPlan &) = delete;
  ~GpuPlan() { library().call(prefix() + "Destroy", handle); }

  void call(const char *name, auto... arguments) const {
    check(library().call(prefix() + name, handle, arguments...));
  }

private:
  static void check(int status) { require(status == 0, status); }
  std::string prefix() const { return isAmds ? "hipfft" : "cufft"; }
  Vendor &library() const {
    static auto &nvidias = *new Vendor({"libcufft.so.11", "libcufft.so.12"}, "NVIDIA's cuFFT");
    static auto &amds = *new Vendor({"libhipfft.so.0"}, "ROCm's hipFFT and rocFFT");
    return isAmds ? amds : nvidias;
  }

  bool isAmds;
  /// NVIDIA's is an int, which is the low half of this.
  void *handle = nullptr;
};

} // namespace

size_t Plan::make(const FftShape &wanted) {
  require(!run, CUFFT_INVALID_PLAN);
  family = currentFamily();
  shape = wanted;
  if (family == Family::Cpu) {
    run = [transform = std::make_shared<CpuTransform>(planOnCpu(shape))](
              void *input, void *output, int direction, void *, void *) {
      (*transform)(input, output, direction);
    };
    return workBytes = 0;
  }
  std::shared_ptr<GpuPlan> plan;
  onDevice(fftApi, [&] {
    auto embed = [](const FftLayout &layout) {
      return layout.embed.empty() ? nullptr : layout.embed.data();
    };
    plan = std::make_shared<GpuPlan>(family);
    plan->call("SetAutoAllocation", int{allocatesWorkArea});
    plan->call("MakePlanMany64", static_cast<int>(shape.sizes.size()), shape.sizes.data(),
               embed(shape.input), shape.input.stride, shape.input.distance, embed(shape.output),
               shape.output.stride, shape.output.distance, shape.type, shape.batch, &workBytes);
  });
  run = [plan, name = nameOf(shape)](void *input, void *output, int direction, void *area,
                                     void *nativeStream) {
    plan->call("SetStream", nativeStream);
    if (area)
      plan->call("SetWorkArea", area);
    // A real transform has no use for the last argument.
    plan->call(name, input, output, direction);
  };
  return workBytes;
}

void Plan::executeItsOwn(void *input, void *output, int direction) {
  execute(shape.type, input, output,
          shape.hasRealInput()    ? CUFFT_FORWARD
          : shape.hasRealOutput() ? CUFFT_INVERSE
                                  : direction);
}

void Plan::execute(cufftType wanted, void *input, void *output, int direction) {
  require(run != nullptr, CUFFT_INVALID_PLAN);
  require(input && output, CUFFT_INVALID_VALUE);
  require(wanted == shape.type && (direction == CUFFT_FORWARD || direction == CUFFT_INVERSE),
          CUFFT_INVALID_VALUE);
  require(allocatesWorkArea || workArea || workBytes == 0, CUFFT_NO_WORKSPACE);
  if (!needsDetour(shape, family, input == output))
    return submit(fftApi, stream, std::bind_front(run, input, output, direction, workArea));
  if (!dense) {
    auto made = std::make_unique<Plan>();
    made->make({shape.sizes, shape.type, shape.batch});
    dense = std::move(made);
  }
  takeDetour(shape, input, output, stream, [&](void *from, void *to) {
    submit(fftApi, stream, std::bind_front(dense->run, from, to, direction, nullptr));
  });
}

} // namespace xvcc::libraries
