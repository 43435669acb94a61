xvcc_add_library(xvcc_nvidia_bits LIBRARIES xvcc_port_common xvcc_ranges)
# The model rounds as it is written.
target_compile_options(xvcc_nvidia_bits PRIVATE -ffp-contract=off)
