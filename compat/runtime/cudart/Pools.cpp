#include "compat/runtime/core/Platform.h"
#include "compat/runtime/core/graph/Capture.h"
#include "compat/runtime/core/graph/GraphMemory.h"
#include "compat/runtime/cudart/Api.h"

using namespace xvcc::runtime;

namespace {

std::shared_ptr<Pool> findPool(cudaMemPool_t handle) { return PoolHandles::instance().at(handle); }

struct Place {
  Place(cudaMemLocation location, cudaMemAllocationType type) {
    bool isDevice = location.type == cudaMemLocationTypeDevice;
    bool isHost =
        location.type == cudaMemLocationTypeHost || location.type == cudaMemLocationTypeHostNuma;
    require(type == cudaMemAllocationTypeManaged ||
            (type == cudaMemAllocationTypePinned && (isDevice || isHost)));
    require(!isDevice || (location.id >= 0 && location.id < deviceCount()));
    context = &use(isDevice ? contextAt(location.id) : selectedContext());
    origin = type == cudaMemAllocationTypeManaged ? Origin::Managed
             : isDevice                           ? Origin::Device
                                                  : Origin::Pinned;
  }

  Context *context;
  Origin origin;
};

/// A block that the capture has freed before the stream's next node, and has not taken again.
std::shared_ptr<GraphMemory> freedEarlier(const Queue &queue, const Context &context, size_t size) {
  constexpr size_t mostNodes = 4096;
  std::vector<const Node *> earlier;
  std::set<const Node *> seen;
  for (cudaGraphNode_t end : capture::stateOf(queue).ends)
    earlier.push_back(&findNode(end));
  for (size_t next = 0; next < std::min(earlier.size(), mostNodes); ++next) {
    const Node &node = *earlier[next];
    if (const auto *work = std::get_if<FreeWork>(&node.work);
        work && work->memory->bytes.size() == size && &work->memory->context == &context &&
        work->memory->freedInCapture == node.handle)
      return work->memory;
    std::ranges::copy_if(node.dependencies, std::back_inserter(earlier),
                         [&](const Node *each) { return seen.insert(each).second; });
  }
  return nullptr;
}

void allocateFrom(Pool &pool, void **pointer, size_t size, const std::shared_ptr<Queue> &queue) {
  out(pointer) = nullptr;
  if (size == 0 || !capture::isActive(*queue)) {
    *pointer = pool.allocate(size, queue);
    return;
  }
  require(pool.origin == Origin::Device, cudaErrorNotSupported);
  std::shared_ptr<GraphMemory> memory = freedEarlier(*queue, pool.context, size);
  if (!memory)
    memory = GraphMemory::create(pool.context, size);
  memory->freedInCapture = nullptr;
  capture::add(*queue, AllocationWork{memory});
  *pointer = memory->bytes.data();
}

/// Host memory is open to all, and a device's own memory to that device.
bool alwaysReaches(const Pool &pool, cudaMemLocation location) {
  bool isOwner =
      location.type == cudaMemLocationTypeDevice && &contextAt(location.id) == &pool.context;
  return isOwner || pool.origin != Origin::Device;
}

bool canAccess(Pool &pool, cudaMemLocation location) {
  return alwaysReaches(pool, location) ||
         (location.type == cudaMemLocationTypeDevice && pool.visitors.contains(location.id));
}

void setAccess(Pool &pool, cudaMemLocation location, bool isAllowed) {
  if (canAccess(pool, location) == isAllowed)
    return;
  require(location.type == cudaMemLocationTypeDevice && !alwaysReaches(pool, location) &&
              contextAt(location.id).canAccess(pool.context),
          cudaErrorInvalidDevice);
  if (isAllowed) {
    contextAt(location.id).device().allowAccess(pool.context.device());
    pool.visitors.add(location.id);
  } else {
    pool.visitors.remove(location.id);
  }
}

uint64_t &bytesAt(void *value) { return out(static_cast<uint64_t *>(value)); }

void forgetHighest(Gauge &gauge, void *value) {
  require(bytesAt(value) == 0);
  gauge.forgetHighest();
}

bool isAboutReuse(cudaMemPoolAttr attribute) {
  return attribute >= cudaMemPoolReuseFollowEventDependencies &&
         attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

uint64_t bytesOf(Pool &pool, cudaMemPoolAttr attribute) {
  switch (attribute) {
  case cudaMemPoolAttrReleaseThreshold:
    return pool.releaseThreshold;
  case cudaMemPoolAttrReservedMemCurrent:
    return pool.reserved.current();
  case cudaMemPoolAttrReservedMemHigh:
    return pool.reserved.highest();
  case cudaMemPoolAttrUsedMemCurrent:
    return pool.used.current();
  case cudaMemPoolAttrUsedMemHigh:
    return pool.used.highest();
  default:
    fail(cudaErrorInvalidValue);
  }
}

} // namespace

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
  return guard([&] {
    std::shared_ptr<Queue> queue = findQueue(stream);
    allocateFrom(*queue->context.pools.current(Origin::Device), pointer, size, queue);
  });
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return guard([&] { allocateFrom(*findPool(pool), pointer, size, findQueue(stream)); });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  return guard([&] {
    std::shared_ptr<Queue> queue = findQueue(stream);
    if (!pointer)
      return;
    if (std::shared_ptr<GraphMemory> memory = GraphMemory::at(pointer)) {
      submit(FreeWork{memory}, queue);
      if (capture::isActive(*queue))
        memory->freedInCapture = capture::stateOf(*queue).ends.front();
      return;
    }
    require(!capture::isActive(*queue));
    freeInOrder(pointer, queue);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  return guard([&] { out(pool) = use(contextAt(device)).pools.byDefault(Origin::Device)->handle; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  return guard([&] { out(pool) = use(contextAt(device)).pools.current(Origin::Device)->handle; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  cudaMemLocation location = {cudaMemLocationTypeDevice, device};
  return cudaMemSetMemPool(&location, cudaMemAllocationTypePinned, pool);
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, cudaMemLocation *location,
                                     cudaMemAllocationType type) {
  return guard([&] {
    Place place(in(location), type);
    out(pool) = place.context->pools.byDefault(place.origin)->handle;
  });
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, cudaMemLocation *location,
                              cudaMemAllocationType type) {
  return guard([&] {
    Place place(in(location), type);
    out(pool) = place.context->pools.current(place.origin)->handle;
  });
}

cudaError_t cudaMemSetMemPool(cudaMemLocation *location, cudaMemAllocationType type,
                              cudaMemPool_t pool) {
  return guard([&] {
    Place place(in(location), type);
    std::shared_ptr<Pool> chosen = findPool(pool);
    require(&chosen->context == place.context && chosen->origin == place.origin);
    place.context->pools.choose(*chosen);
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties) {
  return guard([&] {
    Place place(in(properties).location, properties->allocType);
    if (properties->handleTypes != cudaMemHandleTypeNone)
      fail(cudaErrorNotSupported,
           "xvcc has sharing between processes only in builds for NVIDIA alone");
    require(pool != nullptr);
    auto created = std::make_shared<Pool>(*place.context, place.origin, properties->maxSize);
    *pool = created->handle = PoolHandles::instance().add(created);
  });
}

// Its allocations stay valid until they are freed.
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return guard([&] {
    std::shared_ptr<Pool> found = findPool(pool);
    require(!found->isDefault);
    PoolHandles::instance().take(pool);
    found->releaseThreshold = 0;
    found->context.retired.applyThresholds();
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
  return guard([&] {
    if (isAboutReuse(attribute))
      out(static_cast<int *>(value)) = findPool(pool)->reuse[attribute - 1];
    else
      bytesAt(value) = bytesOf(*findPool(pool), attribute);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
  return guard([&] {
    std::shared_ptr<Pool> found = findPool(pool);
    if (isAboutReuse(attribute))
      found->reuse[attribute - 1] = in(static_cast<int *>(value)) != 0;
    else if (attribute == cudaMemPoolAttrReleaseThreshold)
      found->releaseThreshold = bytesAt(value);
    else if (attribute == cudaMemPoolAttrReservedMemHigh)
      forgetHighest(found->reserved, value);
    else if (attribute == cudaMemPoolAttrUsedMemHigh)
      forgetHighest(found->used, value);
    else
      fail(cudaErrorInvalidValue);
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 cudaMemLocation *location) {
  return guard([&] {
    out(flags) = canAccess(*findPool(pool), in(location)) ? cudaMemAccessFlagsProtReadWrite
                                                          : cudaMemAccessFlagsProtNone;
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc *accesses,
                                 size_t count) {
  return guard([&] {
    std::shared_ptr<Pool> found = findPool(pool);
    for (const cudaMemAccessDesc &access : listOf(accesses, count))
      setAccess(*found, access.location, access.flags != cudaMemAccessFlagsProtNone);
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytesToKeep) {
  return guard([&] {
    std::shared_ptr<Pool> found = findPool(pool);
    use(found->context).retired.trim(*found, bytesToKeep);
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void *value) {
  constexpr std::array forPools = {cudaMemPoolAttrUsedMemCurrent, cudaMemPoolAttrUsedMemHigh,
                                   cudaMemPoolAttrReservedMemCurrent,
                                   cudaMemPoolAttrReservedMemHigh};
  return guard([&] {
    require(static_cast<size_t>(attribute) < forPools.size());
    bytesAt(value) = bytesOf(*contextAt(device).pools.forGraphs, forPools[attribute]);
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void *value) {
  return guard([&] {
    Pool &pool = *contextAt(device).pools.forGraphs;
    require(attribute == cudaGraphMemAttrUsedMemHigh ||
            attribute == cudaGraphMemAttrReservedMemHigh);
    forgetHighest(attribute == cudaGraphMemAttrUsedMemHigh ? pool.used : pool.reserved, value);
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return guard([&] {
    Context &context = use(contextAt(device));
    context.retired.trim(*context.pools.forGraphs, 0);
  });
}
