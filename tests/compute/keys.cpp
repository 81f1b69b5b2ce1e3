#include "tests/compute/keys.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace gnomon::test {

std::vector<uint64_t> random_keys(uint32_t count, uint32_t bits) {
    std::mt19937_64 engine(count);
    std::vector<uint64_t> keys(count);
    for (uint64_t& key : keys) key = engine() >> (64 - bits);
    return keys;
}

std::vector<uint32_t> positions(uint32_t count) {
    std::vector<uint32_t> all(count);
    std::iota(all.begin(), all.end(), 0U);
    return all;
}

size_t differences_from_stable_sort(const std::vector<uint64_t>& keys, const std::vector<uint64_t>& sorted_keys,
                                    const std::vector<uint32_t>& sorted_positions) {
    std::vector<std::pair<uint64_t, uint32_t>> expected(keys.size());
    for (uint32_t i = 0; i < keys.size(); ++i) expected[i] = {keys[i], i};
    std::stable_sort(expected.begin(), expected.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    size_t count = 0;
    for (size_t i = 0; i < keys.size(); ++i) {
        if (expected[i] != std::pair(sorted_keys.at(i), sorted_positions.at(i))) ++count;
    }
    return count;
}

}  // namespace gnomon::test
