#include "compat/driver/steps/CudaSource.h"

#include "compat/bundle/BundleText.h"
#include "compat/driver/Messages.h"
#include "compat/driver/steps/Embedding.h"
#include "ports/common/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

/// One side's preprocessed text, and the directive that selects it.
struct PreprocessedSide {
  std::string directive;
  std::string file;
};

/// Tells `side` from those that follow it: sm_100 comes first, then sm_100a, then sm_100f.
std::string conditionFor(const Architecture &side) {
  return formatv("__CUDA_ARCH__ == {0}0{1}", side.number,
                 side.suffix.empty()  ? " && !defined(__CUDA_ARCH_FAMILY_SPECIFIC__)"
                 : side.suffix == "a" ? " && defined(__CUDA_ARCH_SPECIFIC__)"
                                      : "");
}

/// Makes an upgrade a miss for ccache, which watches the files that line markers name.
std::string compilerIdentity(const TargetRecord &targets) {
  std::string markers, times;
  for (const std::string &part : ownParts()) {
    markers += "# 1 \"" + part + "\"\n";
    if (sys::fs::file_status status; !sys::fs::status(part, status))
      times += std::to_string(status.getLastModificationTime().time_since_epoch().count());
  }
  return formatv("#if 0 // Build {0:x-} for {1}.\n{2}#endif\n", xxh3_64bits(times),
                 targets.describe(), markers);
}

/// All sides in one text, which compiles again. ccache hashes it, so it must miss no side.
Error joinSides(ArrayRef<PreprocessedSide> sides, const TargetRecord &targets, StringRef path) {
  std::string text = preprocessedMark.str() + "\n" + compilerIdentity(targets);
  for (const PreprocessedSide &side : sides) {
    auto file = readFile(side.file);
    if (!file)
      return file.takeError();
    text += side.directive + "\n";
    text += (*file)->getBuffer();
  }
  return writeFile(path, text + "#endif\n");
}

struct SourcePlanner {
  Session &session;
  ToolChain &toolChain;
  const FrontEnd &frontEnd;
  const Input &source;
  DependencyRule &rule;
  std::string stem = sys::path::stem(source.path).str();
  /// The list from xvcc-copies, once that is planned. The host side needs it.
  std::optional<std::string> kernelCopies = std::nullopt;

  std::string runClang(const SideCommand &side, const Words &action, const Twine &suffix,
                       const Words &inputs = {}) {
    std::string output = session.plan.intermediate(stem + suffix);
    Step step{side.whole() + action + Words{"-o", output}, inputs, {output}};
    if (source.kind == InputKind::Cuda && session.request.phase > Phase::Preprocess)
      session.preludes.speedUp(step, side.setup, session.plan);
    session.plan.add(rule.listing(step));
    return output;
  }

  std::vector<PreprocessedSide> runEachSide(const std::string &action) {
    std::vector<PreprocessedSide> sides;
    if (!session.line.has(OPT_device_only))
      sides.push_back(
          {"#ifndef __CUDA_ARCH__", runClang(frontEnd.hostCommand(), {action}, ".host.ii")});
    if (session.line.has(OPT_host_only))
      return sides;
    for (const Architecture &side : frontEnd.deviceSides) {
      std::string condition =
          side == frontEnd.deviceSides.back() ? "defined(__CUDA_ARCH__)" : conditionFor(side);
      sides.push_back(
          {(sides.empty() ? "#if " : "#elif ") + condition,
           runClang(frontEnd.deviceCommand(side), {action}, "." + side.virtualName() + ".ii")});
    }
    return sides;
  }

  std::string preprocess() {
    std::vector<PreprocessedSide> sides = runEachSide("-E");
    std::string joined = session.plan.intermediate(stem + ".ii");
    Words files;
    for (const PreprocessedSide &side : sides)
      files.push_back(side.file);
    session.plan.add(
        {Words{"join"} + files + Words{"-o", joined},
         files,
         {joined},
         [=, targets = session.targets.record()] { return joinSides(sides, targets, joined); }});
    return joined;
  }

  std::map<Architecture, std::string> deviceBitcode() {
    std::map<Architecture, std::string> bitcode;
    for (const Architecture &side : frontEnd.deviceSides)
      bitcode[side] = runClang(frontEnd.deviceCommand(side), {"-c", "-emit-llvm"},
                               "." + side.virtualName() + ".bc");
    return bitcode;
  }

  /// Keeps the linker from giving this file a kernel template that has another file's policy.
  void nameCopies(std::map<Architecture, std::string> &bitcode) {
    const DeviceSettings &device = session.device;
    kernelCopies = session.plan.intermediate(stem + ".copies");
    Step step{{ownFile("xvcc-copies"), "--list=" + *kernelCopies,
               "--policy=" + device.policy.policy().str(),
               formatv("--flags=vendor:{0},checked:{1}{2}{3}", device.vendorMath,
                       device.checksAssumptions, device.checksAddresses ? ",address" : "",
                       device.checksTypes ? ",type" : "")},
              {},
              {*kernelCopies}};
    for (auto &[side, file] : bitcode) {
      step.inputs.push_back(file);
      file = session.plan.intermediate(stem + "." + side.virtualName() + ".named.bc");
      step.outputs.push_back(file);
      step.command += {step.inputs.back(), "-o", file};
    }
    session.plan.add(step);
  }

