#include "engine/render/device/coherence.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "kernels/traversal/beam_types.h"

namespace gnomon {
namespace {

Coherence coherence_of_run(std::span<const shared::RayRecord> run, float near) {
    const auto direction_of_ray = [](const shared::RayRecord& ray) { return glm::normalize(vec3(ray.direction)); };
    constexpr float max_angle = 0.05F;
    float spread = 0;
    for (const shared::RayRecord& ray : run) {
        if (!(glm::distance(direction_of_ray(ray), direction_of_ray(run.front())) < max_angle)) return Coherence::none;
        spread = std::max(spread, glm::distance(vec3(ray.origin), vec3(run.front().origin)));
    }
    return spread == 0 ? Coherence::fans : spread < near ? Coherence::bundles : Coherence::none;
}

}  // namespace

Coherence coherence_of(std::span<const shared::RayRecord> rays, double scene_size) {
    constexpr size_t run_length = WARP_LANES;
    constexpr size_t sample_count = 256;
    const size_t runs = rays.size() / run_length;
    if (runs < sample_count) return Coherence::none;
    std::array<size_t, 3> counts{};
    for (size_t i = 0; i < sample_count; ++i) {
        // The golden-ratio sequence aliases with no periodic pattern in the list.
        const auto run =
            static_cast<size_t>(std::fmod(static_cast<double>(i) * std::numbers::phi, 1) * static_cast<double>(runs));
        ++counts.at(static_cast<size_t>(
            coherence_of_run(rays.subspan(run * run_length, run_length), static_cast<float>(scene_size / 20))));
    }
    const auto [none, bundles, fans] = counts;
    // A beam gives up early on a scattered run, so it is worth timing as long as most runs are coherent.
    return none > sample_count / 2 ? Coherence::none : fans > 8 * bundles ? Coherence::fans : Coherence::bundles;
}

}  // namespace gnomon
