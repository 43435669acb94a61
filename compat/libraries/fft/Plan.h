#pragma once

#include "compat/libraries/common/Failure.h"
#include "compat/libraries/fft/Shape.h"
#include "ports/Target.h"

#include <memory>

namespace xvcc::libraries {

inline constexpr Api fftApi = {"cuFFT",
                               {CUFFT_SETUP_FAILED, CUFFT_ALLOC_FAILED, CUFFT_EXEC_FAILED}};

class Plan {
public:
  /// Returns the size of its work area.
  size_t make(const FftShape &wanted);
  void execute(cufftType wanted, void *input, void *output, int direction);
  /// A real transform ignores the direction.
  void executeItsOwn(void *input, void *output, int direction);

  cudaStream_t stream = nullptr;
  bool allocatesWorkArea = true;
  void *workArea = nullptr;
  size_t workBytes = 0;

private:
  FftShape shape = {};
  Family family = Family::Cpu;
  /// For a detour, once one was needed.
  std::unique_ptr<Plan> dense;
  std::function<void(void *input, void *output, int direction, void *workArea, void *nativeStream)>
      run;
};

} // namespace xvcc::libraries
