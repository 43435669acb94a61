xvcc_add_library(xvcc_policy)
xvcc_add_subdirectories()
