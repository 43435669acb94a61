/* NVRTC on xvcc's own compiler, for C and C++. Link with -lnvrtc. */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#define __XVCC_NVRTC_RESULTS(RESULT)                                                               \
  RESULT(NVRTC_SUCCESS)                                                                            \
  RESULT(NVRTC_ERROR_OUT_OF_MEMORY)                                                                \
  RESULT(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)                                                     \
  RESULT(NVRTC_ERROR_INVALID_INPUT)                                                                \
  RESULT(NVRTC_ERROR_INVALID_PROGRAM)                                                              \
  RESULT(NVRTC_ERROR_INVALID_OPTION)                                                               \
  RESULT(NVRTC_ERROR_COMPILATION)                                                                  \
  RESULT(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)                                                    \
  RESULT(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)                                        \
  RESULT(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)                                          \
  RESULT(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)                                                    \
  RESULT(NVRTC_ERROR_INTERNAL_ERROR)                                                               \
  RESULT(NVRTC_ERROR_TIME_FILE_WRITE_FAILED)                                                       \
  RESULT(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED)                                                      \
  RESULT(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED)                                                    \
  RESULT(NVRTC_ERROR_PCH_CREATE)                                                                   \
  RESULT(NVRTC_ERROR_CANCELLED)                                                                    \
  RESULT(NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED)

#define __XVCC_ENUMERATOR(name) name,
typedef enum { __XVCC_NVRTC_RESULTS(__XVCC_ENUMERATOR) } nvrtcResult;
#undef __XVCC_ENUMERATOR

typedef struct _nvrtcProgram *nvrtcProgram;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *numbers);

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name);

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);

/* Both forms are for cuModuleLoadData and cudaLibraryLoadData. The text has no PTX in it. */
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *text);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image);

/* These have a size of 0, as the options that ask for them are refused. */
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *image);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *image);

#pragma GCC visibility pop
#ifdef __cplusplus
}

#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
  /* NOLINTNEXTLINE(modernize-use-nullptr) */
  char *plain = abi::__cxa_demangle(type.name(), NULL, NULL, NULL);
  if (!plain)
    return NVRTC_ERROR_INTERNAL_ERROR;
  *name = plain;
  free(plain);
  return NVRTC_SUCCESS;
}

template <class Type> struct __xvcc_type_name {};

/* Within a template's name, a type keeps its `const` and its `&`. */
template <class Type> nvrtcResult nvrtcGetTypeName(std::string *name) {
  nvrtcResult result = nvrtcGetTypeName(typeid(__xvcc_type_name<Type>), name);
  if (result == NVRTC_SUCCESS) {
    size_t first = name->find('<') + 1;
    *name = name->substr(first, name->find_last_not_of(' ', name->size() - 2) + 1 - first);
  }
  return result;
}
#endif

#endif
