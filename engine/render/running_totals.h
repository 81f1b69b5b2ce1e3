#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace gnomon {

/// Appends the running totals of the weights, scaled to end in 1, and returns their sum. If that is 0, they count as
/// equal. Kernels draw from such totals by `draw_index`.
inline double add_running_totals(std::span<const double> weights, std::vector<float>& totals) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double whole = sum > 0 ? sum : static_cast<double>(weights.size());
    double so_far = 0;
    for (const double weight : weights) {
        so_far += sum > 0 ? weight : 1;
        totals.push_back(static_cast<float>(so_far / whole));
    }
    return sum;
}

}  // namespace gnomon
