set(bits -ffp-nvidia-bits)
xvcc_add_check(nvidia-bits/nvcc nvidia-bits --suite intrinsics --kernels 1000 --floor 0.97
               --reference ${CMAKE_CURRENT_SOURCE_DIR}/nvcc.tsv "cpu ${bits}")
xvcc_add_check(nvidia-bits/amd nvidia-bits --suite random --kernels 40 --threads 1024
               "cpu ${bits}" "gfx942 ${bits}")
xvcc_add_check(nvidia-bits/nvidia nvidia-bits --kernels 125 "native ${bits}" "cpu ${bits}")

add_test(NAME nvidia-bits/all-inputs
         COMMAND ${XVCC_BIN_DIR}/xvcc --offload-arch=cpu -arch=sm_90 ${bits} -I${PROJECT_SOURCE_DIR}/tests/support
                 ${PROJECT_SOURCE_DIR}/tests/programs/nvidia_bits/approximations_are_the_gpus.cu
                 -o all-inputs --run --run-args all)
set_tests_properties(nvidia-bits/all-inputs PROPERTIES LABELS long PROCESSORS 2)

# On the CPU the fit measures the model itself, so this checks the script and the tables' form.
add_test(NAME nvidia-bits/tables
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/fit-tables --check --target cpu --build ${PROJECT_BINARY_DIR})
