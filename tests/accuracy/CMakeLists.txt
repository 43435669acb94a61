add_library(xvcc_math_functions STATIC Functions.cpp Samples.cpp Table.cpp)
target_compile_options(xvcc_math_functions PUBLIC -O2 -ffp-contract=off)

# MPFR is linked statically so that the checker can be copied to a machine with a GPU.
add_library(xvcc_math_judge STATIC Judge.cpp Landmarks.cpp MpfrReference.cpp WideReference.cpp)
target_link_libraries(xvcc_math_judge PUBLIC xvcc_math_functions :libmpfr.a :libgmp.a)

add_executable(xvcc_math_check Behaviour.cpp Build.cpp Check.cpp Checksums.cpp Conduct.cpp
                               Features.cpp Moments.cpp Search.cpp Sweep.cpp)
target_link_libraries(xvcc_math_check PRIVATE xvcc_math_judge)
target_link_options(xvcc_math_check PRIVATE ${XVCC_PRIVATE_LIBSTDCXX})

# A seeded sample, the special values, the kept worst inputs, a short search, the behaviour, and the
# reproducible checksums.
function(xvcc_add_accuracy_test name)
  add_test(NAME accuracy/${name}
           COMMAND ${XVCC_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/accuracy
                   --build ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(accuracy/${name} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
endfunction()

xvcc_add_accuracy_test(cpu --target cpu --samples 10000 --search 2e5 --flags default --flags ftz
  --flags fast-math --flags reproducible --flags reproducible-ftz --flags reproducible-debug)
include(../emulator/Kernels.cmake)
if(XVCC_HAS_ROCM)
  xvcc_add_accuracy_test(amd --target gfx942 --emulate --samples 5000 --search 2e4)
endif()
xvcc_add_accuracy_test(nvidia --target sm_75 --samples 10000 --flags all)

add_test(NAME accuracy/proofs COMMAND ${PROJECT_SOURCE_DIR}/scripts/check proofs)
set_tests_properties(accuracy/proofs PROPERTIES LABELS long PROCESSORS 2)

# Each table of coefficients is what its script generates.
file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/mathlib/*/*.sollya
     ${PROJECT_SOURCE_DIR}/ports/*/device/*.sollya)
list(FILTER scripts EXCLUDE REGEX prelude)
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${script})
  add_test(NAME coefficients/${name}
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/generate-coefficients --check ${script})
endforeach()
