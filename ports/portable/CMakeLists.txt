file(GLOB primitives CONFIGURE_DEPENDS device/*.cpp ../nvidia_bits/device/*.cpp)
xvcc_add_device_code(xvcc_portable_primitives ${primitives})
