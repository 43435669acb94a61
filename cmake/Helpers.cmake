# The build tree has the layout of an installation: programs in bin/, all else in lib/xvcc/.
set(XVCC_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(XVCC_LIB_DIR ${PROJECT_BINARY_DIR}/lib/xvcc)
file(MAKE_DIRECTORY ${XVCC_BIN_DIR} ${XVCC_LIB_DIR})

# xvcc runs the clang and lld of lib/xvcc/llvm. scripts/package puts its own copy there.
file(CREATE_LINK ${XVCC_LLVM_ROOT} ${XVCC_LIB_DIR}/llvm SYMBOLIC)
install(FILES ${XVCC_LIB_DIR}/llvm DESTINATION lib/xvcc)
set(XVCC_LLVM_RPATH $ORIGIN/llvm/lib)

# For what runs apart from xvcc's own libraries, on a machine whose libstdc++ may be old.
set(XVCC_PRIVATE_LIBSTDCXX $<$<BOOL:${XVCC_SELF_CONTAINED}>:-static-libstdc++>)

find_library(XVCC_LLVM_LIBRARY LLVM PATHS ${XVCC_LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)
find_library(XVCC_CLANG_LIBRARY clang-cpp PATHS ${XVCC_LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)
find_program(XVCC_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH REQUIRED)

# The cards of ports/Targets.def that xvcc-emulate runs, and the instruction set of each.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ports/Targets.def)
file(STRINGS ports/Targets.def rows REGEX "^XVCC_TARGET")
list(FILTER rows EXCLUDE REGEX "None\\)")
list(TRANSFORM rows REPLACE ".*\\(([^,]+),.*" "\\1" OUTPUT_VARIABLE XVCC_EMULATED_CARDS)
list(TRANSFORM rows REPLACE ".*, *(.+)\\).*" "\\1" OUTPUT_VARIABLE XVCC_EMULATIONS)
# The first card of each instruction set.
foreach(emulation IN LISTS XVCC_EMULATIONS)
  list(FIND XVCC_EMULATIONS ${emulation} first)
  list(GET XVCC_EMULATED_CARDS ${first} card)
  list(APPEND XVCC_SAMPLE_CARDS ${card})
endforeach()
list(REMOVE_DUPLICATES XVCC_SAMPLE_CARDS)

# Adds each folder below the current one that has a CMakeLists.txt.
function(xvcc_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# The time goes into libLLVM, so xvcc's own code is built at -O1, which builds much faster.
add_library(xvcc_llvm INTERFACE)
target_include_directories(xvcc_llvm SYSTEM INTERFACE ${XVCC_LLVM_ROOT}/include)
target_compile_options(xvcc_llvm INTERFACE -O1)
target_compile_definitions(xvcc_llvm INTERFACE XVCC_VERSION="${PROJECT_VERSION}")
target_link_libraries(xvcc_llvm INTERFACE ${XVCC_LLVM_LIBRARY})

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(xvcc_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(xvcc_precompiled PRIVATE xvcc_llvm)
target_precompile_headers(xvcc_precompiled PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

# Gives `target` libLLVM and its precompiled headers.
function(xvcc_use_llvm target)
  target_link_libraries(${target} PUBLIC xvcc_llvm)
  target_precompile_headers(${target} REUSE_FROM xvcc_precompiled)
  # A program must be compiled as the headers were: -fPIC, not -fPIE.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
endfunction()

# xvcc_add_library(name [LIBRARIES ...]): a static library on libLLVM, of this folder's sources.
function(xvcc_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  xvcc_use_llvm(${name})
  target_link_libraries(${name} PUBLIC ${arg_LIBRARIES})
endfunction()

# xvcc_add_device_code(name sources...): freestanding C++, built to the nvptx64 bitcode that
# every port starts from. The denormal mode stays open because each call site chooses it.
# No parameter is `noundef`: a lane may pass a value that only other lanes have set, and LLVM would
# delete the path on which it is unset.
function(xvcc_add_device_code name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE
    --target=nvptx64-nvidia-cuda -march=sm_75 --cuda-feature=+ptx87 -nogpulib -emit-llvm -O2
    -ffreestanding -nostdlibinc -fno-exceptions -fno-rtti -fno-math-errno -fno-strict-aliasing
    -fno-vectorize -fno-slp-vectorize -fno-convergent-functions -ffp-contract=off
    "SHELL:-Xclang -fdenormal-fp-math-f32=dynamic" "SHELL:-Xclang -no-enable-noundef-analysis"
    -Wno-unused-command-line-argument)
endfunction()

# xvcc_add_device_library(port primitives): lib/xvcc/<port>.bc, the Math API on the portable
# primitives, of which the port's own replace those that they define.
function(xvcc_add_device_library port primitives)
  set(shared $<TARGET_OBJECTS:xvcc_mathlib> $<TARGET_OBJECTS:xvcc_portable_primitives>)
  set(own $<TARGET_OBJECTS:${primitives}>)
  add_custom_command(
    OUTPUT ${XVCC_LIB_DIR}/${port}.bc
    COMMAND ${XVCC_LLVM_ROOT}/bin/llvm-link ${shared} "--override=$<JOIN:${own},;--override=>"
            -o ${XVCC_LIB_DIR}/${port}.bc
    DEPENDS xvcc_mathlib xvcc_portable_primitives ${primitives} ${shared} ${own}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(xvcc_${port}_library ALL DEPENDS ${XVCC_LIB_DIR}/${port}.bc)
  install(FILES ${XVCC_LIB_DIR}/${port}.bc DESTINATION lib/xvcc)
endfunction()

# xvcc_add_check(test name arguments...): a test that runs `scripts/check name arguments...`.
function(xvcc_add_check test name)
  add_test(NAME ${test}
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/check ${name} ${ARGN} --build ${PROJECT_BINARY_DIR})
  set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# xvcc_add_unit_test(name [LLVM] SOURCES ... [LIBRARIES ...]): one GoogleTest program.
find_package(GTest REQUIRED)
function(xvcc_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg LLVM "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  if(arg_LLVM)
    xvcc_use_llvm(${name}_test)
  endif()
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  add_test(NAME unit/${name} COMMAND ${name}_test)
endfunction()
