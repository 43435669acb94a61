#include "compat/bundle/BundleText.h"
#include "compat/nvrtc/Compile.h"
#include "ports/Target.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <functional>
#include <system_error>
#include <utility>

using namespace xvcc;
using namespace xvcc::nvrtc;

struct _nvrtcProgram : Program {};

namespace {

void require(bool condition, nvrtcResult result = NVRTC_ERROR_INVALID_INPUT) {
  if (!condition)
    throw Failure{result};
}

nvrtcResult guard(Program *program, const std::function<void()> &body) {
  auto note = [&](const std::string &message) {
    if (program && !message.empty())
      program->log += "nvrtc: error: " + message + "\n";
  };
  try {
    body();
    return NVRTC_SUCCESS;
  } catch (const Failure &failure) {
    note(failure.message);
    return failure.result;
  } catch (const std::bad_alloc &) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::system_error &error) {
    note(error.what());
    return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

nvrtcResult withProgram(Program *program, const std::function<void()> &body) {
  return program ? guard(program, body) : NVRTC_ERROR_INVALID_PROGRAM;
}

Words wordsOf(const char *const *list, int count) {
  require(count == 0 || (count > 0 && list && std::count(list, list + count, nullptr) == 0));
  return {list, list + count};
}

// A text includes its zero.
using Output = std::string(const Program &);
std::string logOf(const Program &program) { return program.log + '\0'; }
std::string textOf(const Program &program) {
  return (program.bundle.empty() ? "" : bundle::toText(program.bundle)) + '\0';
}
std::string imageOf(const Program &program) { return program.bundle; }
std::string nothingOf(const Program &) { return ""; }

nvrtcResult giveSize(Program *program, size_t *size, Output output) {
  return withProgram(program, [&] {
    require(size != nullptr);
    *size = output(*program).size();
  });
}

nvrtcResult give(Program *program, char *buffer, Output output) {
  return withProgram(program, [&] {
    require(buffer != nullptr);
    std::ranges::copy(output(*program), buffer);
  });
}

/// Those of CUDA 13, in order.
std::vector<int> architectures() {
  constexpr unsigned oldest = 75, renamed = 101;
  std::vector<int> numbers;
  for (const Target &target : allTargets)
    if (std::optional<NvidiaName> gpu = NvidiaName::parse(target.name);
        gpu && gpu->number >= oldest && gpu->number != renamed)
      numbers.push_back(static_cast<int>(gpu->number));
  return numbers;
}

} // namespace

const char *nvrtcGetErrorString(nvrtcResult result) {
#define XVCC_NAME(name) #name,
  constexpr const char *names[] = {__XVCC_NVRTC_RESULTS(XVCC_NAME)};
  return static_cast<size_t>(result) < std::size(names) ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
  return guard(nullptr, [&] {
    require(major && minor);
    *major = CUDART_VERSION / 1000;
    *minor = CUDART_VERSION % 1000 / 10;
  });
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
  return guard(nullptr, [&] {
    require(count != nullptr);
    *count = static_cast<int>(architectures().size());
  });
}

nvrtcResult nvrtcGetSupportedArchs(int *numbers) {
  return guard(nullptr, [&] {
    require(numbers != nullptr);
    std::ranges::copy(architectures(), numbers);
  });
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames) {
  return guard(nullptr, [&] {
    require(program != nullptr, NVRTC_ERROR_INVALID_PROGRAM);
    require(source != nullptr);
    _nvrtcProgram made;
    made.name = name && *name ? name : "default_program";
    made.source = source;
    Words texts = wordsOf(headers, headerCount), names = wordsOf(headerNames, headerCount);
    for (size_t index = 0; index < names.size(); ++index)
      made.headers.emplace(names[index], texts[index]);
    *program = new _nvrtcProgram(std::move(made));
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
  if (!program || !*program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*program, nullptr);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
  return withProgram(program, [&] {
    require(expression != nullptr);
    require(!program->wasCompiled, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    program->loweredNames.try_emplace(expression);
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options) {
  return withProgram(program, [&] {
    program->log.clear();
    program->bundle.clear();
    Options read = readOptions(wordsOf(options, optionCount));
    program->wasCompiled = true;
    compile(*program, read);
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
  return withProgram(program, [&] {
    require(expression && name);
    require(program->wasCompiled, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    auto found = program->loweredNames.find(expression);
    require(found != program->loweredNames.end() && !found->second.empty(),
            NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    *name = found->second.c_str();
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) {
  return giveSize(program, size, logOf);
}
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log) {
  return give(program, log, logOf);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size) {
  return giveSize(program, size, textOf);
}
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *text) { return give(program, text, textOf); }

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) {
  return giveSize(program, size, imageOf);
}
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image) {
  return give(program, image, imageOf);
}

nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size) {
  return giveSize(program, size, nothingOf);
}
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *image) {
  return give(program, image, nothingOf);
}

nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size) {
  return giveSize(program, size, nothingOf);
}
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *image) {
  return give(program, image, nothingOf);
}
