#include "compat/driver/steps/Link.h"

#include "compat/driver/Messages.h"
#include "ports/common/Files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

/// The objects, with clang's link flags in their places among them.
Words orderedInputs(const CommandLine &line, const Words &objects) {
  Words words;
  auto object = objects.begin();
  for (const Argument &argument : line.arguments)
    if (argument.id == OPT_INPUT)
      words.push_back(*object++);
    else if (argument.id == linkFlag)
      words.push_back(argument.value);
    else if (argument.id == OPT_Xlinker)
      for (const std::string &word : splitLikeShell(argument.value))
        words += {"-Xlinker", word};
  return words;
}

Words libraries(const Session &session, const ToolChain &toolChain) {
  const CommandLine &line = session.line;
  // A makefile may name NVIDIA's folder, whose libcudart can't load xvcc's bundles.
  Words words = session.targets.runtime == Runtime::Portable ? toolChain.libraryFlags() : Words();
  for (const std::string &folder : line.values(OPT_library_path))
    words.push_back("-L" + folder);
  // Makefiles name NVML although its use depends on its header, which only NVIDIA's toolkit has.
  for (const std::string &name : line.values(OPT_library))
    if (name != "nvidia-ml" || !session.targets.nvidia.empty())
      words.push_back("-l" + name);
  words += toolChain.libraryFlags();
  if (line.last(OPT_cudadevrt) != "none")
    words.emplace_back("-lcudadevrt");

  std::string cudart = line.last(OPT_cudart).value_or("static");
  if (cudart == "static")
    words += {"-lcudart_static", "-lrt", "-lpthread", "-ldl"};
  if (cudart == "shared")
    words.emplace_back("-lcudart");
  // The system's loader knows at most NVIDIA's libcudart.
  bool linksShared =
      cudart == "shared" || any_of(line.values(OPT_library), [&](const std::string &name) {
        return sys::fs::exists(joinPath(toolChain.runtimeFolder(), "lib" + name + ".so"));
      });
  if (linksShared && session.targets.runtime == Runtime::Portable)
    words += {"-Xlinker", "-rpath", "-Xlinker", toolChain.runtimeFolder()};
  return words;
}

void planLibrary(Session &session, const Words &objects) {
  // The archiver adds to the library that is there, and replaces it in one step.
  Words command = {session.line.last(OPT_archiver).value_or("ar"), "cr"};
  command += session.line.toolFlags(OPT_Xarchive) + Words{session.outputPath("a.a")};
  session.plan.add({command + objects, objects, {}});
}

/// Build systems ask for a device link whether or not there is anything to link.
void planEmptyDeviceLink(Session &session) {
  std::string object = session.plan.intermediate("dlink.o");
  session.plan.add(
      {{llvmProgram("clang"), "-c", "-x", "c", "/dev/null", "-o", object}, {}, {object}});
  session.plan.deliver(object, session.outputPath("a_dlink.o"));
}

} // namespace

Error planCombination(Session &session, ToolChain &toolChain, const HostCompiler &hostCompiler,
                      const Words &objects, const LinkContents &given) {
  const CommandLine &line = session.line;
  Phase phase = session.request.phase;
  if (phase == Phase::Library) {
    planLibrary(session, objects);
    return Error::success();
  }
  if (given.record && !given.record->linksWith(session.targets.record()))
    return failure("'" + given.recordedBy + "' was built for " + given.record->describe() +
                   ", but this link is for " + session.targets.record().describe());

  bool compilesRelocatable = session.device.relocatable &&
                             any_of(session.request.inputs, [](auto &in) { return in.isCuda(); });
  bool hasUnlinked = compilesRelocatable || !given.unlinked.empty();
  bool isPartial = line.has(OPT_relocatable_link);
  bool hasGpuCode = any_of(session.request.inputs, [](const Input &input) {
    return input.kind == InputKind::Ptx || input.kind == InputKind::Cubin;
  });
  if (phase == Phase::DeviceLink && !hasUnlinked && !hasGpuCode) {
    planEmptyDeviceLink(session);
    return Error::success();
  }
  Words deviceLink;
  if (phase == Phase::DeviceLink || (hasUnlinked && !line.has(OPT_no_device_link) && !isPartial)) {
    Words inputs = objects;
    std::erase_if(inputs,
                  [](StringRef path) { return path.ends_with(".so") || path.contains(".so."); });
    if (Error error = toolChain.linkDeviceCode(inputs).moveInto(deviceLink.emplace_back()))
      return error;
  }
  if (phase == Phase::DeviceLink) {
    session.plan.deliver(deviceLink.front(), session.outputPath("a_dlink.o"));
    return Error::success();
  }

  Words command = hostCompiler.linkCommand();
  if (isPartial) {
    if (hasUnlinked && !line.has(OPT_no_device_link))
      deviceLink = toolChain.prelinkDeviceCode(objects);
    command += Words{"-r", "-nostdlib"} + deviceLink + orderedInputs(line, objects);
  } else {
    if (line.has(OPT_shared))
      command.emplace_back("-shared");
    command += Words{"-Wl,--start-group"} + deviceLink + orderedInputs(line, objects) +
               libraries(session, toolChain) + Words{"-Wl,--end-group"};
  }
  for (auto [prefix, library] : {std::pair{"cusparse", "cuSPARSE"},
                                 {"cusolver", "cuSOLVER"},
                                 {"cudnn", "cuDNN"},
                                 {"nccl", "NCCL"}})
    for (const std::string &name : line.values(OPT_library))
      if (name.starts_with(prefix) && session.targets.runtime == Runtime::Portable)
        return failure("-l" + name + ": xvcc lacks " + library +
                       ", which is only for builds for NVIDIA alone");
  std::string program = session.outputPath("a.out");
  std::string output = session.plan.intermediate(sys::path::filename(program));
  session.plan.add({command + Words{"-o", output}, objects + deviceLink, {output}});
  session.plan.deliver(output, program);
  return Error::success();
}

} // namespace xvcc::driver
