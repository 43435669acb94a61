add_test(NAME cpu/random_kernels
  COMMAND ${XVCC_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/random_kernels.py ${XVCC_BIN_DIR}/xvcc)
