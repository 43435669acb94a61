// Feeds libFuzzer's bytes, as the text of an asm statement, to the parser and the translator.
#include "tests/unit/ptx/TranslateText.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  translateText({reinterpret_cast<const char *>(data), size});
  return 0;
}
