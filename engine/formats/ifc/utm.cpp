#include "engine/formats/ifc/utm.h"

#include <array>
#include <charconv>
#include <complex>

#include "engine/support/text.h"

namespace gnomon::ifc {
namespace {

/// A run of EPSG codes whose last two digits are the zone.
struct UtmCodes {
    int first;
    int last;
    bool is_south;
};

// WGS 84, ETRS89, NAD83, GDA94 and GDA2020, which differ by a metre or two.
constexpr std::array utm_codes{UtmCodes{32601, 32660, false}, UtmCodes{32701, 32760, true},
                               UtmCodes{25828, 25838, false}, UtmCodes{26901, 26923, false},
                               UtmCodes{28348, 28358, true},  UtmCodes{7846, 7859, true}};

/// Krüger's series to the second order, which is good to centimetres (Karney, "Transverse Mercator with an accuracy of
/// a few nanometers", 2011). `offset` is from the equator on the central meridian, and the result is in radians.
dvec2 inverse_transverse_mercator(const dvec2& offset) {
    constexpr double n = 1 / (2 * 298.257223563 - 1);
    constexpr double radius = 0.9996 * 6378137 / (1 + n) * (1 + n * n / 4);
    const std::complex plane(offset.y / radius, offset.x / radius);
    const std::complex sphere =
        plane - (n / 2 - 2 * n * n / 3) * std::sin(2.0 * plane) - n * n / 48 * std::sin(4.0 * plane);
    const double conformal = std::asin(std::sin(sphere.real()) / std::cosh(sphere.imag()));
    return {conformal + (2 * n - 2 * n * n / 3) * std::sin(2 * conformal) + 7 * n * n / 3 * std::sin(4 * conformal),
            std::atan2(std::sinh(sphere.imag()), std::cos(sphere.real()))};
}

}  // namespace

std::optional<dvec2> place_in_utm(std::string_view system, const dvec2& point) {
    if (!lower_case(system).starts_with("epsg:") || !(std::abs(point.x - 5e5) < 4.5e5 && point.y > 0 && point.y < 1e7))
        return std::nullopt;
    const std::string_view digits = trimmed(system.substr(5));
    int code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code);
    for (const UtmCodes& codes : utm_codes) {
        if (code < codes.first || code > codes.last) continue;
        const dvec2 place = glm::degrees(inverse_transverse_mercator(point - dvec2(5e5, codes.is_south ? 1e7 : 0)));
        return dvec2(place.x, std::remainder(place.y + 6 * (code % 100) - 183, 360));
    }
    return std::nullopt;
}

}  // namespace gnomon::ifc
