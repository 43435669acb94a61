#include "compat/runtime/core/Pool.h"

#include "compat/runtime/core/Context.h"

namespace xvcc::runtime {

bool Gauge::add(size_t bytes, size_t limit) {
  std::scoped_lock lock(mutex);
  if (bytes > limit - now)
    return false;
  most = std::max(most, now += bytes);
  return true;
}

void Gauge::subtract(size_t bytes) {
  std::scoped_lock lock(mutex);
  now -= bytes;
}

size_t Gauge::current() {
  std::scoped_lock lock(mutex);
  return now;
}

size_t Gauge::highest() {
  std::scoped_lock lock(mutex);
  return most;
}

void Gauge::forgetHighest() {
  std::scoped_lock lock(mutex);
  most = 0;
}

void *Pool::reserve(size_t size, const std::shared_ptr<Queue> &queue) {
  void *memory = context.device().checksAddresses()
                     ? nullptr
                     : context.retired.reuse(size, origin, queue, this);
  if (!memory) {
    context.retired.releaseIfMany(releaseThreshold);
    memory = context.allocate(size, kindOf(origin));
  }
  reserved.add(size);
  return memory;
}

void *Pool::allocate(size_t size, const std::shared_ptr<Queue> &queue) {
  if (size == 0)
    return nullptr;
  require(size <= maxBytes - used.current(), cudaErrorMemoryAllocation);
  std::span bytes(static_cast<std::byte *>(reserve(size, queue)), size);
  Allocation allocation = {bytes, origin, &context, 0, bytes.data(), shared_from_this()};
  // Another thread may have taken the rest meanwhile.
  if (!used.add(size, maxBytes)) {
    context.retired.add(allocation, queue);
    fail(cudaErrorMemoryAllocation);
  }
  Allocations::instance().add(allocation);
  return bytes.data();
}

std::shared_ptr<Pool> Pools::byDefault(Origin origin) {
  std::scoped_lock lock(mutex);
  std::shared_ptr<Pool> pool = PoolHandles::instance().find(defaults[origin]);
  if (!pool) {
    pool = std::make_shared<Pool>(context, origin);
    pool->isDefault = true;
    defaults[origin] = pool->handle = PoolHandles::instance().add(pool);
  }
  return pool;
}

std::shared_ptr<Pool> Pools::current(Origin origin) {
  std::unique_lock lock(mutex);
  std::shared_ptr<Pool> pool = PoolHandles::instance().find(chosen[origin]);
  lock.unlock();
  return pool ? pool : byDefault(origin);
}

void Pools::choose(const Pool &pool) {
  std::scoped_lock lock(mutex);
  chosen[pool.origin] = pool.handle;
}

void freeInOrder(void *pointer, const std::shared_ptr<Queue> &queue) {
  std::optional<Allocation> taken = Allocations::instance().take(pointer, {Origin::Device}, true);
  if (!taken)
    fail(cudaErrorInvalidValue);
  if (Device &device = taken->context->device(); device.checksAddresses())
    queue->enqueue(CallLibrary{[&device, pointer](void *) { device.markFreed(pointer); }});
  taken->context->retired.add(*taken, queue);
}

} // namespace xvcc::runtime
