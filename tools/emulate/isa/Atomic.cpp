// Atomic operations on memory and LDS. They are atomic for the host and for other queues too.
#include "tools/emulate/isa/Address.h"
#include "tools/emulate/isa/Families.h"
#include "tools/emulate/isa/Floats.h"
#include "tools/emulate/isa/Integers.h"
#include "tools/emulate/machine/Fault.h"

namespace xvcc::emulate {
namespace {

struct AtomicOperation {
  Type type;
  u64 (*update)(u64 old, u64 data, u64 compared);
};

// A bfloat16 is a float's upper half. Rounding the sum twice is harmless at these precisions.
u32 addBfloat(u32 a, u32 b) {
  u32 sum = toBits(fromBits<f32>(a << 16) + fromBits<f32>(b << 16));
  return isNan(fromBits<f32>(sum)) ? sum >> 16 : (sum + 0x7fff + (sum >> 16 & 1)) >> 16;
}

u32 addHalf(u32 a, u32 b) { return toBits(f16(fromBits<f16>(a) + fromBits<f16>(b))); }

// Names are without "atomic_" and "rtn_". CDNA's global forms, which name no type, are given
// their width.
class AtomicTable : public OperationTable<AtomicOperation> {
public:
  AtomicTable() {
    defineIntegers<u32>();
    defineIntegers<u64>();
    defineFloats<f32>();
    defineFloats<f64>();
    define<u32>("csub_u32", [](u32 old, u32 data) { return old < data ? 0 : old - data; });
    define<u32>("pk_add_f16",
                [](u32 a, u32 b) { return addHalf(a, b) | addHalf(a >> 16, b >> 16) << 16; });
    define<u32>("pk_add_bf16",
                [](u32 a, u32 b) { return addBfloat(a, b) | addBfloat(a >> 16, b >> 16) << 16; });
  }

private:
  template <typename T, typename Function> void define(std::string_view names, Function) {
    add(names, widthOf<T>, {typeOf<T>, [](u64 old, u64 data, u64) -> u64 {
                              return toBits<T>(Function{}(fromBits<T>(old), fromBits<T>(data)));
                            }});
  }

  template <typename T> void defineIntegers() {
    using Signed = std::make_signed_t<T>;
    define<T>("swap# swap_b# wrxchg_b# storexchg_b#", [](T, T data) { return data; });
    define<T>("add# add_u#", [](T old, T data) { return old + data; });
    define<T>("sub# sub_u#", [](T old, T data) { return old - data; });
    define<T>("rsub_u#", [](T old, T data) { return data - old; });
    define<T>("and# and_b#", [](T old, T data) { return old & data; });
    define<T>("or# or_b#", [](T old, T data) { return old | data; });
    define<T>("xor# xor_b#", [](T old, T data) { return old ^ data; });
    define<T>("umin# min_u#", [](T old, T data) { return smaller(old, data); });
    define<T>("umax# max_u#", [](T old, T data) { return larger(old, data); });
    define<Signed>("smin# min_i#", [](Signed old, Signed data) { return smaller(old, data); });
    define<Signed>("smax# max_i#", [](Signed old, Signed data) { return larger(old, data); });
    define<T>("inc# inc_u#", [](T old, T data) { return old >= data ? 0 : old + 1; });
    define<T>("dec# dec_u#", [](T old, T data) { return old == 0 || old > data ? data : old - 1; });
    add("cmpswap# cmpswap_b# cmpst_b# cmpstore_b#", widthOf<T>,
        {typeOf<T>, [](u64 old, u64 data, u64 compared) { return old == compared ? data : old; }});
  }

  template <typename T> void defineFloats() {
    define<T>("add_f#", [](T old, T data) { return old + data; });
    define<T>("min_f#", [](T old, T data) { return minimum(old, data); });
    define<T>("max_f#", [](T old, T data) { return maximum(old, data); });
  }
};

struct Atomic {
  const AtomicOperation &operation;
  Address address;
  unsigned data, compared;
  std::optional<unsigned> destination;

