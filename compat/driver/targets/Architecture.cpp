#include "compat/driver/targets/Architecture.h"

#include "compat/driver/Messages.h"
#include "compat/driver/targets/Installation.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

using namespace llvm;

namespace xvcc::driver {
namespace {

constexpr unsigned retired[] = {20, 21, 30, 32, 35, 37};

/// The releases of the architectures that not every supported toolkit has.
struct Lifetime {
  unsigned first, last;
  CudaVersion since, until;
};
constexpr CudaVersion cuda13{13, 0, 0}, always{0, 0, 0}, never{~0U, 0, 0};
constexpr Lifetime lifetimes[] = {{50, 72, always, cuda13},      {88, 88, cuda13, never},
                                  {100, 100, {12, 8, 0}, never}, {101, 101, {12, 8, 0}, cuda13},
                                  {103, 103, {12, 9, 0}, never}, {110, 110, cuda13, never},
                                  {120, 120, {12, 8, 0}, never}, {121, 121, {12, 9, 0}, never}};

bool isOtherVendors(StringRef name) {
  return familyOf(name).value_or(Family::Nvidia) != Family::Nvidia || isAmdGpu(name);
}

Expected<Architecture> architectureOf(StringRef name, StringRef option) {
  if (std::optional<Architecture> architecture = Architecture::parse(name))
    return *architecture;
  return failure("bad value '" + name + "' for '" + option + "': " +
                 (isOtherVendors(name)
                      ? "it names NVIDIA architectures only; use --offload-arch=" + name.str()
                      : "expected an architecture such as sm_90 or compute_90"));
}

bool canRun(const Architecture &gpu, const Architecture &ptx) {
  if (ptx.suffix == "a")
    return gpu == ptx;
  return gpu.number >= ptx.number && (ptx.suffix.empty() || gpu.number / 10 == ptx.number / 10);
}

class Requests {
public:
  Error addShorthand(StringRef name) {
    Expected<Architecture> architecture = architectureOf(name, "-arch");
    if (!architecture)
      return architecture.takeError();
    at(*architecture).keepsPtx = true;
    if (!namesPtx(name))
      addMachineCode(*architecture, *architecture);
    // Only this one GPU can run sm_90a's PTX, so nvcc adds the plain kind for later ones.
    if (!architecture->suffix.empty() && withForwardPtx)
      at({architecture->number, ""}).keepsPtx = true;
    return Error::success();
  }

  Error addPair(StringRef name, const Words &codes, StringRef option) {
    Expected<Architecture> compiledAs = architectureOf(name, option);
    if (!compiledAs)
      return compiledAs.takeError();
    if (!namesPtx(name))
      return failure("bad value '" + name + "' for '" + option +
                     "': beside a code, the arch is virtual, as in " + compiledAs->virtualName());
    for (StringRef code : codes) {
      Expected<Architecture> target = architectureOf(code, option);
      if (!target)
        return target.takeError();
      if (!canRun(*target, *compiledAs))
        return failure("'" + code + "' can't be made from the later or other '" + name + "'");
      // What is made from a family's PTX is for that family.
      if (compiledAs->suffix == "f" && target->suffix.empty())
        target->suffix = "f";
      if (namesPtx(code))
        at(*compiledAs).keepsPtx = true;
      else
        addMachineCode(*compiledAs, *target);
    }
    return Error::success();
  }

  /// arch=compute_80,code=sm_80, or code=[sm_80,compute_80], or the same in double quotes.
  Error addSpecification(StringRef text) {
    SmallVector<StringRef> items;
    SplitString(text, items, ",\"[]\\ ");
    Words archs, codes, *key = nullptr;
    for (StringRef item : items) {
      key = item.consume_front("arch=") ? &archs : item.consume_front("code=") ? &codes : key;
      if (!key || item.contains('='))
        return failure("bad value '" + text + "' for '-gencode': expected arch=...,code=...");
      if (!item.empty())
        key->push_back(item.str());
    }
    if (archs.size() != 1 || codes.empty())
      return failure("bad value '" + text + "' for '-gencode': it needs " +
                     (codes.empty() ? "a code=" : "one arch="));
    return addPair(archs.front(), codes, "-gencode");
  }