  std::string packedImages() {
    std::map<Architecture, std::string> bitcode = deviceBitcode();
    // Without a host side, a program finds its kernels by their plain names.
    if (session.device.relocatable &&
        !is_contained({Phase::Ptx, Phase::Fatbin}, session.request.phase))
      nameCopies(bitcode);
    return toolChain.pack(stem, toolChain.compile(stem, bitcode));
  }

  /// A program of the driver API loads its PTX, and xvcc's runtime loads only bundles.
  bool buildsModules() const {
    return !session.targets.others.empty() || session.line.has(OPT_portable_runtime);
  }

  std::string bundleAsText() {
    std::string packed = packedImages(), text = session.plan.intermediate(stem + ".ptx");
    session.plan.add({{"encode", packed, "-o", text}, {packed}, {text}, [=]() -> Error {
                        auto file = readFile(packed);
                        return file ? writeFile(text, bundle::toText((*file)->getBuffer()))
                                    : file.takeError();
                      }});
    return text;
  }

  Expected<std::string> ptx() {
    const Targets &targets = session.targets;
    if (buildsModules())
      return bundleAsText();
    if (targets.nvidia.size() != 1)
      return failure("PTX is for one NVIDIA architecture, but this build is for " +
                     targets.record().describe());
    return toolChain.compileToPtx(deviceBitcode().begin()->second, targets.nvidia.front(),
                                  stem + ".ptx");
  }

  Expected<std::string> singleImage(bool asIr) {
    Words targets = session.targets.record().names;
    if (targets.size() != 1 || (!asIr && namesPtx(targets.front())))
      return failure("this output is for one real target, such as sm_90, but the build is for " +
                     session.targets.record().describe());
    if (!asIr)
      return toolChain.compile(stem, deviceBitcode()).front().file;
    std::optional<Architecture> gpu = Architecture::parse(targets.front());
    return toolChain.runDeviceCompiler(deviceBitcode().begin()->second,
                                       gpu ? gpu->real() : targets.front(), stem + ".ll",
                                       {"--stop-after-stage=mathlib"});
  }

  Words hostPassFlags(const std::string &image) {
    // -fplugin loads the pass early enough for -mllvm to find its options.
    std::string pass = ownFile("host-pass.so");
    Words flags = {"-Xclang",          "-fcuda-include-gpubinary",
                   "-Xclang",          image,
                   "-fplugin=" + pass, "-fpass-plugin=" + pass,
                   "-mllvm",           "-xvcc-math-library=" + ownFile("cpu.bc")};
    if (frontEnd.usesLibgomp) {
      flags += {"-mllvm", "-xvcc-openmp-library=" + ownFile("openmp/on-libgomp.bc")};
      // With no record to write, this only makes clang track lines, which the pass's errors name.
      flags += {"-Xclang", "-opt-record-format", "-Xclang", "yaml"};
    }
    if (hostHasStrictOverflow(session.line))
      flags += {"-mllvm", "-xvcc-strict-overflow"};
    if (session.device.relocatable)
      flags += {"-mllvm", "-xvcc-module-id=" + compilationId(session.line, source)};
    else if (session.line.last(OPT_static_template_stub) != "false")
      flags += {"-mllvm", "-xvcc-local-template-stubs"};
    return flags;
  }

  std::string runHostSide(Words action, const Twine &suffix, Words inputs = {}) {
    if (kernelCopies) {
      action += {"-mllvm", "-xvcc-kernel-copies=" + *kernelCopies};
      inputs.push_back(*kernelCopies);
    }
    return runClang(frontEnd.hostCommand(), action, suffix, inputs);
  }

  std::string hostText() {
    const CommandLine &line = session.line;
    std::string image = line.has(OPT_host_only) ? ownFile("pending-image") : packedImages();
    Words action = {line.has(OPT_assembly) ? "-S" : "-c"};
    if (line.has(OPT_emit_llvm))
      action.emplace_back("-emit-llvm");
    return runHostSide(hostPassFlags(image) + action, ".host", {image});
  }

  std::string object() {
    Words action = hostPassFlags(ownFile("pending-image")) + Words{"-c"};
    if (session.line.has(OPT_host_only))
      return runHostSide(action, ".o");
    // The device side takes longer, so it starts first.
    std::string image = packedImages();
    std::string host = runHostSide(action, ".host.o");
    // An archive keeps one member of a name, and sources in two folders may share theirs.
    std::string distinction =
        session.request.phase == Phase::Library ? "-" + utohexstr(xxh3_64bits(source.path)) : "";
    std::string output = session.plan.intermediate(stem + distinction + ".o");
    session.plan.add(embeddingStep(host, image, session.targets.record(), output));
    return output;
  }
};

} // namespace

Expected<std::string> planCudaSource(Session &session, ToolChain &toolChain,
                                     const FrontEnd &frontEnd, const Input &source,
                                     DependencyRule &rule) {
  SourcePlanner planner{session, toolChain, frontEnd, source, rule};
  switch (Phase phase = session.request.phase) {
  case Phase::Dependencies:
  case Phase::SyntaxOnly:
    planner.runEachSide(phase == Phase::SyntaxOnly ? "-fsyntax-only" : "-E");
    return "";
  case Phase::Preprocess:
    return planner.preprocess();
  case Phase::Ptx:
    return planner.ptx();
  case Phase::DeviceIr:
  case Phase::Cubin:
    return planner.singleImage(/*asIr=*/phase == Phase::DeviceIr);
  case Phase::Fatbin:
    return planner.packedImages();
  case Phase::HostText:
    return planner.hostText();
  default:
    return planner.object();
  }
}

} // namespace xvcc::driver
