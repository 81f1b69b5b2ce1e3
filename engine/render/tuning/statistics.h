#pragma once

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

double interquartile_range(const std::vector<double>& values);

}  // namespace gnomon
