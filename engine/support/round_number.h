#pragma once

#include <cmath>

namespace gnomon {

/// Rounds a positive value up to 1, 2 or 5 times a power of ten.
inline double nice_number_at_least(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    const double digits = value / decade * (1 - 1e-6);
    return decade * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

}  // namespace gnomon
