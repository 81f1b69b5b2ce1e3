#pragma once

#include "engine/compute/context.h"

namespace gnomon {

/// Pinned (page-locked) host memory, which a GPU copies to and from by DMA, several times as fast as ordinary memory.
/// For an isolated context it is ordinary memory.
class PinnedMemory {
public:
    /// The context must outlive it.
    PinnedMemory(const Context& context, size_t bytes);
    ~PinnedMemory();
    PinnedMemory(const PinnedMemory&) = delete;
    PinnedMemory& operator=(const PinnedMemory&) = delete;

    /// The first `count` elements.
    template <class Element>
    std::span<Element> as(size_t count) const {
        return {static_cast<Element*>(start_), count};
    }

private:
    cl_command_queue queue_;
    Owned<cl_mem> memory_;
    std::vector<std::byte> ordinary_;
    void* start_ = nullptr;
};

}  // namespace gnomon