  // Only LDS follows the denormal mode; the cards' memory atomics keep denormals.
  u64 update(u64 old, u64 value, u64 comparedValue, Segment segment, Mode mode) const {
    if (operation.type != Type::F32 || segment != Segment::Shared)
      return operation.update(old, value, comparedValue);
    auto flushIf = [](bool flushes, u64 bits) {
      return flushes ? toBits(flushDenormal(fromBits<f32>(bits))) : bits;
    };
    bool inputs = mode.flushesInputs(true);
    return flushIf(mode.flushesOutputs(true),
                   operation.update(flushIf(inputs, old), flushIf(inputs, value), 0));
  }

  template <typename T> void execute(Wave &wave) const {
    wave.forActiveLanes([&](unsigned lane) {
      auto read = [&](unsigned row) -> T {
        return wave.vectors[row][lane] |
               (sizeof(T) == 8 ? u64(wave.vectors[row + 1][lane]) << 32 : 0);
      };
      auto give = [&](T old) {
        if (destination)
          for (unsigned word = 0; word < sizeof(T) / 4; ++word)
            wave.vectors[*destination + word][lane] = u64(old) >> 32 * word;
      };
      Address::Place place = address.place(wave, lane, 0, sizeof(T));
      if (place.segment == Segment::BeyondBuffer)
        return give(T(0));
      if (place.segment == Segment::Scratch)
        throw Fault("atomic operation on scratch memory");
      if (place.address % sizeof(T) != 0)
        throw Fault("misaligned atomic operation at " + hex(place.address));
      auto *target =
          reinterpret_cast<T *>(Address::locate(wave, lane, place, sizeof(T), Access::Write));
      T old = __atomic_load_n(target, __ATOMIC_RELAXED);
      while (!__atomic_compare_exchange_n(
          target, &old, update(old, read(data), read(compared), place.segment, wave.mode), true,
          __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
      }
      give(old);
    });
  }
};

// A buffer's atomic operation returns it in place of its data, so only a modifier tells.
bool takeRequestForOldValue(Syntax &syntax) {
  return syntax.takeFlag("glc") || syntax.takeFlag("sc0") ||
         syntax.take("th").value_or("").ends_with("RETURN");
}

} // namespace

Decoded decodeAtomic(Syntax &syntax) {
  static const auto *table = new AtomicTable;
  std::string_view rest = syntax.mnemonic;
  auto segment = consumeSegment(rest);
  bool isShared = segment == Segment::Shared;
  if (!segment || !(isShared || consumePrefix(rest, "atomic_")))
    return nullptr;

  bool isWide = consumeSuffix(rest, "_x2");
  std::string name(rest);
  size_t returnsAt = name.find("_rtn");
  if (returnsAt != name.npos)
    name.erase(returnsAt, 4);
  if (name == "fmin" || name == "fmax")
    name = name.substr(1) + (isWide ? "_f64" : "_f32");
  if (name.find('_') == name.npos)
    name += isWide ? "64" : "32";
  const AtomicOperation *operation = table->find(name);
  if (!operation)
    return nullptr;

  const std::vector<Operand> &operands = syntax.operands;
  bool isBuffer = segment == Segment::Buffer;
  bool returns = isShared   ? returnsAt != name.npos
                 : isBuffer ? takeRequestForOldValue(syntax)
                            : operands.size() == (segment == Segment::Global ? 4 : 3);
  unsigned data = operands[isBuffer ? 0 : returns + 1].index, compared = data;
  if (name.starts_with("cmpswap"))
    compared += is64Bit(operation->type) ? 2 : 1;
  else if (name.starts_with("cmpstore"))
    compared = operands.back().index;
  else if (name.starts_with("cmpst"))
    data = operands.back().index;

  Atomic atomic = {*operation, Address(*segment, syntax, returns), data, compared,
                   returns ? std::optional(operands[0].index) : std::nullopt};
  if (is64Bit(operation->type))
    return makeInstruction([atomic](Wave &wave) { atomic.execute<u64>(wave); });
  return makeInstruction([atomic](Wave &wave) { atomic.execute<u32>(wave); });
}

} // namespace xvcc::emulate
