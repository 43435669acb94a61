# Half of these seeds write kernels whose threads wait for each other.
set(sample --first 999900 --count 200 --batch 100 --jobs 1)
include(../emulator/Kernels.cmake)
if(XVCC_HAS_ROCM)
  xvcc_add_check(generator/cpu_and_amd generator ${sample} --sanitize)
else()
  xvcc_add_check(generator/cpu generator ${sample} --sanitize --targets cpu)
endif()
xvcc_add_check(generator/nvidia generator ${sample} --targets nvidia)

add_test(NAME generator/finds_a_fault
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/finds-a-fault ${XVCC_BIN_DIR}/xvcc)
