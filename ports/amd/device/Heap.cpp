// malloc and free, on lists of blocks whose sizes are powers of two. It takes no lock, since the
// lanes of one wave can't wait for each other.
#include "ports/amd/Services.h"

namespace xvcc::amd {

[[gnu::weak]] Heap *sharedHeap __asm__(XVCC_AMD_HEAP_SYMBOL);

namespace {

struct alignas(16) Block {
  uint32_t sizeClass;
  uint32_t nextFree;
};

/// Blocks are numbered in units of their header from the start of the heap, so 0 is none.
Block *blockAt(uint32_t number) { return reinterpret_cast<Block *>(sharedHeap) + number; }

bool replace(uint64_t &word, uint64_t &expected, uint64_t value) {
  return __atomic_compare_exchange_n(&word, &expected, value, true, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

/// The count above the number tells a list from one that lost a block and got it back.
uint64_t nextHead(uint64_t head, uint32_t number) { return (((head >> 32) + 1) << 32) | number; }

Block *takeFree(uint32_t sizeClass) {
  uint64_t &list = sharedHeap->freeLists[sizeClass];
  uint64_t head = __atomic_load_n(&list, __ATOMIC_ACQUIRE);
  while (static_cast<uint32_t>(head) != 0) {
    Block *block = blockAt(head);
    if (replace(list, head, nextHead(head, __atomic_load_n(&block->nextFree, __ATOMIC_RELAXED))))
      return block;
  }
  return nullptr;
}

Block *takeNew(uint32_t sizeClass) {
  uint64_t size = sizeof(Block) + (1ULL << sizeClass);
  uint64_t used = __atomic_load_n(&sharedHeap->used, __ATOMIC_RELAXED);
  while (used + size <= sharedHeap->capacity) {
    if (replace(sharedHeap->used, used, used + size)) {
      Block *block = blockAt((sizeof(Heap) + used) / sizeof(Block));
      block->sizeClass = sizeClass;
      return block;
    }
  }
  return nullptr;
}

} // namespace

extern "C" [[gnu::noinline]] void *malloc(uint64_t size) {
  if (size > sharedHeap->capacity)
    return nullptr;
  uint32_t sizeClass = 64 - __builtin_clzll((size > sizeof(Block) ? size : sizeof(Block)) - 1);
  Block *block = takeFree(sizeClass);
  if (!block)
    block = takeNew(sizeClass);
  return block ? block + 1 : nullptr;
}

extern "C" [[gnu::noinline]] void free(void *memory) {
  if (!memory)
    return;
  Block *block = static_cast<Block *>(memory) - 1;
  uint64_t &list = sharedHeap->freeLists[block->sizeClass];
  uint64_t head = __atomic_load_n(&list, __ATOMIC_RELAXED);
  do
    __atomic_store_n(&block->nextFree, static_cast<uint32_t>(head), __ATOMIC_RELAXED);
  while (!replace(list, head, nextHead(head, block - blockAt(0))));
}

} // namespace xvcc::amd
