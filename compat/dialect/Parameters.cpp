//   __device__ void f(S s);      __device__ S marker __attribute__((section("xvcc.by_address")));
//
// nvcc passes an object with a copy constructor or a destructor by its address, as the C++ ABI
// says. clang's code for NVPTX copies its bytes, and does not show which classes those are.
#include "compat/dialect/Marker.h"
#include "compat/dialect/Rule.h"
#include "compat/dialect/device/ObjectParameters.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class ParameterRule : public Rule {
public:
  explicit ParameterRule(Sema &sema) : sema(sema) {}

  void finishFile() override {
    // Otherwise every call is in this file, and xvcc-device passes all objects by address.
    if (!sema.LangOpts.CUDAIsDevice || !sema.LangOpts.GPURelocatableDeviceCode ||
        sema.Diags.hasErrorOccurred())
      return;
    llvm::SetVector<const CXXRecordDecl *> classes;
    for (const Type *type : sema.Context.getTypes())
      if (const auto *function = dyn_cast<FunctionProtoType>(type);
          function && !function->isDependentType())
        for (QualType parameter : function->getParamTypes())
          if (const CXXRecordDecl *record = parameter->getAsCXXRecordDecl();
              record && record->isCompleteDefinition() && !record->canPassInRegisters())
            classes.insert(record);
    for (auto [index, record] : llvm::enumerate(classes))
      defineMarker(sema, "__xvcc_by_address_" + Twine(index),
                   sema.Context.getCanonicalTagType(record), byAddressSection);
  }

private:
  Sema &sema;
};

} // namespace

std::unique_ptr<Rule> createParameterRule(Sema &sema) {
  return std::make_unique<ParameterRule>(sema);
}

} // namespace xvcc::dialect
