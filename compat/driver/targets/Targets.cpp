#include "compat/driver/targets/Targets.h"

#include "compat/driver/Messages.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

Words otherTargets() {
  Words names;
  for (Family family : {Family::Cpu, Family::Amd})
    for (const Target &target : allTargets)
      if (target.family == family)
        names.emplace_back(target.name);
  return names;
}

void sortAndMerge(Words &names) {
  sort(names);
  names.erase(unique(names), names.end());
}

Words withNativeResolved(const Words &names) {
  Words resolved;
  for (const std::string &name : names) {
    Words found = name == "native" ? installedGpus() : Words{name};
    resolved += found.empty() ? Words{"cpu"} : found;
  }
  sortAndMerge(resolved);
  return resolved;
}

Words namedTargets(const CommandLine &line) {
  if (line.has(OPT_offload_arch))
    return line.values(OPT_offload_arch);
  return splitList(sys::Process::GetEnv("XVCC_TARGET").value_or(""));
}

std::vector<Architecture> installedNvidiaGpus(const CudaVersion &version) {
  std::vector<Architecture> gpus;
  for (const std::string &name : installedGpus())
    if (std::optional<Architecture> gpu = Architecture::parse(name))
      gpus.push_back(*gpu);
  if (gpus.empty())
    warn("-arch=native found no NVIDIA GPU; building for " +
         Architecture::defaultOf(version).real());
  return gpus;
}

std::string describeArchitectures(const CudaVersion &version) {
  std::vector<unsigned> numbers = architecturesOf(version);
  return formatv("one of CUDA {0}'s architectures, from sm_{1} to sm_{2}", version.release(),
                 numbers.front(), numbers.back());
}

/// Of the builds that nvcc's options ask for, the one that `gpu` would run.
Architecture bestFor(const Architecture &gpu, ArrayRef<CodeRequest> requests,
                     const CudaVersion &version) {
  Architecture best = gpu;
  for (const CodeRequest &request : gpu.suffix.empty() ? requests : ArrayRef<CodeRequest>()) {
    const Architecture &each = request.compiledAs;
    if (each.isIn(version) && (each.number == gpu.number || (each < gpu && each.suffix.empty())))
      best = each;
  }
  return best;
}

/// With named targets, nvcc's options only say which __CUDA_ARCH__ the source sees.
Error addNamed(Targets &targets, const Words &names, ArrayRef<CodeRequest> nvccRequests) {
  // The oldest uses the least of NVIDIA's own instructions.
  if (!nvccRequests.empty())
    targets.othersCompiledAs.number = nvccRequests.front().compiledAs.number;

  for (const std::string &name : withNativeResolved(names)) {
    std::optional<Architecture> gpu = Architecture::parse(name);
    if (gpu && gpu->isIn(targets.assembler())) {
      Architecture source = bestFor(*gpu, nvccRequests, targets.assembler());
      if (source.number == gpu->number)
        gpu = source;
      auto same = find_if(targets.nvidia, [&](auto &each) { return each.compiledAs == source; });
      if (same == targets.nvidia.end())
        same = targets.nvidia.insert(same, {source, {}, /*keepsPtx=*/true});
      if (!namesPtx(name))
        same->machineCode.push_back(*gpu);
    } else if (is_contained(otherTargets(), name)) {
      targets.others.push_back(name);
    } else {
      return failure("unknown target '" + name + "' in --offload-arch or XVCC_TARGET: expected " +
                     join(otherTargets(), ", ") + ", native, or " +
                     describeArchitectures(targets.assembler()));
    }
  }
  return Error::success();
}

} // namespace

std::string TargetRecord::describe() const {
  if (runtime == Runtime::Portable)
    return join(names, ",");
  return "NVIDIA's runtime" + (names.empty() ? "" : " (" + join(names, ",") + ")");
}

TargetRecord Targets::record() const {
  Words names = others;
  for (const CodeRequest &request : nvidia) {
    for (const Architecture &gpu : request.machineCode)
      names.push_back(gpu.real());
    if (request.machineCode.empty())
      names.push_back(request.compiledAs.virtualName());
  }
  sortAndMerge(names);
  return {runtime, names};
}

Expected<CudaVersion> Targets::versionFor(const CommandLine &line) {
  auto isNvidias = [](StringRef name) { return familyOf(name) == Family::Nvidia; };
  if (all_of(withNativeResolved(namedTargets(line)), isNvidias))
    if (std::optional<Toolkit> toolkit = expectedToOptional(Toolkit::find(line)))
      return toolkit->version;
  return CudaVersion::own(line);
}

Expected<Targets> Targets::choose(const CommandLine &line, Phase phase,
                                  const std::optional<TargetRecord> &linked) {
  Targets targets;
  std::string whyNoToolkit;
  if (Expected<Toolkit> toolkit = Toolkit::find(line))
    targets.toolkit = *toolkit;
  else
    whyNoToolkit = toString(toolkit.takeError());
  if (Error error = CudaVersion::own(line).moveInto(targets.version))
    return error;

  Words names = namedTargets(line);
  bool linksPortable = linked && linked->runtime == Runtime::Portable;
  if (names.empty() && linksPortable)
    names = linked->names;
  auto requests = requestedCode(line, targets.assembler(), [&] {
    return names.empty() ? installedNvidiaGpus(targets.assembler()) : std::vector<Architecture>();
  });
  if (!requests)
    return requests.takeError();

  if (names.empty() && requests->empty()) {
    if (linked && !linked->names.empty()) {
      names = linked->names;
    } else if (targets.toolkit || linked || line.has(OPT_cuda_path) || phase == Phase::Ptx) {
      names = {Architecture::defaultOf(targets.assembler()).real()};
    } else {
      names = {"native"};
      note(whyNoToolkit + "; building for " + join(withNativeResolved(names), ",") +
           " (--offload-arch chooses the target)");
    }
  }

  if (names.empty())
    targets.nvidia = *requests;
  else if (Error error = addNamed(targets, names, *requests))
    return error;
  for (const CodeRequest &request : targets.nvidia)
    for (const Architecture &each :
         concat<const Architecture>(ArrayRef(request.compiledAs), request.machineCode))
      if (!each.isIn(targets.assembler()) &&
          (targets.toolkit || phase == Phase::Ptx || !findTarget(each.real())))
        return failure("unsupported GPU architecture '" + each.virtualName() + "': expected " +
                       describeArchitectures(targets.assembler()));

  if (!targets.others.empty() || line.has(OPT_portable_runtime) ||
      (linksPortable && linked->names == targets.record().names))
    return targets;
  if (targets.toolkit) {
    if (line.has(OPT_cuda_generation) && targets.version.major != targets.assembler().major)
      return failure(
          formatv("CUDA {0} was asked for, but a build for NVIDIA alone uses the "
                  "toolkit in '{1}', which is CUDA {2}; name another with XVCC_CUDA_PATH",
                  targets.version.major, targets.toolkit->root, targets.assembler().release()));
    targets.runtime = Runtime::Toolkit;
    targets.version = targets.assembler();
    return targets;
  }
  // PTX needs nothing of NVIDIA's, and this machine's own GPU can compile it as it loads.
  if (phase != Phase::Ptx && !is_contained(names, "native"))
    return failure("a build for " + targets.record().describe() + " needs the CUDA toolkit, but " +
                   whyNoToolkit + "; name it with --cuda-path, or use --offload-arch=cpu");
  return targets;
}

} // namespace xvcc::driver
