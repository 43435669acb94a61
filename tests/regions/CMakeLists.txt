# The first three seeds build with no flags, with -use_fast_math and with -G.
foreach(target cpu nvidia)
  add_test(NAME ${target}/random_regions
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${XVCC_BIN_DIR}/xvcc ${target} 0 3 20)
  set_tests_properties(${target}/random_regions PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
