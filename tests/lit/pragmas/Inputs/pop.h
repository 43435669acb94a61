#pragma xvcc pop
