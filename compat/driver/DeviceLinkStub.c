// The host side of a device link for xvcc's runtime. The driver compiles it with the list of the
// linked modules, and then puts the linked bundle in place of `bundle`.
//
// Each relocatable object's constructor calls __cudaRegisterLinkedBinary<its id> with a function
// that registers its own kernels and variables. They all share one handle.
#include <stdlib.h>

void **__cudaRegisterFatBinary(const void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaUnregisterFatBinary(void **handle);

__attribute__((section(".nv_fatbin"), aligned(8))) static const char bundle[8] = "pending";

__asm__(".pushsection .xvcc.targets, \"\", @progbits\n.popsection");

static const struct {
  int magic;
  int version;
  const void *data;
  const void *unused;
} wrapper = {0x466243b1, 1, bundle, NULL};

static void **handle;

static void unregisterBundle(void) { __cudaUnregisterFatBinary(handle); }

static void registerModule(void (*registerSymbols)(void **)) {
  if (!handle) {
    handle = __cudaRegisterFatBinary(&wrapper);
    atexit(unregisterBundle);
  }
  registerSymbols(handle);
  __cudaRegisterFatBinaryEnd(handle);
}

#define XVCC_MODULE(id)                                                                            \
  __attribute__((visibility("hidden"))) void __cudaRegisterLinkedBinary##id(                       \
      void (*registerSymbols)(void **), void *ownWrapper, void *name, void (*keep)(void *)) {      \
    registerModule(registerSymbols);                                                               \
  }
#include XVCC_MODULE_LIST
