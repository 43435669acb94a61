// The stand-in for /dev/kfd and the render node. Both are one sparse file in memory, which holds
// the card's memory, so the runtime's mmap calls need no help.
#pragma once

#include "tools/emulate/driver/Queue.h"

struct kfd_ioctl_alloc_memory_of_gpu_args;
struct kfd_ioctl_create_queue_args;

namespace xvcc::emulate {

class Kfd {
public:
  static Kfd &instance();
  // Whether the descriptor came from open(). It does not create the instance.
  static bool owns(int descriptor);

  int open() const;
  // Returns 0 or an errno value.
  int control(unsigned long request, void *arguments);

  const Card card;
  AddressSpace space;

private:
  struct Buffer {
    std::shared_ptr<Allocation> allocation;
    bool isOnCard;
  };

  Kfd();
  int allocate(kfd_ioctl_alloc_memory_of_gpu_args &request);
  std::shared_ptr<std::byte> mapFile(uint64_t offset, uint64_t size) const;
  int free(uint64_t handle);
  int setMapped(uint64_t handle, bool isMapped);
  int createQueue(kfd_ioctl_create_queue_args &request);

  int file;
  std::mutex mutex;
  uint64_t nextOffset, nextHandle = 1, freeBytes = XVCC_EMULATED_MEMORY;
  std::map<uint64_t, Buffer> buffers;
  std::map<uint32_t, std::unique_ptr<Queue>> queues;
};

} // namespace xvcc::emulate
