// flags:
// Every integer function, integer intrinsic and SIMD intrinsic gives what wide arithmetic gives,
// one bit or one lane at a time.
#include "rows.cuh"

#include <algorithm>

using Wide = __int128;

template <class T> int countBits(T x, int first, int step, bool untilSet) {
  int count = 0;
  for (int bit = first; bit >= 0 && bit < int(8 * sizeof x); bit += step) {
    bool isSet = (x >> bit & 1) != 0;
    if (untilSet && isSet)
      break;
    count += untilSet || isSet;
  }
  return count;
}

template <class T> T reversed(T x, int groupBits) {
  T result = 0;
  for (size_t shift = 0; shift < 8 * sizeof x; shift += groupBits)
    result = result << groupBits | (x >> shift & ((1U << groupBits) - 1));
  return result;
}

inline unsigned nthSetBit(unsigned mask, unsigned base, int offset) {
  std::vector<unsigned> found;
  for (unsigned bit = 0; bit < 32; ++bit)
    if ((mask >> bit & 1) != 0 && (bit == base || (bit > base ? offset > 0 : offset < 0)))
      found.insert(offset < 0 ? found.begin() : found.end(), bit);
  size_t wanted = std::max(std::abs(offset), 1);
  return wanted <= found.size() ? found[wanted - 1] : ~0U;
}

inline uint64_t joined(unsigned low, unsigned high) { return uint64_t{high} << 32 | low; }

template <class Lane> int64_t lane(uint64_t word, unsigned index) {
  return Lane(word >> 8 * sizeof(Lane) * index);
}

template <class Lane, class Operation>
unsigned eachLane(unsigned a, unsigned b, unsigned c, Operation operation) {
  uint64_t result = 0;
  for (unsigned i = 0; i < 4 / sizeof(Lane); ++i)
    result |= to_bits(Lane(operation(lane<Lane>(a, i), lane<Lane>(b, i), lane<Lane>(c, i))))
              << 8 * sizeof(Lane) * i;
  return result;
}

template <class Lane> int64_t clamped(int64_t x) {
  return std::clamp<int64_t>(x, std::numeric_limits<Lane>::min(), std::numeric_limits<Lane>::max());
}

template <class Lane> unsigned sumOfDistances(unsigned a, unsigned b) {
  unsigned sum = 0;
  for (unsigned i = 0; i < 4 / sizeof(Lane); ++i)
    sum += std::abs(lane<Lane>(a, i) - lane<Lane>(b, i));
  return sum;
}

template <class Left, class Right>
int64_t dot(uint64_t a, uint64_t b, unsigned firstOfB, int64_t sum) {
  for (unsigned i = 0; i < 4 / sizeof(Left); ++i)
    sum += lane<Left>(a, i) * lane<Right>(b, firstOfB + i);
  return sum;
}

inline int64_t pick_max(int64_t x, int64_t y) { return x < y ? y : x; }
inline int64_t pick_min(int64_t x, int64_t y) { return x < y ? x : y; }

// In a lane's reference the operands are x, y and z, and Lane is their type.
#define LANES(Type, ...)                                                                           \
  eachLane<Type>(a, b, c, [](int64_t x, [[maybe_unused]] int64_t y, [[maybe_unused]] int64_t z) {  \
    using Lane [[maybe_unused]] = Type;                                                            \
    return __VA_ARGS__;                                                                            \
  })
