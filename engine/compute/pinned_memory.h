#pragma once

#include "engine/compute/context.h"

namespace gnomon {

/// Main memory that a card copies to and from by itself, several times as fast as any other.
class PinnedMemory {
public:
    /// The context must outlive it.
    PinnedMemory(const Context& context, size_t bytes);
    ~PinnedMemory();
    PinnedMemory(const PinnedMemory&) = delete;
    PinnedMemory& operator=(const PinnedMemory&) = delete;

    /// So many from its start.
    template <class Element>
    std::span<Element> as(size_t count) const {
        return {static_cast<Element*>(start_), count};
    }

private:
    cl_command_queue queue_;
    Owned<cl_mem> memory_;
    void* start_ = nullptr;
};

}  // namespace gnomon
