#include "engine/formats/finish/rounding.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace gnomon {

double rounding_error(const Bounds& box, const dvec3& origin) {
    const dvec3 reach = glm::max(glm::abs(box.min - origin), glm::abs(box.max - origin));
    constexpr uint64_t exponent_bits = 0x7FF0'0000'0000'0000;
    const uint64_t bits = std::bit_cast<uint64_t>(std::max({reach.x, reach.y, reach.z}));
    return std::bit_cast<double>(bits & exponent_bits) * 0x1p-24;
}

void RoundingCensus::add(const Bounds& box, uint64_t primitives) {
    if (!(box.diagonal() > 0)) return;
    const double error = rounding_error(box, origin_);
    Tally& tally = by_error_[error];
    tally.all += primitives;
    if (error * std::sqrt(static_cast<double>(primitives)) <= max_distortion * box.diagonal()) return;
    tally.distorted += primitives;
    tally.where.grow(box);
}

void RoundingCensus::add(const RoundingCensus& other) {
    for (const auto& [error, more] : other.by_error_) {
        Tally& tally = by_error_[error];
        tally.all += more.all;
        tally.distorted += more.distorted;
        tally.where.grow(more.where);
    }
}

std::optional<std::string> RoundingCensus::warning() const {
    const auto worst = std::find_if(by_error_.rbegin(), by_error_.rend(),
                                    [](const auto& entry) { return 2 * entry.second.distorted > entry.second.all; });
    if (worst == by_error_.rend()) return std::nullopt;
    const dvec3 place = worst->second.where.center() + 0.0;
    return fmt::format(
        "single precision cannot hold all of the scene: around {:.7g},{:.7g},{:.7g}, shapes and rays are off by up to "
        "{:.2g} units, so areas and shadows there are wrong; move the distant parts together with `translate` in a "
        "scene file, or open them separately",
        place.x, place.y, place.z, worst->first);
}

}  // namespace gnomon
