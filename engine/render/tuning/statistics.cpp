#include "engine/render/tuning/statistics.h"

#include <cmath>

#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

constexpr double significance_level = 0.005;

/// The probability of losing at most that many rounds to an equally fast opponent: the binomial CDF for p = 1/2.
double sign_test_p_value(size_t losses, size_t rounds) {
    double log2_term = -static_cast<double>(rounds);
    double sum = std::exp2(log2_term);
    for (size_t lost = 1; lost <= losses; ++lost) {
        log2_term += std::log2(static_cast<double>(rounds - lost + 1) / static_cast<double>(lost));
        sum += std::exp2(log2_term);
    }
    return sum;
}

}  // namespace

bool wins_beyond_noise(std::span<const double> ms, std::span<const double> incumbent_ms, double min_gain) {
    double saved_ms = 0;
    for (size_t round = 0; round < ms.size(); ++round) saved_ms += (1 - min_gain) * incumbent_ms[round] - ms[round];
    return saved_ms > 0 && can_still_win(ms, incumbent_ms, ms.size());
}

bool can_still_win(std::span<const double> ms, std::span<const double> incumbent_ms, size_t rounds) {
    size_t losses = 0;  // a tie counts as one
    for (size_t round = 0; round < ms.size(); ++round) losses += ms[round] < incumbent_ms[round] ? 0 : 1;
    return sign_test_p_value(losses, rounds) <= significance_level;
}

double speedup_over(std::span<const double> ms, std::span<const double> incumbent_ms) {
    std::vector<double> ratios;
    for (size_t round = 0; round < ms.size(); ++round)
        ratios.push_back(ms[round] > 0 ? incumbent_ms[round] / ms[round] : 1);
    return median(std::move(ratios));
}

double interquartile_range(const std::vector<double>& values) {
    return quantile(values, 0.75) - quantile(values, 0.25);
}

}  // namespace gnomon
