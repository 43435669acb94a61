#include "compat/driver/options/Request.h"

#include "compat/driver/Messages.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

Phase phaseOf(const CommandLine &line) {
  if (line.has(OPT_M) || line.has(OPT_MM))
    return Phase::Dependencies;
  if (line.has(OPT_preprocess))
    return Phase::Preprocess;
  if (line.has(OPT_syntax_only))
    return Phase::SyntaxOnly;
  if (line.has(OPT_device_only))
    return line.has(OPT_emit_llvm)  ? Phase::DeviceIr
           : line.has(OPT_assembly) ? Phase::Ptx
                                    : Phase::Cubin;
  if (line.has(OPT_assembly) || line.has(OPT_emit_llvm))
    return Phase::HostText;
  // As in nvcc, the earliest phase wins.
  constexpr std::pair<OptionId, Phase> phases[] = {
      {OPT_ptx, Phase::Ptx},         {OPT_cubin, Phase::Cubin},
      {OPT_fatbin, Phase::Fatbin},   {OPT_compile, Phase::Object},
      {OPT_device_c, Phase::Object}, {OPT_device_w, Phase::Object},
      {OPT_lib, Phase::Library},     {OPT_device_link, Phase::DeviceLink}};
  for (auto [id, phase] : phases)
    if (line.has(id))
      return phase;
  return Phase::Link;
}

bool wasPreprocessedByXvcc(StringRef path) {
  auto start = MemoryBuffer::getFileSlice(path, preprocessedMark.size(), 0);
  return start && (*start)->getBuffer() == preprocessedMark;
}

std::optional<InputKind> kindOf(StringRef path, StringRef language) {
  using enum InputKind;
  auto kind = StringSwitch<std::optional<InputKind>>(sys::path::extension(path))
                  .Case(".cu", Cuda)
                  .Case(".c", C)
                  .Cases({".cc", ".cpp", ".cxx", ".c++", ".C"}, Cxx)
                  .Cases({".i", ".ii", ".s", ".S"}, OtherHostSource)
                  .Case(".ptx", Ptx)
                  .Case(".cubin", Cubin)
                  .Cases({".o", ".obj", ".lo", ".a", ".lib", ".so"}, Binary)
                  .Default(std::nullopt);
  if (kind == Binary || sys::path::filename(path).contains(".so."))
    return Binary;
  if (sys::fs::is_regular_file(path) && wasPreprocessedByXvcc(path))
    return PreprocessedCuda;
  if (language.empty())
    return kind;
  return language == "c" ? C : language == "c++" ? Cxx : Cuda;
}

/// A CUDA source is read once for each side, so a pipe is replaced by a file in memory.
Error makeStandardInputRereadable() {
  auto text = MemoryBuffer::getSTDIN();
  if (!text)
    return createFileError(standardInput, text.getError());
  int copy = memfd_create("source", MFD_CLOEXEC);
  if (copy < 0 || dup2(copy, STDIN_FILENO) < 0)
    return createFileError(standardInput, errnoAsErrorCode());
  raw_fd_ostream(copy, /*shouldClose=*/true) << (*text)->getBuffer();
  return Error::success();
}

bool suits(const Input &input, const Request &request) {
  switch (input.kind) {
  case InputKind::Cuda:
  case InputKind::PreprocessedCuda:
    return true;
  case InputKind::Ptx:
    return request.phase == Phase::Cubin || request.phase == Phase::Fatbin ||
           request.phase == Phase::DeviceLink;
  case InputKind::Cubin:
    return request.phase == Phase::Fatbin || request.phase == Phase::DeviceLink;
  case InputKind::Binary:
    return request.combinesInputs();
  default:
    return request.phase < Phase::DeviceIr || request.phase > Phase::Fatbin;
  }
}

} // namespace

bool hasKnownSuffix(StringRef path) { return kindOf(path, "").has_value(); }

Expected<Request> Request::from(const CommandLine &line) {
  Request request{phaseOf(line), {}};
  for (std::string &path : line.values(OPT_INPUT)) {
    if (path == "-" && line.has(OPT_language)) {
      if (Error error = makeStandardInputRereadable())
        return error;
      path = standardInput;
    }
    std::optional<InputKind> kind = kindOf(path, line.last(OPT_language).value_or(""));
    if (!kind)
      return failure("don't know what to do with '" + path + "'; -x cu, c++ or c names a language");
    if (std::error_code error = sys::fs::access(path, sys::fs::AccessMode::Exist))
      return createFileError(path, error);
    if (sys::fs::is_directory(path))
      return createFileError(path, std::make_error_code(std::errc::is_a_directory));
    if (line.has(OPT_output) && sys::fs::equivalent(path, *line.last(OPT_output)) &&
        sys::fs::is_regular_file(path) && request.phase != Phase::Library)
      return failure("the output file '" + path + "' is also an input");

    Input input{path, *kind};
    if (suits(input, request))
      request.inputs.push_back(input);
    else if (input.kind == InputKind::Binary)
      warn("'" + path + "' is not used, as nothing is linked");
    else
      return failure("the requested output can't be made from '" + path + "'");
  }
  if (request.inputs.empty() && !(request.combinesInputs() && line.has(OPT_library)))
    return failure("no input files; see --help");
  if (request.inputs.size() > 1 && !request.combinesInputs() && line.has(OPT_output))
    return failure("-o names one output file, but each of the " + Twine(request.inputs.size()) +
                   " inputs makes its own");
  if (request.inputs.size() > 1 && !request.combinesInputs() && line.has(OPT_MF))
    return failure("-MF names one dependency file, but each of the inputs makes its own");
  return request;
}

} // namespace xvcc::driver
