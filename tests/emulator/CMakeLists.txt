# The emulator is checked on code that xvcc has no part in: kernels built by plain clang.
include(Kernels.cmake)
if(NOT XVCC_HAS_ROCM)
  add_test(NAME emulator COMMAND ${CMAKE_COMMAND} -E echo "skipped: run scripts/install-rocm")
  set_tests_properties(emulator PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(emulator_test ${sources})
target_compile_options(emulator_test PRIVATE -march=x86-64-v3 -ffp-contract=off -Wno-parentheses)
target_link_libraries(emulator_test PRIVATE GTest::gtest_main)

foreach(name Expressions Programs)
  xvcc_add_hip_kernels(emulator_test kernels/${name}.hip O3 -O3 -nogpulib)
  # With gfx1100's 16-bit registers, LLVM 22 miscompiles a 64-bit byte swap at -O0.
  xvcc_add_hip_kernels(emulator_test kernels/${name}.hip O0 -O0 -nogpulib
                       -Xclang -target-feature -Xclang -real-true16)
endforeach()
xvcc_add_hip_kernels(emulator_test kernels/Functions.hip O3 -O3 ${XVCC_OCML_FLAG})
xvcc_add_hip_kernels(emulator_test kernels/Buffers.hip O3 -O3 -nogpulib)
xvcc_add_hip_kernels(emulator_test kernels/Matrices.hip O3 -O3 -nogpulib)
xvcc_add_hip_kernels(emulator_test kernels/Matrices.hip accumulators -O3 -nogpulib
                     -DACCUMULATORS -mllvm -amdgpu-mfma-vgpr-form=0)
xvcc_add_hip_kernels(emulator_test kernels/Instructions.hip O3 -O3 -nogpulib)
xvcc_add_hip_kernels(emulator_test kernels/Instructions.hip flush -O3 -nogpulib
                     -fgpu-flush-denormals-to-zero)

foreach(card IN LISTS XVCC_SAMPLE_CARDS)
  add_test(NAME emulator/${card} COMMAND xvcc-emulate ${card} $<TARGET_FILE:emulator_test>)
endforeach()
add_test(NAME emulator/broken-port
         COMMAND ${XVCC_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/break_port.py ${XVCC_BIN_DIR})
