set(run ${XVCC_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py --xvcc ${XVCC_BIN_DIR}/xvcc
        --count 200 --batch 100 --jobs 1)

include(../emulator/Kernels.cmake)
if(XVCC_HAS_ROCM)
  add_test(NAME generator/cpu_and_amd COMMAND ${run} --sanitize)
else()
  add_test(NAME generator/cpu COMMAND ${run} --sanitize --targets cpu)
endif()

add_test(NAME generator/nvidia
  COMMAND sh -c [["$0" && "$@"]] ${PROJECT_SOURCE_DIR}/scripts/require-nvidia
          ${run} --targets nvidia --nvcc nvcc)
set_tests_properties(generator/nvidia PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME generator/finds_a_fault
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/finds-a-fault ${XVCC_BIN_DIR}/xvcc)
