#pragma once

#include <memory>
#include <vector>

namespace gnomon {

template <class T>
struct DefaultInitAllocator : std::allocator<T> {
    DefaultInitAllocator() = default;
    template <class U>
    explicit DefaultInitAllocator(const DefaultInitAllocator<U>& /*other*/) {}

    template <class U>
    void construct(U* place) {
        ::new (place) U;
    }
};

/// A vector that does not clear its new elements. Their pages are then mapped by the threads that fill them, and those
/// that are never written take no memory.
template <class T>
using UninitializedVector = std::vector<T, DefaultInitAllocator<T>>;

}  // namespace gnomon
