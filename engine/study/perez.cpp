#include "engine/study/perez.h"

#include <algorithm>
#include <numbers>

namespace gnomon {
namespace {

/// A bin of the sky's clearness. Each vector holds a constant, and the coefficients of the brightness and of the zenith
/// angle.
struct Bin {
    double below;
    dvec3 circumsolar;
    dvec3 horizon;
};

// The paper's table 6.
constexpr auto bins = std::to_array<Bin>({{1.065, {-0.008, 0.588, -0.062}, {-0.060, 0.072, -0.022}},
                                          {1.230, {0.130, 0.683, -0.151}, {-0.019, 0.066, -0.029}},
                                          {1.500, {0.330, 0.487, -0.221}, {0.055, -0.064, -0.026}},
                                          {1.950, {0.568, 0.187, -0.295}, {0.109, -0.152, -0.014}},
                                          {2.800, {0.873, -0.392, -0.362}, {0.226, -0.462, 0.001}},
                                          {4.500, {1.132, -1.237, -0.412}, {0.288, -0.823, 0.056}},
                                          {6.200, {1.060, -1.600, -0.359}, {0.264, -1.127, 0.131}},
                                          {HUGE_VAL, {0.678, -0.327, -0.250}, {0.156, -1.377, 0.251}}});

/// The extraterrestrial irradiance, in W/m². The Earth is nearest to the sun on the 3rd of January.
double extraterrestrial_irradiance(Day day) {
    const auto since = static_cast<double>((day - Day(std::chrono::year(2000) / 1 / 3)).count());
    return 1366.1 * (1 + 0.0334 * std::cos(2 * std::numbers::pi * since / 365.2596));
}

}  // namespace

PerezSky perez_sky(const Irradiance& row, double elevation, Day day) {
    if (!(row.diffuse > 1e-6) || elevation <= 0) return {row.diffuse};
    const double zenith = glm::radians(90 - elevation);
    // Kasten and Young, Applied Optics 28, 1989.
    const double air_mass = 1 / (std::cos(zenith) + 0.50572 * std::pow(elevation + 6.07995, -1.6364));
    const double clearness = 1 + row.beam / row.diffuse / (1 + 1.041 * std::pow(zenith, 3));
    const Bin& bin = *std::find_if(bins.begin(), bins.end(), [&](const Bin& each) { return clearness < each.below; });
    const dvec3 terms(1, row.diffuse * air_mass / extraterrestrial_irradiance(day), zenith);
    const double circumsolar_fraction = std::clamp(glm::dot(bin.circumsolar, terms), 0.0, 1.0);
    return {row.diffuse * (1 - circumsolar_fraction),
            row.diffuse * circumsolar_fraction / std::max(std::cos(zenith), std::cos(glm::radians(85.0))),
            row.diffuse * glm::dot(bin.horizon, terms)};
}

}  // namespace gnomon
