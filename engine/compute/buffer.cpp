#include "engine/compute/buffer.h"

#include <algorithm>

#include "engine/support/text.h"

namespace gnomon {

Memory::Memory(const Context& context, size_t count, size_t element_bytes, std::string_view purpose)
    : bytes_(count * element_bytes) {
    const Device& device = context.device();
    if (bytes_ > device.max_allocation) {
        fail("{} would take {}, and the largest allocation on {} is {}. Use a smaller scene or another --device.",
             purpose, bytes_text(bytes_), device.name, bytes_text(device.max_allocation));
    }
    // OpenCL has no empty buffers.
    const Allocation allocation{std::max<size_t>(bytes_, 16), element_bytes, std::string(purpose)};
    memory_ = {context.backend()->allocate(allocation), {context.backend()}};
}

void Memory::fill(uint8_t byte) const {
    if (bytes_ > 0) backend().fill(handle(), byte, bytes_);
}

void Memory::write_bytes(size_t offset, size_t bytes, const void* from) {
    if (bytes > 0) backend().write(handle(), offset, {static_cast<const std::byte*>(from), bytes});
}

void Memory::read_bytes(size_t offset, size_t bytes, void* to) const {
    if (bytes > 0) backend().read(handle(), offset, {static_cast<std::byte*>(to), bytes});
}

void Memory::copy_bytes(const Memory& from, size_t bytes) {
    backend().copy(from.handle(), handle(), bytes);
}

}  // namespace gnomon
