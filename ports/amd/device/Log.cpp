// printf, assert and traps. The runtime formats the log when the host next waits for the device.
#include "ports/amd/Services.h"
#include "ports/amd/device/Hardware.h"

namespace xvcc::amd {

[[gnu::weak]] Log *sharedLog __asm__(XVCC_AMD_LOG_SYMBOL);
[[gnu::weak]] uint64_t *logCounter __asm__(XVCC_AMD_LOG_COUNTER_SYMBOL);
[[gnu::weak]] uint32_t stackMargin __asm__(XVCC_AMD_STACK_MARGIN_SYMBOL);
[[gnu::weak]] StopList *stopList __asm__(XVCC_AMD_STOP_LIST_SYMBOL);
[[gnu::weak]] uint32_t isStopped __asm__(XVCC_AMD_STOP_SYMBOL);

namespace {

uint32_t alignUp(uint32_t size, uint32_t alignment) { return (size + alignment - 1) & -alignment; }

bool isOneOf(char letter, const char *letters) {
  while (*letters != 0 && *letters != letter)
    ++letters;
  return *letters != 0;
}

uint32_t sizeOfText(const char *text) {
  uint32_t size = 1;
  while (*text++ != 0)
    ++size;
  return size;
}

struct Arguments {
  uint32_t count = 0;
  uint32_t size = 0;
};

/// Calls `visit` with the offset of each `%s` argument.
template <class Visit> Arguments walkArguments(const char *format, Visit visit) {
  Arguments arguments;
  auto next = [&](uint32_t size) {
    ++arguments.count;
    arguments.size = alignUp(arguments.size, size) + size;
    return arguments.size - size;
  };
  while (*format != 0) {
    if (*format++ != '%')
      continue;
    bool isLong = false;
    for (; isOneOf(*format, "-+ #0123456789.*hlLjzt"); ++format) {
      isLong |= isOneOf(*format, "ljzt");
      if (*format == '*')
        next(sizeof(int));
    }
    if (*format == 's')
      visit(next(sizeof(char *)));
    else if (isOneOf(*format, "aAeEfFgGp"))
      next(sizeof(double));
    else if (isOneOf(*format, "cdiouxX"))
      next(isLong && *format != 'c' ? sizeof(long) : sizeof(int));
    format += *format != 0 ? 1 : 0;
  }
  return arguments;
}

const char *textAt(const char *arguments, uint32_t offset) {
  return *reinterpret_cast<const char *const *>(arguments + offset);
}

[[gnu::noinline]] int append(bool isError, const char *format, const char *arguments) {
  uint32_t textSize = sizeOfText(format);
  Arguments layout = walkArguments(format, [&](uint32_t offset) {
    if (const char *text = textAt(arguments, offset))
      textSize += sizeOfText(text);
  });
  uint32_t size = alignUp(sizeof(Message) + layout.size + textSize, alignof(Message));
  uint64_t start = __atomic_fetch_add(logCounter, size, __ATOMIC_RELAXED);
  if (start + size > sharedLog->capacity)
    return -2;

  auto *message = reinterpret_cast<Message *>(reinterpret_cast<char *>(sharedLog + 1) + start);
  char *end = reinterpret_cast<char *>(message + 1);
  auto copy = [&](const char *bytes, uint32_t count) {
    char *first = end;
#pragma nounroll
    while (count-- != 0)
      *end++ = *bytes++;
    return first;
  };
  char *copied = copy(arguments, layout.size);
  walkArguments(format, [&](uint32_t offset) {
    if (const char *text = textAt(arguments, offset))
      *reinterpret_cast<char **>(copied + offset) = copy(text, sizeOfText(text));
  });
  message->isError = isError;
  message->format = copy(format, sizeOfText(format));
  message->arguments = copied;
  __atomic_store_n(&message->size, size, __ATOMIC_RELEASE);
  return layout.count;
}

/// s_trap would make HIP abort the process, where CUDA returns an error.
[[noreturn]] void fail(Fault fault) {
  __atomic_store(&sharedLog->fault, &fault, __ATOMIC_RELEASE);
#pragma nounroll
  for (uint32_t index = 0; index < stopList->count; ++index)
    if (uint32_t *word = stopList->words[index])
      __atomic_store_n(word, 1, __ATOMIC_RELEASE);
  // The block's other waves read the word once this one no longer holds up their barrier.
  __atomic_thread_fence(__ATOMIC_RELEASE);
  endWave();
}

} // namespace

extern "C" int vprintf(const char *format, const char *arguments) {
  return format ? append(false, format, arguments) : -1;
}

extern "C" void __assertfail(const char *condition, const char *file, uint32_t line,
                             const char *function, uint64_t) {
  struct {
    const char *file;
    uint32_t line;
    const char *function;
    uint32_t place[6];
    const char *condition;
  } arguments = {file,
                 line,
                 function,
                 {workGroupX(), workGroupY(), workGroupZ(), workItemX(), workItemY(), workItemZ()},
                 condition};
  append(true, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
         reinterpret_cast<const char *>(&arguments));
  fail(Fault::Assertion);
}

XVCC_NVVM(void, trap)() { fail(Fault::Trap); }
XVCC_NVVM(void, debugtrap)() { fail(Fault::Trap); }

XVCC_NVVM(void, check_stack)() {
  constexpr int stackSizeOffset = 24;
  uint32_t size = *reinterpret_cast<const __attribute__((address_space(4))) uint32_t *>(
      dispatchPacket() + stackSizeOffset);
  // The low word of a local variable's address is its offset in the stack.
  char inFrame;
  if (static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&inFrame)) + stackMargin > size)
    fail(Fault::StackOverflow);
}

/// For a loop or a barrier that may have waited for the thread that has failed.
XVCC_NVVM(void, end_if_stopped)() {
  if (__atomic_load_n(&isStopped, __ATOMIC_RELAXED) != 0)
    endWave();
}

} // namespace xvcc::amd
