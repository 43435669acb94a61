// <linux/kfd_ioctl.h> includes this header, which Debian does not ship, for the integer types
// alone.
#include <linux/types.h>
