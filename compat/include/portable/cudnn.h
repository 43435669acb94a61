#error "xvcc lacks cuDNN: it is only for builds for NVIDIA alone"
