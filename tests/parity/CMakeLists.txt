add_test(NAME parity/nvidia
         COMMAND ${XVCC_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/parity.py ${CMAKE_CURRENT_BINARY_DIR}/work
                 --xvcc ${XVCC_BIN_DIR}/xvcc --kernels 125)
set_tests_properties(parity/nvidia PROPERTIES SKIP_RETURN_CODE 77)
