#pragma once

#include "engine/compute/scan.h"

namespace gnomon {

/// Keys, and a value that travels with each.
struct KeyedList {
    Buffer<uint64_t> keys;
    Buffer<uint32_t> values;

    void reserve(const Context& context, size_t count) {
        keys.reserve(context, count, "the keys to sort");
        values.reserve(context, count, "the values to sort");
    }
};

/// Stable sorts on the device, all for use inside `Launcher::run`. They sort the first `count` entries of `list`, and
/// may exchange its buffers with those of `spare`, which must have as much room. A run that starts again has to fill
/// the list again.
class Sorter {
public:
    explicit Sorter(const ListLauncher& lists) : lists_(lists), scanner_(lists) {}

    /// A bitonic sort for short lists, and a radix sort for long ones. No key may have more than `key_bits` bits.
    void sort(KeyedList& list, KeyedList& spare, uint32_t count, uint32_t key_bits = 64);
    void radix_sort(KeyedList& list, KeyedList& spare, uint32_t count, uint32_t key_bits = 64);

private:
    void bitonic_sort(KeyedList& list, KeyedList& spare, uint32_t count);

    ListLauncher lists_;
    Scanner scanner_;
    Buffer<uint32_t> table_;
};

}  // namespace gnomon
