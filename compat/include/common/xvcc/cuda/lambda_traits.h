// nvcc's questions about a lambda's type. The front end answers them: it gives the class of a
// lambda that is written with __device__ a member type, which says whether __host__ is there too.
#pragma once

namespace __xvcc {

template <class _Type, class = void> struct _IsDeviceLambda : std::false_type {};
template <class _Type>
struct _IsDeviceLambda<_Type, typename _Type::__xvcc_device_lambda> : std::true_type {};

template <class _Type, class = void> struct _IsHostDeviceLambda : std::false_type {};
template <class _Type>
struct _IsHostDeviceLambda<_Type, typename _Type::__xvcc_host_device_lambda> : std::true_type {};

} // namespace __xvcc

#define __nv_is_extended_device_lambda_closure_type(...)                                           \
  (::__xvcc::_IsDeviceLambda<__VA_ARGS__>::value)
#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
  (::__xvcc::_IsHostDeviceLambda<__VA_ARGS__>::value)
// clang always keeps the return type.
#define __nv_is_extended_device_lambda_with_preserved_return_type                                  \
  __nv_is_extended_device_lambda_closure_type
