#include "engine/render/tuning/picture_difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gnomon {
namespace {

/// To two digits, so that the number which is shown is enough as a tolerance.
double rounded_up(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
    return std::ceil(value / unit) * unit;
}

}  // namespace

void PictureDifference::add(const PictureDifference& other) {
    beyond_tolerance += other.beyond_tolerance;
    faulty += other.faulty;
    largest = std::max(largest, other.largest);
}

std::string PictureDifference::sentence() const {
    if (faulty > 0) return fmt::format("{} pixel{} NaN, infinite or unwritten.", faulty, faulty == 1 ? " is" : "s are");
    const std::string amount = largest > 0 ? fmt::format(", by up to {:.2g}", rounded_up(largest)) : "";
    if (beyond_tolerance > 0)
        return fmt::format("{} {}{}.", beyond_tolerance, beyond_tolerance == 1 ? "pixel differs" : "pixels differ",
                           amount);
    return largest > 0 ? fmt::format("The picture differs within the tolerance{}.", amount)
                       : "The picture is the same.";
}

}  // namespace gnomon
