/* CUB 2 includes this whether or not a program uses 8-bit floats. Those types are for NVIDIA only,
   so a use of one is an error that names it. */
