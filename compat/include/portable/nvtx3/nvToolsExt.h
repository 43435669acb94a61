// NVTX's marks and ranges for a profiler. Each call does what it does when no profiler listens.
// NVIDIA's own header is used instead if it is on the path.
#pragma GCC system_header

#if __has_include_next(<nvtx3/nvToolsExt.h>)
#include_next <nvtx3/nvToolsExt.h>
#elif !defined(NVTX_VERSION)

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_SUCCESS 0
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED,
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT,
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define __XVCC_NVTX static __inline__
#define __XVCC_NVTX_EVENTS(suffix, Message)                                                        \
  __XVCC_NVTX void nvtxMark##suffix(const Message *message) {}                                     \
  __XVCC_NVTX nvtxRangeId_t nvtxRangeStart##suffix(const Message *message) { return 0; }           \
  __XVCC_NVTX int nvtxRangePush##suffix(const Message *message) {                                  \
    return NVTX_NO_PUSH_POP_TRACKING;                                                              \
  }
#define __XVCC_NVTX_NAMES(suffix, Character)                                                       \
  __XVCC_NVTX void nvtxNameCategory##suffix(uint32_t category, const Character *name) {}           \
  __XVCC_NVTX void nvtxNameOsThread##suffix(uint32_t thread, const Character *name) {}             \
  __XVCC_NVTX nvtxDomainHandle_t nvtxDomainCreate##suffix(const Character *name) { return 0; }     \
  __XVCC_NVTX void nvtxDomainNameCategory##suffix(nvtxDomainHandle_t domain, uint32_t category,    \
                                                  const Character *name) {}                        \
  __XVCC_NVTX nvtxStringHandle_t nvtxDomainRegisterString##suffix(nvtxDomainHandle_t domain,       \
                                                                  const Character *text) {         \
    return 0;                                                                                      \
  }

__XVCC_NVTX_EVENTS(A, char)
__XVCC_NVTX_EVENTS(W, wchar_t)
__XVCC_NVTX_EVENTS(Ex, nvtxEventAttributes_t)
__XVCC_NVTX_NAMES(A, char)
__XVCC_NVTX_NAMES(W, wchar_t)

__XVCC_NVTX void nvtxInitialize(const void *reserved) {}
__XVCC_NVTX void nvtxRangeEnd(nvtxRangeId_t range) {}
__XVCC_NVTX int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }

__XVCC_NVTX void nvtxDomainDestroy(nvtxDomainHandle_t domain) {}
__XVCC_NVTX void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {}
__XVCC_NVTX void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t range) {}
__XVCC_NVTX int nvtxDomainRangePop(nvtxDomainHandle_t domain) { return nvtxRangePop(); }
__XVCC_NVTX int nvtxDomainRangePushEx(nvtxDomainHandle_t domain,
                                      const nvtxEventAttributes_t *event) {
  return nvtxRangePushEx(event);
}
__XVCC_NVTX nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain,
                                                 const nvtxEventAttributes_t *event) {
  return 0;
}

#ifdef UNICODE
#define __XVCC_NVTX_TEXT(name) name##W
#else
#define __XVCC_NVTX_TEXT(name) name##A
#endif
#define nvtxMark __XVCC_NVTX_TEXT(nvtxMark)
#define nvtxRangeStart __XVCC_NVTX_TEXT(nvtxRangeStart)
#define nvtxRangePush __XVCC_NVTX_TEXT(nvtxRangePush)
#define nvtxNameCategory __XVCC_NVTX_TEXT(nvtxNameCategory)
#define nvtxNameOsThread __XVCC_NVTX_TEXT(nvtxNameOsThread)
#define nvtxDomainCreate __XVCC_NVTX_TEXT(nvtxDomainCreate)
#define nvtxDomainNameCategory __XVCC_NVTX_TEXT(nvtxDomainNameCategory)
#define nvtxDomainRegisterString __XVCC_NVTX_TEXT(nvtxDomainRegisterString)

#undef __XVCC_NVTX
#undef __XVCC_NVTX_EVENTS
#undef __XVCC_NVTX_NAMES

#endif
