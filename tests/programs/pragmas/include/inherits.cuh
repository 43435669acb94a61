// Included more than once. NAME has the policy of the #include, and the pragmas stay in here.
inline __device__ float NAME(Log *out) { return PROBE; }
#undef NAME

#ifdef END_FLUSHING
#pragma xvcc fp ftz(on)
#else
#pragma xvcc fp ftz(off)
#endif
