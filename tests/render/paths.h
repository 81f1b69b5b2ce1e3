#pragma once

#include "tests/render/rig.h"

namespace gnomon::test {

/// Looks at the origin from +Z, under a uniform environment and no lights.
inline Settings path_settings(float environment, uint32_t samples, double fov = 10) {
    return {.camera = {{0, 0, 10}, {0, 0, 0}, {0, 1, 0}, fov},
            .lighting = {.environment = {.kind = EnvironmentKind::uniform, .color = vec3(environment)}},
            .transport = {.mode = Mode::path},
            .samples = samples};
}

inline Settings mixed_path_settings(uint32_t samples) {
    Settings settings = mixed_settings();
    settings.transport = {.mode = Mode::path, .bounces = 3};
    settings.samples = samples;
    return settings;
}

/// An environment map that is black except for one texel.
inline Environment spot_map(Size size, glm::uvec2 texel, float radiance) {
    EnvironmentMap map{{}, size, std::vector<vec3>(size.area())};
    map.texels[size_t{texel.y} * size.width + texel.x] = vec3(radiance);
    return {.kind = EnvironmentKind::map, .map = std::make_shared<EnvironmentMap>(map)};
}

/// The root mean square error (RMSE).
inline double rmse(const std::vector<float>& a, const std::vector<float>& b) {
    double sum = 0;
    for (size_t i = 0; i < a.size(); ++i) sum += std::pow(a[i] - b.at(i), 2);
    return std::sqrt(sum / static_cast<double>(a.size()));
}

}  // namespace gnomon::test
