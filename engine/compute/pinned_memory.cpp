#include "engine/compute/pinned_memory.h"

namespace gnomon {

PinnedMemory::PinnedMemory(const Context& context, size_t bytes) : queue_(context.queue()) {
    if (context.is_isolated()) {
        ordinary_.resize(bytes);
        start_ = ordinary_.data();
        return;
    }
    cl_int code = CL_SUCCESS;
    memory_.reset(clCreateBuffer(context.handle(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &code));
    check(code, "allocate pinned memory");
    start_ = clEnqueueMapBuffer(queue_, memory_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr,
                                nullptr, &code);
    check(code, "map pinned memory");
}

PinnedMemory::~PinnedMemory() {
    if (memory_) clEnqueueUnmapMemObject(queue_, memory_.get(), start_, 0, nullptr, nullptr);
}

}  // namespace gnomon
