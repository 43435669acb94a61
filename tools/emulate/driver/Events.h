// The kernel driver's events, on which the runtime sleeps until a signal changes.
#pragma once

#include <cstdint>

struct kfd_ioctl_wait_events_args;

namespace xvcc::emulate {

uint32_t createEvent();
void destroyEvent(uint32_t id);
void setEvent(uint32_t id);
void waitForEvents(kfd_ioctl_wait_events_args &request);

} // namespace xvcc::emulate
