#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace gnomon {

/// Measures the wall-clock time since its construction.
class Stopwatch {
public:
    double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// The value below which a fraction `probability` of the values lies, or 0 if there are no values.
inline double quantile(std::vector<double> values, double probability) {
    if (values.empty()) return 0;
    const auto nth = values.begin() + std::lround(probability * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

}  // namespace gnomon
