# On emulated cards: xvcc's cuBLAS and cuFFT on AMD's libraries, and the emulator on AMD's kernels.
add_executable(rocblas_kernels RocblasKernels.cpp)
target_compile_options(rocblas_kernels PRIVATE -march=x86-64-v3)
target_link_libraries(rocblas_kernels PRIVATE GTest::gtest_main)

foreach(card gfx1100 gfx90a)
  foreach(part blas matmul fourier streams strides kernels)
    set(name amd-libraries/${card}/${part})
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/check amd-libraries
             --build ${PROJECT_BINARY_DIR} ${card} ${part})
    set_tests_properties(${name} PROPERTIES LABELS long SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
