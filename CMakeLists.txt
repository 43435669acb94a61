cmake_minimum_required(VERSION 3.25)

set(XVCC_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "The clang and LLVM 22 that xvcc is built with and runs")
option(XVCC_SELF_CONTAINED "Put oneTBB and the C++ library into the runtime, as scripts/package does")
set(CMAKE_C_COMPILER ${XVCC_LLVM_ROOT}/bin/clang)
set(CMAKE_CXX_COMPILER ${XVCC_LLVM_ROOT}/bin/clang++)
project(xvcc VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror)
add_link_options(-fuse-ld=lld)
include_directories(${PROJECT_SOURCE_DIR})

enable_testing()
include(cmake/Helpers.cmake)

# Each of the first five may use only those before it; tests/structure checks that.
foreach(folder mathlib flags ports compat tools tests bench)
  add_subdirectory(${folder})
endforeach()
