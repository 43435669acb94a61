cmake_minimum_required(VERSION 3.25)
project(sample LANGUAGES CXX)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
find_package(xvcc REQUIRED)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)

add_library(scale STATIC scale.cu)
target_include_directories(scale PUBLIC include)
xvcc_fp_policy(TARGET scale POLICY use_fast_math(on))
xvcc_fp_policy(SOURCE scale.cu POLICY ftz(off))

add_executable(app kernel.cu main.cpp)
target_link_libraries(app PRIVATE scale CUDA::cudart_static)
