#pragma once

#include <optional>
#include <span>
#include <vector>

// Compares a challenger with an incumbent by paired samples: `ms[i]` and `incumbent_ms[i]` were measured in the same
// round, in random order. The incumbent may have further rounds, which are ignored.
namespace gnomon {

/// A smaller gain is not worth leaving a default for.
inline constexpr double worthwhile_gain = 0.02;

/// Whether the challenger is the faster. It must pass a one-sided sign test at p <= 0.005, which takes 13 rounds of 15.
/// That test assumes nothing about the distribution of the noise, so it holds on a busy machine. It is blind to how
/// much a round was lost by, so the challenger's total time must also be lower, by the fraction `min_gain`.
bool wins_beyond_noise(std::span<const double> ms, std::span<const double> incumbent_ms, double min_gain);

/// Whether the challenger would pass the sign test by winning all that remain of so many rounds.
bool can_still_win(std::span<const double> ms, std::span<const double> incumbent_ms, size_t rounds);

/// The median, over the rounds, of how many times as fast the challenger was.
double speedup_over(std::span<const double> ms, std::span<const double> incumbent_ms);

/// `speedup_over`, and where the true median of that ratio lies.
struct SpeedupInterval {
    double low = 1;
    double median = 1;
    double high = 1;

    /// Whether the interval leaves out 1, with a median that is at least 1% from it.
    bool is_a_difference() const;
    /// Whether it is so narrow that more rounds would hardly change what it says.
    bool is_settled() const;
};

/// A 99% confidence sequence: the intervals after all rounds hold the true median at once, with that probability. So
/// one may look after every round and stop at will, which a fixed-size interval does not allow. It inverts a sign test,
/// and so assumes nothing about the distribution of the noise. Empty before the 11th round.
std::optional<SpeedupInterval> speedup_interval(std::span<const double> ms, std::span<const double> incumbent_ms);

double interquartile_range(const std::vector<double>& values);

}  // namespace gnomon
