xvcc_add_check(parity/nvidia parity)
add_test(NAME parity/floors COMMAND ${XVCC_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_cases.py)
