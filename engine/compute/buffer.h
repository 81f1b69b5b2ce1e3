#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/compute/context.h"

namespace gnomon {

/// Device memory, without a type.
class Memory {
public:
    Memory() = default;
    /// If the device cannot hold it, the error names `purpose`, the size and the limit.
    Memory(const Context& context, size_t count, size_t element_bytes, std::string_view purpose);

    cl_mem handle() const { return memory_.get(); }

    /// Queues a fill of every byte with `byte`.
    void fill(uint8_t byte) const;

protected:
    // Both wait until the copy is done.
    void write_bytes(size_t offset, size_t bytes, const void* from);
    void read_bytes(size_t offset, size_t bytes, void* to) const;
    /// Queues a copy of the first bytes of another buffer.
    void copy_bytes(const Memory& from, size_t bytes);

private:
    Backend& backend() const { return *memory_.get_deleter().backend; }

    size_t bytes_ = 0;
    Held<cl_mem> memory_;
};

template <class Element>
class Buffer : public Memory {
    static_assert(std::is_trivially_copyable_v<Element>);

public:
    Buffer() = default;
    Buffer(const Context& context, size_t count, std::string_view purpose)
        : Memory(context, count, sizeof(Element), purpose), count_(count) {}
    Buffer(const Context& context, std::span<const Element> elements, std::string_view purpose)
        : Buffer(context, elements.size(), purpose) {
        write(elements);
    }

    size_t size() const { return count_; }

    /// Makes room for `count`, and loses the contents if that takes new memory.
    void reserve(const Context& context, size_t count, std::string_view purpose) {
        if (handle() != nullptr && count <= count_) return;
        *this = {};  // first, so that both need not fit at once
        *this = Buffer(context, count, purpose);
    }

    /// Like `reserve`, but keeps the first `keep_in_register` elements. It leaves a little room, so that growing often
    /// takes few copies.
    void grow(const Context& context, size_t count, size_t kept, std::string_view purpose) {
        if (kept == 0 || count <= count_) return reserve(context, count, purpose);
        const size_t max_count = context.device().max_allocation / sizeof(Element);
        Buffer larger(context, std::max(count, std::min(count + count / 8, max_count)), purpose);
        larger.copy_bytes(*this, kept * sizeof(Element));
        *this = std::move(larger);
    }

    void write(std::span<const Element> elements, size_t first = 0) {
        write_bytes(first * sizeof(Element), elements.size_bytes(), elements.data());
    }

    /// What kernels wrote is only to be trusted after `Launcher::settle`.
    void read(std::span<Element> elements, size_t first = 0) const {
        read_bytes(first * sizeof(Element), elements.size_bytes(), elements.data());
    }
    std::vector<Element> read(size_t count) const {
        std::vector<Element> elements(count);
        read(std::span(elements));
        return elements;
    }
    /// Reads a buffer that a kernel has filled with a smaller type than `Element`.
    template <class Other>
    void read_as(std::span<Other> others) const {
        static_assert(sizeof(Other) <= sizeof(Element));
        read_bytes(0, others.size_bytes(), others.data());
    }

private:
    size_t count_ = 0;
};

template <class... Elements>
size_t bytes_in(const Buffer<Elements>&... buffers) {
    return ((buffers.size() * sizeof(Elements)) + ...);
}

}  // namespace gnomon
