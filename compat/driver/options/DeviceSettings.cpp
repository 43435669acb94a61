#include "compat/driver/options/DeviceSettings.h"

#include "compat/driver/Messages.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

bool reachesDevice(const ClangFlag &flag) {
  return flag.route == Route::Both || flag.route == Route::Device;
}

FilePolicy policyOf(const CommandLine &line) {
  FilePolicy policy;
  if (line.has(OPT_device_debug) && !line.has(OPT_dopt))
    policy.applyUnoptimizedDebug();
  if (line.has(OPT_use_fast_math))
    policy.applyUseFastMath();
  for (OptionId id : {OPT_ftz, OPT_prec_div, OPT_prec_sqrt, OPT_fmad})
    if (std::optional<std::string> value = line.last(id))
      policy.applyNvccOption(optionTable().getOptionName(id), *value);
  for (const ClangFlag &flag : make_filter_range(line.clangFlags, reachesDevice))
    policy.applyClangFlag(flag.text());
  for (const std::string &item : line.values(OPT_fp_policy))
    policy.applyPragmaItem(item);
  return policy;
}

template <class Flags> bool hasStrictOverflow(const Flags &flags) {
  bool isStrict = false;
  for (const ClangFlag &flag : flags) {
    if (is_contained({"-fstrict-overflow", "-fno-wrapv"}, flag.text()))
      isStrict = true;
    if (is_contained({"-fno-strict-overflow", "-fwrapv"}, flag.text()))
      isStrict = false;
  }
  return isStrict;
}

std::optional<unsigned> registerLimitIn(const Words &ptxasFlags) {
  std::optional<unsigned> limit;
  for (auto [index, flag] : enumerate(ptxasFlags)) {
    auto [name, value] = StringRef(flag).ltrim('-').split('=');
    if (value.empty() && index + 1 < ptxasFlags.size())
      value = ptxasFlags[index + 1];
    if (unsigned count = 0; name == "maxrregcount" && to_integer(value, count, 10))
      limit = count;
  }
  return limit;
}

} // namespace

DeviceSettings::DeviceSettings(const CommandLine &line) : policy(policyOf(line)) {
  optimize = !line.has(OPT_device_debug) || line.has(OPT_dopt);
  if (!optimize)
    debugInfo = DebugInfo::Full;
  else if (line.has(OPT_device_debug) || line.has(OPT_line_info))
    debugInfo = DebugInfo::Lines;

  OptionId rdc = line.lastOf({OPT_rdc, OPT_device_c, OPT_device_w});
  relocatable = rdc == OPT_device_c || (rdc == OPT_rdc && line.last(OPT_rdc) == "true");
  checksAssumptions = line.lastOf({OPT_fp_sanitizer, OPT_no_fp_sanitizer}) == OPT_fp_sanitizer;
  checksAddresses = line.last(OPT_address_sanitizer).value_or("off") != "off";
  checksTypes = line.last(OPT_type_sanitizer).value_or("off") != "off";
  vendorMath = line.last(OPT_mathlib) == "vendor";
  strictOverflow = hasStrictOverflow(make_filter_range(line.clangFlags, reachesDevice));

  Words ptxasFlags = line.toolFlags(OPT_Xptxas);
  reportResources = line.has(OPT_resource_usage) || is_contained(ptxasFlags, "-v") ||
                    is_contained(ptxasFlags, "--verbose");
  maxRegisters = registerLimitIn(ptxasFlags);
  if (!maxRegisters)
    maxRegisters = line.number(OPT_max_registers);

  for (const ClangFlag &flag : line.clangFlags) {
    StringRef text = flag.text();
    if (flag.route == Route::Device && text.starts_with("-O"))
      optimize = text != "-O0";
    if (reachesDevice(flag) && text.consume_front("-Rpass="))
      printsRemarks = Regex(text).match("xvcc-fp");
    if (flag.route != Route::Host && text.consume_front("-march="))
      hostProcessor = text == "native" ? sys::getHostCPUName() : text;
  }
}

bool hostHasStrictOverflow(const CommandLine &line) {
  return hasStrictOverflow(make_filter_range(
      line.clangFlags, [](const ClangFlag &flag) { return flag.route != Route::Device; }));
}

void noteForwardedPolicyFlags(const CommandLine &line) {
  auto isGivenToDevice = [&](StringRef text) {
    return any_of(line.clangFlags, [&](auto &f) { return reachesDevice(f) && f.text() == text; });
  };
  FilePolicy device = policyOf(line);
  for (const ClangFlag &flag : line.clangFlags) {
    if (flag.route != Route::Forwarded || isGivenToDevice(flag.text()))
      continue;
    FilePolicy ifItReached = device;
    ifItReached.applyClangFlag(flag.text());
    if (ifItReached.policy() != device.policy())
      return note("'" + flag.text() + "' goes to host code alone, as with nvcc's " +
                  "-forward-unknown-to-host-compiler; '-Xarch_device " + flag.text() +
                  "' reaches device code");
  }
}

} // namespace xvcc::driver
