#include "engine/compute/buffer.h"

#include <algorithm>

#include "engine/support/text.h"

namespace gnomon {

Memory::Memory(const Context& context, size_t bytes, std::string_view purpose)
    : queue_(context.queue()), bytes_(bytes) {
    const Device& device = context.device();
    if (bytes > device.max_allocation) {
        fail("{} would take {}, and the largest allocation on {} is {}. Use a smaller scene or another --device.",
             purpose, bytes_text(bytes), device.name, bytes_text(device.max_allocation));
    }
    cl_int code = CL_SUCCESS;
    // OpenCL has no empty buffers.
    memory_.reset(clCreateBuffer(context.handle(), CL_MEM_READ_WRITE, std::max<size_t>(bytes, 16), nullptr, &code));
    check(code, fmt::format("allocate {} for {}", bytes_text(bytes), purpose));
}

void Memory::fill(uint8_t byte) const {
    if (bytes_ == 0) return;
    check(clEnqueueFillBuffer(queue_, handle(), &byte, 1, 0, bytes_, 0, nullptr, nullptr), "clear a buffer");
}

void Memory::write_bytes(size_t offset, size_t bytes, const void* from) {
    if (bytes == 0) return;
    check(clEnqueueWriteBuffer(queue_, handle(), CL_TRUE, offset, bytes, from, 0, nullptr, nullptr),
          "copy to the device");
}

void Memory::read_bytes(size_t offset, size_t bytes, void* to) const {
    if (bytes == 0) return;
    check(clEnqueueReadBuffer(queue_, handle(), CL_TRUE, offset, bytes, to, 0, nullptr, nullptr),
          "copy from the device");
}

void Memory::copy_bytes(const Memory& from, size_t bytes) {
    check(clEnqueueCopyBuffer(queue_, from.handle(), handle(), 0, 0, bytes, 0, nullptr, nullptr), "copy on the device");
}

}  // namespace gnomon
