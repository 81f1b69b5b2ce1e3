#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gnomon::test {

// The host's side of the sort tests. Unlike the tests, this code is compiled with optimisation, as the lists are long.

std::vector<uint64_t> random_keys(uint32_t count, uint32_t bits);

/// 0, 1, 2 and so on.
std::vector<uint32_t> positions(uint32_t count);

/// In how many places a result differs from what `std::stable_sort` makes of `keys` and their positions.
size_t differences_from_stable_sort(const std::vector<uint64_t>& keys, const std::vector<uint64_t>& sorted_keys,
                                    const std::vector<uint32_t>& sorted_positions);

}  // namespace gnomon::test
