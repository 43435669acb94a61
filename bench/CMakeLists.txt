xvcc_add_subdirectories()
