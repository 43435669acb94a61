// The packet processor of one AQL queue: a thread that runs its packets in order.
#pragma once

#include "tools/emulate/machine/Card.h"
#include "tools/emulate/machine/Hsa.h"
#include "tools/emulate/machine/Memory.h"

#include <atomic>
#include <span>
#include <thread>

namespace xvcc::emulate {

class Queue {
public:
  Queue(Card card, AddressSpace &space, hsa::Queue &state, std::span<hsa::Packet> ring);
  ~Queue();

  // A doorbell is a plain store, so queues poll. This has them all look again at once.
  static void wakeAll();

private:
  void run();
  bool process(const hsa::Packet &packet, uint64_t index);
  bool awaitBarrier(const hsa::Packet &packet);
  template <typename Condition> bool await(Condition condition);

  Card card;
  AddressSpace &space;
  hsa::Queue &state;
  std::span<hsa::Packet> ring;
  std::atomic<bool> isClosing = false;
  std::thread thread;
};

} // namespace xvcc::emulate
