// The functions that read a texture object. Each returns its result, or stores it through a first
// parameter.
#pragma once

#include "xvcc_sampler.h"

namespace __xvcc_sampler {

template <class _Texel> struct __channelsOf;

#define __XVCC_TEXEL(_Texel, count, ...)                                                           \
  template <> struct __channelsOf<_Texel> {                                                        \
    enum { __count = count };                                                                      \
    static __XVCC_DEVICE _Texel __from(__words<count> __w) { return __VA_ARGS__; }                 \
  };
#define __XVCC_TEXELS(_Channel, vector, cast)                                                      \
  __XVCC_TEXEL(_Channel, 1, cast(__w.__of[0]))                                                     \
  __XVCC_TEXEL(vector##1, 1, {cast(__w.__of[0])})                                                  \
  __XVCC_TEXEL(vector##2, 2, {cast(__w.__of[0]), cast(__w.__of[1])})                               \
  __XVCC_TEXEL(vector##4, 4,                                                                       \
               {cast(__w.__of[0]), cast(__w.__of[1]), cast(__w.__of[2]), cast(__w.__of[3])})
__XVCC_TEXEL(char, 1, (char)__w.__of[0])
__XVCC_TEXELS(signed char, char, (signed char))
__XVCC_TEXELS(unsigned char, uchar, (unsigned char))
__XVCC_TEXELS(short, short, (short))
__XVCC_TEXELS(unsigned short, ushort, (unsigned short))
__XVCC_TEXELS(int, int, (int))
__XVCC_TEXELS(unsigned, uint, (unsigned))
__XVCC_TEXELS(float, float, __uint_as_float)
#undef __XVCC_TEXELS
#undef __XVCC_TEXEL

__XVCC_DEVICE const __xvcc_texture &__layoutOf(unsigned long long __object) {
  return *(const __xvcc_texture *)__object; // NOLINT(performance-no-int-to-ptr)
}

template <class _Texel, int _Slices>
__XVCC_DEVICE _Texel __sample(const __xvcc_texture &__texture, float __u, __span __y, __span __z) {
  typedef __channelsOf<_Texel> _Channels;
  __span __x = __locate(__texture, 0, __u, __texture.__filters);
  return _Channels::__from(
      __texture.__filters
          ? __filter<_Channels::__count, _Slices>(__texture, __x, __y, __z)
          : __pick<_Channels::__count>(__texture, __x.__texel[0], __y.__texel[0], __z.__texel[0]));
}

__XVCC_DEVICE __span __rowOf(const __xvcc_texture &__texture, float __y) {
  return __locate(__texture, 1, __y, __texture.__filters);
}

/// A negative one means the last.
__XVCC_DEVICE __span __layerOf(const __xvcc_texture &__texture, int __layer) {
  int __last = __texture.__size[2] - 1;
  return __exactly(__layer >= 0 && __layer < __last ? __layer : __last);
}

template <class _Texel>
__XVCC_DEVICE _Texel __inPlane(const __xvcc_texture &__texture, float __x, float __y, __span __z) {
  return __sample<_Texel, 1>(__texture, __x, __rowOf(__texture, __y), __z);
}

/// The face is the one that the longest coordinate points at.
template <class _Texel>
__XVCC_DEVICE _Texel __inCube(cudaTextureObject_t __object, float __x, float __y, float __z,
                              int __cube) {
  __xvcc_texture __texture = __layoutOf(__object);
  __texture.__normalizesCoordinates = 1;
  float __sizeX = fabsf(__x), __sizeY = fabsf(__y), __sizeZ = fabsf(__z);
  int __axis = __sizeZ >= __sizeX && __sizeZ >= __sizeY ? 2 : __sizeY >= __sizeX ? 1 : 0;
  float __longest = __axis == 2 ? __z : __axis == 1 ? __y : __x;
  float __across = __axis == 0 ? (__x < 0 ? __z : -__z) : __axis == 2 && __z < 0 ? -__x : __x;
  float __down = __axis == 1 ? (__y < 0 ? -__z : __z) : -__y;
  float __scale = __fdiv_rn(0.5F, fabsf(__longest));
  int __face = 6 * __clamp(__cube, 0, __texture.__size[2] / 6 - 1) + 2 * __axis + (__longest < 0);
  return __inPlane<_Texel>(__texture, __fmaf_rn(__across, __scale, 0.5F),
                           __fmaf_rn(__down, __scale, 0.5F), __exactly(__face));
}

} // namespace __xvcc_sampler

template <class _Texel> __XVCC_DEVICE _Texel tex1Dfetch(cudaTextureObject_t __object, int __x) {
  using namespace __xvcc_sampler;
  const __xvcc_texture &__texture = __layoutOf(__object);
  __x = __address(__x, __texture.__size[0], cudaAddressModeBorder);
  return __channelsOf<_Texel>::__from(__pick<__channelsOf<_Texel>::__count>(__texture, __x, 0, 0));
}

// As on NVIDIA, this is the first row of a 2D texture. So a border above it is filtered in.
template <class _Texel> __XVCC_DEVICE _Texel tex1D(cudaTextureObject_t __object, float __x) {
  using namespace __xvcc_sampler;
  return __inPlane<_Texel>(__layoutOf(__object), __x, 0, __exactly(0));
}

template <class _Texel>
__XVCC_DEVICE _Texel tex2D(cudaTextureObject_t __object, float __x, float __y) {
  using namespace __xvcc_sampler;
  return __inPlane<_Texel>(__layoutOf(__object), __x, __y, __exactly(0));
}

template <class _Texel>
__XVCC_DEVICE _Texel tex3D(cudaTextureObject_t __object, float __x, float __y, float __z) {
  using namespace __xvcc_sampler;
  const __xvcc_texture &__texture = __layoutOf(__object);
  return __sample<_Texel, 2>(__texture, __x, __rowOf(__texture, __y),
                             __locate(__texture, 2, __z, __texture.__filters));
}

template <class _Texel>
__XVCC_DEVICE _Texel tex1DLayered(cudaTextureObject_t __object, float __x, int __layer) {
  using namespace __xvcc_sampler;
  const __xvcc_texture &__texture = __layoutOf(__object);
  return __sample<_Texel, 1>(__texture, __x, __exactly(0), __layerOf(__texture, __layer));
}

template <class _Texel>
__XVCC_DEVICE _Texel tex2DLayered(cudaTextureObject_t __object, float __x, float __y, int __layer) {
  using namespace __xvcc_sampler;
  const __xvcc_texture &__texture = __layoutOf(__object);
  return __inPlane<_Texel>(__texture, __x, __y, __layerOf(__texture, __layer));
}

template <class _Texel>
__XVCC_DEVICE _Texel texCubemap(cudaTextureObject_t __object, float __x, float __y, float __z) {
  return __xvcc_sampler::__inCube<_Texel>(__object, __x, __y, __z, 0);
}

template <class _Texel>
__XVCC_DEVICE _Texel texCubemapLayered(cudaTextureObject_t __object, float __x, float __y,
                                       float __z, int __layer) {
  return __xvcc_sampler::__inCube<_Texel>(__object, __x, __y, __z, __layer);
}

/// One channel of the four texels that a filter would blend, anticlockwise from the lower left.
template <class _Texel>
__XVCC_DEVICE _Texel tex2Dgather(cudaTextureObject_t __object, float __u, float __v,
                                 int __channel = 0) {
  using namespace __xvcc_sampler;
  const __xvcc_texture &__texture = __layoutOf(__object);
  __span __x = __locate(__texture, 0, __u, true), __y = __locate(__texture, 1, __v, true);
  __words<4> __result;
#pragma unroll
  for (int __i = 0; __i < 4; ++__i) {
    int __column = __x.__texel[__i == 1 || __i == 2], __row = __y.__texel[__i < 2];
    // Each goes through the filter alone, which flushes a denormal.
    __result.__of[__i] =
        __texture.__normalizesValues || __texture.__kind == cudaChannelFormatKindFloat
            ? __filter<1, 1>(__texture, __exactly(__column), __exactly(__row), __exactly(0),
                             __channel)
                  .__of[0]
            : __load(__texture, __column, __row, 0, __channel);
  }
  return __channelsOf<_Texel>::__from(__result);
}

#define __XVCC_THROUGH_POINTER(name)                                                               \
  template <class _Texel, class... _Place>                                                         \
  __XVCC_DEVICE void name(_Texel *__result, cudaTextureObject_t __object, _Place... __place) {     \
    *__result = name<_Texel>(__object, __place...);                                                \
  }
// Without mipmaps there is one level. Gradients would still steer an anisotropic filter.
#define __XVCC_LIST(...) __VA_ARGS__
#define __XVCC_LEVELS(name, _Gradient, place, ...)                                                 \
  template <class _Texel>                                                                          \
  __XVCC_DEVICE _Texel name##Lod(cudaTextureObject_t __object, __VA_ARGS__, float) {               \
    return name<_Texel>(__object, __XVCC_LIST place);                                              \
  }                                                                                                \
  template <class _Texel>                                                                          \
  __XVCC_DEVICE _Texel name##Grad(cudaTextureObject_t, __VA_ARGS__, _Gradient, _Gradient,          \
                                  __XVCC_CALLER) {                                                 \
    __XVCC_LACKS("textures with gradients");                                                       \
    return {};                                                                                     \
  }                                                                                                \
  __XVCC_THROUGH_POINTER(name) __XVCC_THROUGH_POINTER(name##Lod) __XVCC_THROUGH_POINTER(name##Grad)
__XVCC_LEVELS(tex1D, float, (__x), float __x)
__XVCC_LEVELS(tex2D, float2, (__x, __y), float __x, float __y)
__XVCC_LEVELS(tex3D, float4, (__x, __y, __z), float __x, float __y, float __z)
__XVCC_LEVELS(tex1DLayered, float, (__x, __layer), float __x, int __layer)
__XVCC_LEVELS(tex2DLayered, float2, (__x, __y, __layer), float __x, float __y, int __layer)
__XVCC_LEVELS(texCubemap, float4, (__x, __y, __z), float __x, float __y, float __z)
__XVCC_LEVELS(texCubemapLayered, float4, (__x, __y, __z, __layer), float __x, float __y, float __z,
              int __layer)
#undef __XVCC_LEVELS
#undef __XVCC_LIST
__XVCC_THROUGH_POINTER(tex1Dfetch)
__XVCC_THROUGH_POINTER(tex2Dgather)
#undef __XVCC_THROUGH_POINTER
