# Each folder is one CTest test. lit.cfg.py lists the substitutions and features.
file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS entries)
  cmake_path(GET folder FILENAME name)
  if(IS_DIRECTORY ${folder} AND NOT name STREQUAL __pycache__)
    add_test(NAME lit/${name}
             COMMAND ${XVCC_PYTHON} ${XVCC_LLVM_ROOT}/bin/lit -j1 -sv
                     --no-progress-bar --show-unsupported -Dbuild=${PROJECT_BINARY_DIR}
                     -Dllvm=${XVCC_LLVM_ROOT} ${folder})
  endif()
endforeach()
