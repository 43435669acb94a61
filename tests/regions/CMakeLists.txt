# A seed also chooses the flags, and the first three have none, -use_fast_math and -G.
foreach(target cpu nvidia)
  add_test(NAME ${target}/random_regions
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run values ${XVCC_BIN_DIR}/xvcc ${target} 0 3 20)
  add_test(NAME ${target}/random_places
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run places ${XVCC_BIN_DIR}/xvcc ${target} 0 4 40)
  set_tests_properties(${target}/random_regions ${target}/random_places
                       PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
