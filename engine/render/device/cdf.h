#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace gnomon {

/// Appends the normalised CDF of the weights, for the kernels' `sample_cdf`, and returns the weights' sum. If the sum
/// is 0, the CDF is uniform.
inline double append_cdf(std::span<const double> weights, std::vector<float>& cdf) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double whole = sum > 0 ? sum : static_cast<double>(weights.size());
    double so_far = 0;
    for (const double weight : weights) {
        so_far += sum > 0 ? weight : 1;
        cdf.push_back(static_cast<float>(so_far / whole));
    }
    return sum;
}

}  // namespace gnomon
