#include "engine/render/alias_table.h"

#include <numeric>

namespace gnomon {

// By Vose's method: each column that is short is topped up from one that is tall.
std::vector<shared::Alias> alias_table(std::span<const double> weights) {
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    std::vector<shared::Alias> table;
    std::vector<double> heights;
    std::vector<uint32_t> short_ones;
    std::vector<uint32_t> tall_ones;
    for (uint32_t i = 0; i < weights.size(); ++i) {
        heights.push_back(mean > 0 ? weights[i] / mean : 1);
        table.push_back({1, i, i, static_cast<float>(heights[i])});
        (heights[i] < 1 ? short_ones : tall_ones).push_back(i);
    }
    while (!short_ones.empty() && !tall_ones.empty()) {
        const uint32_t filled = short_ones.back();
        const uint32_t giver = tall_ones.back();
        short_ones.pop_back();
        table[filled].keep = static_cast<float>(heights[filled]);
        table[filled].other = giver;
        heights[giver] -= 1 - heights[filled];
        if (heights[giver] >= 1) continue;
        tall_ones.pop_back();
        short_ones.push_back(giver);
    }
    return table;
}

}  // namespace gnomon
