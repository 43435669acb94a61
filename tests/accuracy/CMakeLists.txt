add_library(xvcc_math_functions STATIC Functions.cpp Samples.cpp Table.cpp)
target_compile_options(xvcc_math_functions PUBLIC -O2 -ffp-contract=off)

# MPFR is linked statically so that the checker can be copied to a machine with a GPU.
add_library(xvcc_math_judge STATIC Judge.cpp Landmarks.cpp MpfrReference.cpp WideReference.cpp)
target_link_libraries(xvcc_math_judge PUBLIC xvcc_math_functions :libmpfr.a :libgmp.a)

add_executable(xvcc_math_check Build.cpp Check.cpp Checksums.cpp Sweep.cpp)
target_link_libraries(xvcc_math_check PRIVATE xvcc_math_judge)
