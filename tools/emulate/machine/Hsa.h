// The layouts that the runtime shares with a card: the HSA specification's packets, and the
// kernel descriptor, queue and signal of LLVM's AMDGPU documentation and ROCr's public headers.
#pragma once

#include <cstdint>

namespace xvcc::emulate::hsa {

enum class PacketType : uint8_t { Vendor, Invalid, Dispatch, BarrierAnd, Agent, BarrierOr };

struct Signal {
  int64_t kind;
  int64_t value;
  uint64_t eventMailbox;
  uint32_t event;
  uint32_t reserved;
  uint64_t startTime;
  uint64_t endTime;
};

struct DispatchPacket {
  uint16_t header;
  uint16_t dimensions;
  uint16_t groupSize[3];
  uint16_t reserved;
  uint32_t gridSize[3]; // in threads
  uint32_t scratchBytes;
  uint32_t sharedBytes;
  uint64_t descriptor;
  uint64_t arguments;
};

struct BarrierPacket {
  uint64_t header;
  Signal *dependencies[5];
};

enum class VendorFormat : uint8_t { Commands = 1, BarrierValue = 2 };

struct BarrierValuePacket {
  enum class Condition : uint32_t { Equal, NotEqual, Less, AtLeast };
  uint64_t header;
  Signal *signal;
  int64_t value;
  int64_t mask;
  Condition condition;
};

struct Packet {
  union {
    struct {
      PacketType type;
      uint8_t fences;
      VendorFormat format;
    } header;
    DispatchPacket dispatch;
    BarrierPacket barrier;
    BarrierValuePacket barrierValue;
  };
  uint64_t reserved;
  Signal *completion;
};
static_assert(sizeof(Packet) == 64);

struct Queue {
  uint8_t description[56];
  uint64_t writeIndex;
  uint8_t apertures[64];
  uint64_t readIndex;
  uint8_t scratch[56];
  Signal *inactive;
};

// The value of Queue::inactive that tells the runtime of a trap.
inline constexpr int64_t trapCode = 0x80000000;

struct KernelDescriptor {
  uint8_t sizes[16];
  int64_t entryOffset;
  uint8_t reserved[20];
  uint32_t resources3;
  uint32_t resources1;
  uint32_t resources2;
  uint16_t properties;
  uint16_t preload;
};

} // namespace xvcc::emulate::hsa
