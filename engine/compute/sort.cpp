#include "engine/compute/sort.h"

#include <bit>

namespace gnomon {

void Sorter::sort(KeyedList& list, KeyedList& spare, uint32_t count, uint32_t key_bits) {
    if (count > BITONIC_KEYS) {
        radix_sort(list, spare, count, key_bits);
    } else if (count > 1) {
        bitonic_sort(list, spare, count);
    }
}

void Sorter::radix_sort(KeyedList& list, KeyedList& spare, uint32_t count, uint32_t key_bits) {
    // Short tiles keep a large device busy on a short list, and long ones keep the table small.
    const uint32_t size = count < 1U << 19 ? 1024 : 4096;
    const Tiles tiles{divide_round_up(count, size), size};
    const uint32_t table_size = tiles.count * RADIX_DIGITS;
    table_.reserve(lists_.context(), table_size, "a sort's counts");
    // For a small histogram, it is faster for every work-group to sum it than to launch a scan.
    const bool scans = tiles.count > (lists_.context().device().kind == DeviceKind::cpu ? 8 : 192);
    Kernel& count_digits = lists_.kernel({"radix_sort.cl", "count_digits"});
    Kernel& move_by_digit = lists_.kernel({"radix_sort.cl", "move_by_digit"});
    for (uint32_t shift = 0; shift < key_bits; shift += RADIX_BITS) {
        lists_.per_tile(count_digits, tiles, list.keys, count, size, shift, table_);
        if (scans) scanner_.scan(table_, table_size);
        lists_.per_tile(move_by_digit, tiles, list.keys, list.values, count, size, shift, table_, uint32_t{scans},
                        spare.keys, spare.values);
        std::swap(list, spare);
    }
}

void Sorter::bitonic_sort(KeyedList& list, KeyedList& spare, uint32_t count) {
    const uint32_t padded = std::bit_ceil(count);
    lists_.per_tile(lists_.kernel({"bitonic_sort.cl", "bitonic_sort"}), {1, padded}, list.keys, list.values, count,
                    padded, spare.keys, spare.values);
    std::swap(list, spare);
}

}  // namespace gnomon