#define SIMD_ROWS(name, Signature, prefix, ...)                                                    \
  ROW(__v##name##2, Signature, LANES(prefix##16_t, __VA_ARGS__))                                   \
  ROW(__v##name##4, Signature, LANES(prefix##8_t, __VA_ARGS__))
#define UNARY_ROWS(name, ...) SIMD_ROWS(name, unsigned(unsigned), int, __VA_ARGS__)
#define BINARY_ROWS(name, prefix, ...)                                                             \
  SIMD_ROWS(name, unsigned(unsigned, unsigned), prefix, __VA_ARGS__)
#define COMPARISON_ROWS(name, prefix, symbol)                                                      \
  BINARY_ROWS(cmp##name, prefix, x symbol y ? -1 : 0)                                              \
  BINARY_ROWS(set##name, prefix, x symbol y)
#define ROWS_WITH_SIGN(letter, prefix)                                                             \
  COMPARISON_ROWS(ge##letter, prefix, >=)                                                          \
  COMPARISON_ROWS(gt##letter, prefix, >)                                                           \
  COMPARISON_ROWS(le##letter, prefix, <=)                                                          \
  COMPARISON_ROWS(lt##letter, prefix, <)                                                           \
  BINARY_ROWS(max##letter, prefix, pick_max(x, y))                                                 \
  BINARY_ROWS(min##letter, prefix, pick_min(x, y))                                                 \
  BINARY_ROWS(add##letter##s, prefix, clamped<Lane>(x + y))                                        \
  BINARY_ROWS(sub##letter##s, prefix, clamped<Lane>(x - y))                                        \
  BINARY_ROWS(absdiff##letter, prefix, std::abs(x - y))                                            \
  BINARY_ROWS(avg##letter, prefix, std::lround(double(x + y) / 2))                                 \
  ROW(__vsad##letter##2, unsigned(unsigned, unsigned), sumOfDistances<prefix##16_t>(a, b))         \
  ROW(__vsad##letter##4, unsigned(unsigned, unsigned), sumOfDistances<prefix##8_t>(a, b))

#define DPX_ROWS(pick, type, Word, Type)                                                           \
  HOST_DEVICE_ROW(__vi##pick##3_##type, Word(Word, Word, Word),                                    \
                  LANES(Type, pick_##pick(pick_##pick(x, y), z)))                                  \
  HOST_DEVICE_ROW(__viadd##pick##_##type, Word(Word, Word, Word),                                  \
                  LANES(Type, pick_##pick(Lane(x + y), z)))
#define RELU_ROWS(pick, type, Word, Type)                                                          \
  HOST_DEVICE_ROW(__vi##pick##_##type##_relu, Word(Word, Word),                                    \
                  LANES(Type, pick_max(pick_##pick(x, y), 0)))                                     \
  HOST_DEVICE_ROW(__vi##pick##3_##type##_relu, Word(Word, Word, Word),                             \
                  LANES(Type, pick_max(pick_##pick(pick_##pick(x, y), z), 0)))                     \
  HOST_DEVICE_ROW(__viadd##pick##_##type##_relu, Word(Word, Word, Word),                           \
                  LANES(Type, pick_max(pick_##pick(Lane(x + y), z), 0)))

// The result goes in the low word, and each lane's flag in the high word.
#define WINNER_ROW(pick, type, Word, Type, flags, ...)                                             \
  ADAPTED_ROW(                                                                                     \
      __vib##pick##_##type, Word flags, uint64_t(Word, Word),                                      \
      [&] {                                                                                        \
        bool won[2] = {};                                                                          \
        unsigned result = __vib##pick##_##type(a, b, __VA_ARGS__);                                 \
        return result | uint64_t{won[0]} << 32 | uint64_t{won[1]} << 48;                           \
      }(),                                                                                         \
      joined(LANES(Type, pick_##pick(x, y)), LANES(Type, pick_##pick(x, y) == x)))
#define DPX_FAMILY(pick)                                                                           \
  DPX_ROWS(pick, s32, int, int32_t)                                                                \
  DPX_ROWS(pick, u32, unsigned, uint32_t)                                                          \
  DPX_ROWS(pick, s16x2, unsigned, int16_t)                                                         \
  DPX_ROWS(pick, u16x2, unsigned, uint16_t)                                                        \
  RELU_ROWS(pick, s32, int, int32_t)                                                               \
  RELU_ROWS(pick, s16x2, unsigned, int16_t)                                                        \
  WINNER_ROW(pick, s32, int, int32_t, (int, int, bool *), won)                                     \
  WINNER_ROW(pick, u32, unsigned, uint32_t, (unsigned, unsigned, bool *), won)                     \
  WINNER_ROW(pick, s16x2, unsigned, int16_t, (unsigned, unsigned, bool *, bool *), won + 1, won)   \
  WINNER_ROW(pick, u16x2, unsigned, uint16_t, (unsigned, unsigned, bool *, bool *), won + 1, won)

#define MIN_MAX_ROWS(prefix, Result, Left, Right)                                                  \
  HOST_DEVICE_ROW(prefix##min, Result(Left, Right), std::min<Result>(a, b))                        \
  HOST_DEVICE_ROW(prefix##max, Result(Left, Right), std::max<Result>(a, b))
#define ROWS_OF_WIDTH(Signed)                                                                      \
  ROW(abs, Signed(Signed), a < 0 ? -Wide(a) : a)                                                   \
  MIN_MAX_ROWS(, Signed, Signed, Signed)                                                           \
  MIN_MAX_ROWS(, unsigned Signed, unsigned Signed, unsigned Signed)                                \
  MIN_MAX_ROWS(, unsigned Signed, Signed, unsigned Signed)                                         \
  MIN_MAX_ROWS(, unsigned Signed, unsigned Signed, Signed)

#define DOT_ROWS(name, prefix, Word, Left, Right, leftBits, first)                                 \
  ROW(name, Word(Word, Word, Word), dot<prefix##leftBits##_t, prefix##8_t>(a, b, first, c))        \
  ROW(name, Word(Left, Right, Word),                                                               \
      dot<prefix##leftBits##_t, prefix##8_t>(to_bits(a), to_bits(b), first, c))

__host__ __device__ void listRows(Rows &rows) {
  ROWS_OF_WIDTH(int)
  ROWS_OF_WIDTH(long)
  ROWS_OF_WIDTH(long long)
  ROW(labs, long(long), a < 0 ? -Wide(a) : a)
  ROW(llabs, long long(long long), a < 0 ? -Wide(a) : a)
  MIN_MAX_ROWS(u, unsigned, unsigned, unsigned)
  MIN_MAX_ROWS(ll, long long, long long, long long)
  MIN_MAX_ROWS(ull, unsigned long long, unsigned long long, unsigned long long)

  ROW(__brev, unsigned(unsigned), reversed(a, 1))
  ROW(__brevll, unsigned long long(unsigned long long), reversed(a, 1))
  ROW(__nv_bswap16, unsigned short(unsigned short), reversed(a, 8))
  ROW(__nv_bswap32, unsigned(unsigned), reversed(a, 8))
  ROW(__nv_bswap64, unsigned long long(unsigned long long), reversed(a, 8))
  ROW(__byte_perm, unsigned(unsigned, unsigned, unsigned),
      eachLane<uint8_t>(0x03020100, 0, 0, [&](int64_t i, int64_t, int64_t) {
        return lane<uint8_t>(joined(a, b), c >> 4 * i & 7);
      }))
  ROW(__clz, int(int), countBits(a, 31, -1, true))
  ROW(__clzll, int(long long), countBits(a, 63, -1, true))
  ROW(__ffs, int(int), (countBits(a, 0, 1, true) + 1) % 33)
  ROW(__ffsll, int(long long), (countBits(a, 0, 1, true) + 1) % 65)
  ROW(__popc, int(unsigned), countBits(a, 0, 1, false))
  ROW(__popcll, int(unsigned long long), countBits(a, 0, 1, false))
  ADAPTED_ROW(__fns, unsigned(unsigned, unsigned, int), unsigned(unsigned, unsigned, int),
              __fns(a, b % 32, c % 19), nthSetBit(a, b % 32, c % 19))
  ROW(__funnelshift_l, unsigned(unsigned, unsigned, unsigned), joined(a, b) << c % 32 >> 32)
  ROW(__funnelshift_lc, unsigned(unsigned, unsigned, unsigned),
      joined(a, b) << std::min(c, 32U) >> 32)
  ROW(__funnelshift_r, unsigned(unsigned, unsigned, unsigned), joined(a, b) >> c % 32)
  ROW(__funnelshift_rc, unsigned(unsigned, unsigned, unsigned), joined(a, b) >> std::min(c, 32U))
  ROW(__hadd, int(int, int), (Wide(a) + b) >> 1)
  ROW(__rhadd, int(int, int), (Wide(a) + b + 1) >> 1)
  ROW(__uhadd, unsigned(unsigned, unsigned), (Wide(a) + b) >> 1)
  ROW(__urhadd, unsigned(unsigned, unsigned), (Wide(a) + b + 1) >> 1)
  ROW(__mul24, int(int, int),
      Wide((a & 0x7fffff) - (a & 0x800000)) * ((b & 0x7fffff) - (b & 0x800000)))
  ROW(__umul24, unsigned(unsigned, unsigned), Wide(a % (1 << 24)) * (b % (1 << 24)))
  ROW(__mulhi, int(int, int), Wide(a) * b >> 32)
  ROW(__umulhi, unsigned(unsigned, unsigned), Wide(a) * b >> 32)
  ROW(__mul64hi, long long(long long, long long), Wide(a) * b >> 64)
  ROW(__umul64hi, unsigned long long(unsigned long long, unsigned long long),
      static_cast<unsigned __int128>(a) * b >> 64)
  ROW(__sad, unsigned(int, int, unsigned), std::abs(int64_t{a} - b) + c)
  ROW(__usad, unsigned(unsigned, unsigned, unsigned), std::abs(int64_t{a} - b) + c)
  DOT_ROWS(__dp4a, int, int, char4, char4, 8, 0)
  DOT_ROWS(__dp4a, uint, unsigned, uchar4, uchar4, 8, 0)
  DOT_ROWS(__dp2a_lo, int, int, short2, char4, 16, 0)
  DOT_ROWS(__dp2a_lo, uint, unsigned, ushort2, uchar4, 16, 0)
  DOT_ROWS(__dp2a_hi, int, int, short2, char4, 16, 2)
  DOT_ROWS(__dp2a_hi, uint, unsigned, ushort2, uchar4, 16, 2)

  ROWS_WITH_SIGN(s, int)
  ROWS_WITH_SIGN(u, uint)
  COMPARISON_ROWS(eq, uint, ==)
  COMPARISON_ROWS(ne, uint, !=)
  BINARY_ROWS(add, uint, x + y)
  BINARY_ROWS(sub, uint, x - y)
  BINARY_ROWS(haddu, uint, (x + y) / 2)
  UNARY_ROWS(abs, std::abs(x))
  UNARY_ROWS(absss, clamped<Lane>(std::abs(x)))
  UNARY_ROWS(neg, -x)
  UNARY_ROWS(negss, clamped<Lane>(-x))
  DPX_FAMILY(max)
  DPX_FAMILY(min)
}

int main(int argc, char **argv) {
  checkRows(argc, argv, 194);
  return finish();
}