  void addAll(const CudaVersion &version, bool majorOnly) {
    std::vector<unsigned> current = architecturesOf(version);
    for (unsigned number : current)
      if (!majorOnly || number % 10 == 0 || number == current.front())
        addMachineCode({number, ""}, {number, ""});
    at({current.back() / 10 * 10, ""}).keepsPtx = true;
  }

  void addMachineCode(const Architecture &compiledAs, const Architecture &gpu) {
    if (!is_contained(at(compiledAs).machineCode, gpu))
      at(compiledAs).machineCode.push_back(gpu);
  }

  std::vector<CodeRequest> list() const {
    auto requests = make_second_range(byArchitecture);
    return {requests.begin(), requests.end()};
  }

  bool withForwardPtx = true;

private:
  CodeRequest &at(const Architecture &compiledAs) {
    return byArchitecture.try_emplace(compiledAs, CodeRequest{compiledAs, {}}).first->second;
  }

  std::map<Architecture, CodeRequest> byArchitecture;
};

} // namespace

std::optional<Architecture> Architecture::parse(StringRef name) {
  std::optional<NvidiaName> gpu = NvidiaName::parse(name);
  if (!gpu)
    return std::nullopt;
  Architecture result{gpu->number, gpu->suffix};
  bool hasSuffix = result.suffix.empty() || (result.suffix == "a" && result.number >= 90) ||
                   (result.suffix == "f" && result.number >= 100);
  if (!hasSuffix || !(findTarget(result.real()) || is_contained(retired, result.number)))
    return std::nullopt;
  return result;
}

bool Architecture::isIn(const CudaVersion &version) const {
  if (suffix == "f" && version < CudaVersion{12, 9, 0})
    return false;
  return findTarget(real()) && none_of(lifetimes, [&](const Lifetime &each) {
           return number >= each.first && number <= each.last &&
                  (version < each.since || version >= each.until);
         });
}

Architecture Architecture::defaultOf(const CudaVersion &version) {
  return version < cuda13 ? Architecture{52, ""} : Architecture();
}

std::vector<unsigned> architecturesOf(const CudaVersion &version) {
  std::vector<unsigned> numbers;
  for (const Target &target : allTargets)
    if (std::optional<NvidiaName> gpu = NvidiaName::parse(target.name);
        gpu && Architecture{gpu->number, ""}.isIn(version))
      numbers.push_back(gpu->number);
  sort(numbers);
  return numbers;
}

Expected<std::vector<CodeRequest>> requestedCode(const CommandLine &line,
                                                 const CudaVersion &version,
                                                 function_ref<std::vector<Architecture>()> native) {
  Requests requests;
  requests.withForwardPtx = line.lastOf({OPT_ptx, OPT_cubin, OPT_device_only}) == OPT_INVALID;
  for (const std::string &specification : line.values(OPT_gencode))
    if (Error error = requests.addSpecification(specification))
      return error;

  std::optional<std::string> arch = line.last(OPT_arch);
  if (line.has(OPT_gpu_code)) {
    if (!arch)
      return failure("'-code' needs an '-arch', such as -arch=compute_90");
    if (Error error = requests.addPair(*arch, line.values(OPT_gpu_code), "-arch and -code"))
      return error;
  } else if (arch == "all" || arch == "all-major") {
    requests.addAll(version, arch == "all-major");
  } else if (arch == "native") {
    for (const Architecture &gpu : native())
      requests.addMachineCode(gpu, gpu);
  } else if (arch) {
    if (Error error = requests.addShorthand(*arch))
      return error;
  }
  return requests.list();
}

} // namespace xvcc::driver
