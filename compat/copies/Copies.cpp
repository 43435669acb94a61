// With -rdc=true the linker keeps one definition of each weak symbol, from any file. So the name of
// a kernel template gets a hash of the flags and of the pragmas that reach it, as an ABI tag:
//
//   define weak_odr ptx_kernel void @_Z1kIiEvv()      ... @_Z1kB10fp5e1c07a2IiEvv()
//
// Files that agree on the policy still share one kernel, with its address and its attributes, as
// they do with nvcc. The same goes for an inline function whose address is taken, and for the
// tables that hold it. Inline functions that are only called become local later.
#include "compat/copies/Copies.h"

#include "compat/copies/KernelMarkers.h"
#include "compat/dialect/device/Markers.h"
#include "flags/regions/Markers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <set>

using namespace llvm;

namespace xvcc {
namespace {

bool isKernel(const GlobalObject &object) {
  const auto *function = dyn_cast<Function>(&object);
  return function && function->getCallingConv() == CallingConv::PTX_Kernel;
}

bool holdsFunction(const Constant *value) {
  return isa<Function>(value) ||
         (!isa<GlobalValue>(value) && any_of(value->operand_values(), [](const Value *operand) {
           return holdsFunction(cast<Constant>(operand));
         }));
}

bool needsCopy(const GlobalObject &object) {
  StringRef name = object.getName();
  // clang has given a static kernel a name of its own.
  if (isKernel(object))
    return object.isWeakForLinker() && !object.isDeclaration() && !name.contains("__intern__");
  if (!object.hasLinkOnceODRLinkage())
    return false;
  if (const auto *function = dyn_cast<Function>(&object))
    return function->hasAddressTaken();
  // Virtual tables and a function's static tables. Host code finds other variables by name.
  const auto &variable = cast<GlobalVariable>(object);
  return name.starts_with("_ZT") || (name.starts_with("_ZZ") && variable.isConstant() &&
                                     holdsFunction(variable.getInitializer()));
}

/// The functions of one side in which a pragma changes the policy.
class PragmaFinder {
public:
  PragmaFinder(const Module &module, Policy filePolicy) {
    for (const Function &function : module)
      summarize(function, filePolicy);
  }

  /// Adds a hash for each such function that `root` brings along.
  void collect(const GlobalObject &root, std::set<uint64_t> &found) const {
    if (hashes.empty())
      return;
    SetVector<const Constant *> reached;
    reached.insert(&root);
    for (size_t next = 0; next < reached.size(); ++next) {
      const Constant *value = reached[next];
      // The program has only one of these, whichever file asks.
      if (const auto *global = dyn_cast<GlobalValue>(value); global && global->hasExternalLinkage())
        continue;
      if (auto hash = hashes.find(value); hash != hashes.end())
        found.insert(hash->second);
      if (auto named = constantsOf.find(value); named != constantsOf.end())
        reached.insert_range(named->second);
      for (const Value *operand : value->operand_values())
        if (const auto *constant = dyn_cast<Constant>(operand))
          reached.insert(constant);
    }
  }

private:
  void summarize(const Function &function, Policy filePolicy) {
    std::string policies = function.getName().str();
    bool hasOtherPolicy = false;
    for (const Instruction &instruction : instructions(function)) {
      for (const Value *operand : instruction.operand_values()) {
        if (!isa<Constant>(operand) || isa<ConstantData>(operand))
          continue;
        StringRef name = operand->getName();
        if (!name.consume_front(regionMarker) && !name.consume_front(entryMarker)) {
          constantsOf[&function].insert(cast<Constant>(operand));
          continue;
        }
        Policy policy = Region::decode(name).policy;
        hasOtherPolicy |= policy != filePolicy;
        policies += " " + utostr(policy.bits());
      }
    }
    if (hasOtherPolicy)
      hashes[&function] = xxh3_64bits(policies);
  }

  DenseMap<const Constant *, uint64_t> hashes;
  DenseMap<const Constant *, SetVector<const Constant *>> constantsOf;
};

/// As an ABI tag where the symbol has room for one, so that profilers can still demangle it.
std::string withTag(std::string symbol, const std::string &tag) {
  ItaniumPartialDemangler demangler;
  if (!demangler.partialDemangle(symbol.c_str()) && demangler.isFunction()) {
    std::unique_ptr<char, decltype(&std::free)> base(
        demangler.getFunctionBaseName(nullptr, nullptr), &std::free);
    std::string mangled = utostr(strlen(base.get())) + base.get();
    if (size_t start = symbol.find(mangled); start != std::string::npos)
      return symbol.insert(start + mangled.size(), "B" + utostr(tag.size()) + tag);
  }
  return symbol + "_" + tag;
}

void rename(GlobalObject &object, StringRef name) {
  object.setName(name);
  if (object.hasComdat())
    object.setComdat(object.getParent()->getOrInsertComdat(name));
}

} // namespace

std::map<std::string, std::string> nameCopies(ArrayRef<std::unique_ptr<Module>> sides,
                                              Policy filePolicy, StringRef flags) {
  // The host side has one name for a kernel, so all sides must choose the same.
  std::map<std::string, std::set<uint64_t>> pragmasOf;
  StringMap<bool> isExplicitKernelUsed;
  for (const std::unique_ptr<Module> &side : sides) {
    for (StringRef section : {usedInstantiationSection, unusedInstantiationSection})
      dialect::takeMarkers(*side, section, [&](const GlobalVariable &marker) {
        isExplicitKernelUsed[marker.getSection().drop_front(section.size())] |=
            section == usedInstantiationSection;
      });
    PragmaFinder finder(*side, filePolicy);
    for (const GlobalObject &object : side->global_objects())
      if (needsCopy(object))
        finder.collect(object, pragmasOf[object.getName().str()]);
  }

  std::map<std::string, std::string> kernels;
  for (const auto &[name, pragmas] : pragmasOf) {
    // Other files' device code launches an explicit instantiation by its plain name.
    bool isExplicit = isExplicitKernelUsed.contains(name);
    if (isExplicit && !isExplicitKernelUsed.lookup(name))
      continue;
    std::string key = formatv("{0} {1} {2}", filePolicy.bits(), flags, iterator_range(pragmas));
    std::string tagged = withTag(name, formatv("fp{0:x-8}", uint32_t(xxh3_64bits(key))));
    for (const std::unique_ptr<Module> &side : sides) {
      auto *object = cast_or_null<GlobalObject>(side->getNamedValue(name));
      if (!object || object->isDeclaration())
        continue;
      rename(*object, tagged);
      if (isKernel(*object))
        kernels[name] = tagged;
      if (ValueToValueMapTy map; isExplicit)
        rename(*CloneFunction(cast<Function>(object), map), name);
    }
  }
  return kernels;
}

} // namespace xvcc
