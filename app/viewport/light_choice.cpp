#include "app/viewport/light_choice.h"

#include <algorithm>

namespace gnomon {

std::optional<size_t> light_that_matters(const Probe& probe) {
    /// A shadow that takes less than this share of the light that arrives is too faint to be what was clicked.
    constexpr double min_contrast = 0.1;
    if (!probe.hit || probe.lights.empty()) return std::nullopt;
    const auto given = [](const ProbedLight& light) { return light.irradiance * light.visible_fraction; };
    const auto taken = [&](const ProbedLight& light) { return light.irradiance - given(light); };
    const auto greatest = [&](const auto& measure) {
        return std::max_element(probe.lights.begin(), probe.lights.end(),
                                [&](const ProbedLight& a, const ProbedLight& b) { return measure(a) < measure(b); });
    };
    double total = 0;
    for (const ProbedLight& light : probe.lights) total += given(light);
    if (const auto darkest = greatest(taken); taken(*darkest) > min_contrast * total) return darkest->index;
    return total > 0 ? std::optional(greatest(given)->index) : std::nullopt;
}

}  // namespace gnomon
