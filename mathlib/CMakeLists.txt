file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
xvcc_add_device_code(xvcc_mathlib ${sources})
