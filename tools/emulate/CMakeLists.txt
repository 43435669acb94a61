set(XVCC_EMULATOR_DIR ${XVCC_LIB_DIR}/emulate)
include(Topology.cmake)

# The installer is where the versions are pinned.
set(installer ${PROJECT_SOURCE_DIR}/scripts/install-rocm)
configure_file(${installer} ${XVCC_BIN_DIR}/xvcc-install-rocm COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/scripts/install-amd-libraries
               ${XVCC_BIN_DIR}/xvcc-install-amd-libraries COPYONLY)
file(STRINGS ${installer} rocm_version REGEX "^version=")
string(REPLACE "version=" "" rocm_version ${rocm_version})

file(GLOB sources CONFIGURE_DEPENDS isa/*.cpp machine/*.cpp driver/*.cpp)
add_library(xvcc-emulator MODULE ${sources})
file(REAL_PATH ${XVCC_LLVM_LIBRARY} llvm_library)
cmake_path(GET llvm_library FILENAME llvm_library)
target_compile_definitions(xvcc-emulator PRIVATE
  XVCC_LLVM_LIBRARY="${llvm_library}"
  XVCC_EMULATED_GPU_ID=${XVCC_EMULATED_GPU_ID}
  XVCC_EMULATED_MEMORY=${XVCC_EMULATED_MEMORY}
  XVCC_EMULATED_RENDER_NODE="/dev/dri/renderD${XVCC_EMULATED_RENDER_MINOR}")
target_include_directories(xvcc-emulator SYSTEM PRIVATE ${XVCC_LLVM_ROOT}/include driver/include)
# The interpreter is the hot code here. It computes with the host's FMA and half conversions.
target_compile_options(xvcc-emulator PRIVATE -O2 -march=x86-64-v3 -ffp-contract=off -fno-math-errno
  -fvisibility=hidden -Wno-missing-designated-field-initializers -Wno-pointer-bool-conversion)
target_link_options(xvcc-emulator PRIVATE LINKER:-z,defs LINKER:-Bsymbolic)
set_target_properties(xvcc-emulator PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${XVCC_EMULATOR_DIR}
                      BUILD_RPATH $ORIGIN/../llvm/lib)

add_executable(xvcc-emulate Main.cpp)
target_compile_definitions(xvcc-emulate PRIVATE XVCC_ROCM_VERSION="${rocm_version}")
set_target_properties(xvcc-emulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${XVCC_BIN_DIR})
add_dependencies(xvcc-emulate xvcc-emulator)

install(TARGETS xvcc-emulate DESTINATION bin)
install(PROGRAMS ${XVCC_BIN_DIR}/xvcc-install-rocm ${XVCC_BIN_DIR}/xvcc-install-amd-libraries
        DESTINATION bin)
install(DIRECTORY ${XVCC_EMULATOR_DIR} DESTINATION lib/xvcc USE_SOURCE_PERMISSIONS)
