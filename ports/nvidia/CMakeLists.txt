xvcc_add_library(xvcc_nvidia_port LIBRARIES xvcc_port_common xvcc_nvidia_bits xvcc_ranges)
file(GLOB registers CONFIGURE_DEPENDS registers/*.cpp)
target_sources(xvcc_nvidia_port PRIVATE ${registers})

file(GLOB primitives CONFIGURE_DEPENDS device/*.cpp)
xvcc_add_device_code(xvcc_nvidia_primitives ${primitives})
xvcc_add_device_library(nvidia xvcc_nvidia_primitives)

xvcc_add_subdirectories()
