#include "engine/render/tuning/statistics.h"

#include <algorithm>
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

/// How many ratios may lie on one side of a value before the value cannot be their median. The evidence against a fair
/// coin, after k heads in n tosses and with a uniform prior on its bias, is 2^n / ((n + 1) C(n, k)). That is a
/// martingale, so by Ville's inequality it ever reaches 100 with a probability of at most 1% (Robbins, 1970).
std::optional<size_t> max_outliers(size_t rounds) {
    const auto n = static_cast<double>(rounds);
    std::optional<size_t> outliers;
    double log2_evidence = n - std::log2(n + 1);
    for (size_t k = 0; log2_evidence >= std::log2(100.0); ++k) {
        outliers = k;
        log2_evidence -= std::log2((n - static_cast<double>(k)) / static_cast<double>(k + 1));
    }
    return outliers;
}

std::vector<double> speedups_of(std::span<const double> ms, std::span<const double> incumbent_ms) {
    std::vector<double> ratios;
    for (size_t round = 0; round < ms.size(); ++round)
        ratios.push_back(ms[round] > 0 && incumbent_ms[round] > 0 ? incumbent_ms[round] / ms[round] : 1);
    return ratios;
}

}  // namespace

bool SpeedupInterval::is_a_difference() const {
    constexpr double min_ratio = 1.01;
    return (low > 1 && median >= min_ratio) || (high < 1 && 1 / median >= min_ratio);
}

bool SpeedupInterval::is_settled() const {
    constexpr double negligible = 1.025;
    if (!is_a_difference()) return high < negligible && 1 / low < negligible;
    return high / low < std::max(negligible, std::sqrt(std::max(median, 1 / median)));
}

std::optional<SpeedupInterval> speedup_interval(std::span<const double> ms, std::span<const double> incumbent_ms) {
    const std::optional<size_t> outliers = max_outliers(ms.size());
    if (!outliers) return {};
    std::vector<double> ratios = speedups_of(ms, incumbent_ms);
    std::sort(ratios.begin(), ratios.end());
    return SpeedupInterval{ratios[*outliers], median(ratios), ratios[ratios.size() - 1 - *outliers]};
}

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
    return median(speedups_of(ms, incumbent_ms));
}

double interquartile_range(const std::vector<double>& values) {
    return quantile(values, 0.75) - quantile(values, 0.25);
}

}  // namespace gnomon
