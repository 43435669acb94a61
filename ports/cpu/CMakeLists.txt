xvcc_add_library(xvcc_cpu_port LIBRARIES xvcc_port_common)
file(GLOB parts CONFIGURE_DEPENDS gang/*.cpp sanitizer/*.cpp)
target_sources(xvcc_cpu_port PRIVATE ${parts})

file(GLOB primitives CONFIGURE_DEPENDS device/*.cpp)
xvcc_add_device_code(xvcc_cpu_primitives ${primitives})
xvcc_add_device_library(cpu xvcc_cpu_primitives)

# The runtime holds this library as data, so that users' link lines need neither oneTBB nor Boost.
find_package(TBB REQUIRED)
find_library(XVCC_BOOST_CONTEXT libboost_context.a REQUIRED)
file(GLOB executor CONFIGURE_DEPENDS executor/*.cpp executor/sanitizer/*.cpp)
add_library(xvcc_cpu_executor MODULE ${executor} ../common/runtime/DevicePrintf.cpp)
target_compile_options(xvcc_cpu_executor PRIVATE -O2 -fvisibility=hidden)
set_source_files_properties(executor/TileProducts.cpp PROPERTIES COMPILE_OPTIONS
                            "-O3;-march=x86-64-v3;-ffp-contract=fast")
target_link_options(xvcc_cpu_executor PRIVATE -s LINKER:--exclude-libs,ALL ${XVCC_PRIVATE_LIBSTDCXX})
target_link_libraries(xvcc_cpu_executor PRIVATE TBB::tbb ${XVCC_BOOST_CONTEXT})
