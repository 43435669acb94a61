// NVTX's C++ API, from its reference manual. No profiler listens, so an event keeps nothing.
// NVIDIA's own header is used instead if it is on the path.
#pragma once
#pragma GCC system_header

#if __has_include_next(<nvtx3/nvtx3.hpp>)
#include_next <nvtx3/nvtx3.hpp>
#else

#include <nvtx3/nvToolsExt.h>

#include <cstddef>
#include <string>

#define NVTX3_CPP_DEFINITIONS_V1_0

namespace nvtx3 {
inline namespace v1 {

class domain {
public:
  struct global {};

  template <class D = global> static const domain &get() noexcept {
    static const domain __only;
    return __only;
  }
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }

private:
  constexpr domain() = default;
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t __red, uint8_t __green, uint8_t __blue) noexcept
      : red(__red), green(__green), blue(__blue) {}
  uint8_t red, green, blue;
};

struct argb : rgb {
  constexpr argb(uint8_t __alpha, uint8_t __red, uint8_t __green, uint8_t __blue) noexcept
      : rgb(__red, __green, __blue), alpha(__alpha) {}
  uint8_t alpha;
};

class color {
public:
  using value_type = uint32_t;
  constexpr explicit color(uint32_t __bits) noexcept : __value(__bits) {}
  constexpr color(argb __parts) noexcept
      : __value(uint32_t{__parts.alpha} << 24 | __parts.red << 16 | __parts.green << 8 |
                __parts.blue) {}
  constexpr color(rgb __parts) noexcept
      : color(argb(0xff, __parts.red, __parts.green, __parts.blue)) {}
  constexpr uint32_t get_value() const noexcept { return __value; }
  constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }

private:
  uint32_t __value;
};

class category {
public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t __number) noexcept : __id(__number) {}
  constexpr uint32_t get_id() const noexcept { return __id; }

private:
  uint32_t __id;
};

template <class D = domain::global> struct named_category_in : category {
  template <class Character>
  named_category_in(uint32_t __number, const Character *) noexcept : category(__number) {}
  template <class C> static const named_category_in &get() noexcept {
    static const named_category_in __only(C::id, C::name);
    return __only;
  }
};

template <class D = domain::global> struct registered_string_in {
  template <class Text> explicit registered_string_in(const Text &) noexcept {}
  template <class M> static const registered_string_in &get() noexcept {
    static const registered_string_in __only(M::message);
    return __only;
  }
  nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};

struct message {
  template <class Text> constexpr message(const Text &) noexcept {}
};

struct payload {
  template <class Number> constexpr explicit payload(Number) noexcept {}
};

struct event_attributes {
  template <class... Parts> constexpr explicit event_attributes(const Parts &...) noexcept {}
  constexpr const nvtxEventAttributes_t *get() const noexcept { return &__attributes; }

private:
  nvtxEventAttributes_t __attributes = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
};

// Each range has a destructor, so that none is warned of as unused.
template <class D = domain::global> struct scoped_range_in {
  template <class... Parts> explicit scoped_range_in(const Parts &...) noexcept {}
  scoped_range_in(const scoped_range_in &) = delete;
  scoped_range_in &operator=(const scoped_range_in &) = delete;
  ~scoped_range_in() {}
};

template <class D = domain::global> struct unique_range_in {
  template <class... Parts> explicit unique_range_in(const Parts &...) noexcept {}
  unique_range_in(unique_range_in &&) = default;
  unique_range_in &operator=(unique_range_in &&) = default;
  ~unique_range_in() {}
};

class range_handle {
public:
  using value_type = nvtxRangeId_t;
  constexpr range_handle(std::nullptr_t = nullptr) noexcept {}
  constexpr explicit range_handle(nvtxRangeId_t __number) noexcept : __id(__number) {}
  constexpr explicit operator bool() const noexcept { return __id != 0; }
  constexpr nvtxRangeId_t get_value() const noexcept { return __id; }
  friend constexpr bool operator==(range_handle __a, range_handle __b) {
    return __a.__id == __b.__id;
  }
  friend constexpr bool operator!=(range_handle __a, range_handle __b) {
    return __a.__id != __b.__id;
  }

private:
  nvtxRangeId_t __id = 0;
};

template <class D = domain::global, class... Parts>
range_handle start_range_in(const Parts &...) noexcept {
  return {};
}
template <class... Parts> range_handle start_range(const Parts &...) noexcept { return {}; }
template <class D = domain::global> void end_range_in(range_handle) noexcept {}
inline void end_range(range_handle) noexcept {}
template <class D = domain::global, class... Parts> void mark_in(const Parts &...) noexcept {}
template <class... Parts> void mark(const Parts &...) noexcept {}

using named_category = named_category_in<>;
using registered_string = registered_string_in<>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

} // namespace v1
} // namespace nvtx3

#define NVTX3_FUNC_RANGE_IF_IN(D, C) static_cast<void>(::nvtx3::domain::get<D>(), C);
#define NVTX3_FUNC_RANGE_IN(D) NVTX3_FUNC_RANGE_IF_IN(D, true)
#define NVTX3_FUNC_RANGE_IF(C) NVTX3_FUNC_RANGE_IF_IN(::nvtx3::domain::global, C)
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IF(true)

#endif
