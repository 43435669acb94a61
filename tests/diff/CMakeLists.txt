function(xvcc_add_diff_test name left right)
  add_test(NAME diff/${name}
           COMMAND ${XVCC_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/random_differences.py
                   --bin ${XVCC_BIN_DIR} --left=${left} --right=${right})
  set_tests_properties(diff/${name} PROPERTIES LABELS long SKIP_RETURN_CODE 77)
endfunction()

xvcc_add_diff_test(use-fast-math "cpu -fmad=false" "cpu -use_fast_math")
xvcc_add_diff_test(fast-math cpu "cpu -Xarch_device -ffast-math")
xvcc_add_diff_test(reproducible "cpu -G" "cpu -ffp-reproducible -ftz=true")
xvcc_add_diff_test(nvidia "cpu -use_fast_math" "native -use_fast_math")
