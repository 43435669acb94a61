#include "compat/runtime/cudart/Symbols.h"

#include "compat/runtime/core/Platform.h"

namespace xvcc::runtime {
namespace {

struct Symbol {
  const Bundle *bundle;
  std::string name;
  void **managedAddress = nullptr;
};

struct Symbols {
  const Symbol &kernel(const void *stub) {
    require(stub != nullptr, cudaErrorInvalidDeviceFunction);
    std::scoped_lock lock(mutex);
    auto [first, end] = kernels.equal_range(stub);
    require(first != end, cudaErrorInvalidResourceHandle);
    return first->second;
  }

  Symbol variable(const void *shadow) {
    std::scoped_lock lock(mutex);
    if (auto [first, end] = variables.equal_range(shadow); first != end)
      return first->second;
    for (const auto &[key, variable] : variables)
      if (shadow && variable.managedAddress && *variable.managedAddress == shadow)
        return variable;
    fail(cudaErrorInvalidSymbol);
  }

  std::mutex mutex;
  // Several bundles may register one inline function's stub. The first that is left counts.
  std::multimap<const void *, Symbol> kernels;
  std::multimap<const void *, Symbol> variables;
};

} // namespace

void registerKernel(const Bundle &bundle, const void *stub, const char *name) {
  auto &symbols = singleton<Symbols>();
  std::scoped_lock lock(symbols.mutex);
  symbols.kernels.emplace(stub, Symbol{&bundle, name});
}

void registerVariable(Bundle &bundle, const void *shadow, const Variable &variable) {
  auto &symbols = singleton<Symbols>();
  std::scoped_lock lock(symbols.mutex);
  bundle.variables.push_back(variable);
  symbols.variables.emplace(shadow, Symbol{&bundle, variable.name, variable.managedAddress});
}

void forgetSymbolsOf(const Bundle &bundle) {
  auto &symbols = singleton<Symbols>();
  std::scoped_lock lock(symbols.mutex);
  auto belongs = [&](const auto &entry) { return entry.second.bundle == &bundle; };
  std::erase_if(symbols.kernels, belongs);
  std::erase_if(symbols.variables, belongs);
}

const char *nameOfKernel(const void *stub) {
  return singleton<Symbols>().kernel(stub).name.c_str();
}

const Bundle &bundleOfKernel(const void *stub) { return *singleton<Symbols>().kernel(stub).bundle; }

Function &findFunction(const void *stub) { return findFunction(stub, currentContext()); }

Function &findFunction(const void *stub, Context &context) {
  const Symbol &symbol = singleton<Symbols>().kernel(stub);
  return context.modules.of(*symbol.bundle).function(symbol.name);
}

std::span<std::byte> findVariable(const void *shadow) {
  Context &context = currentContext();
  Symbol symbol = singleton<Symbols>().variable(shadow);
  return context.modules.of(*symbol.bundle).variable(symbol.name);
}

} // namespace xvcc::runtime
