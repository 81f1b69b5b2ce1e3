#include "engine/render/frame_setup.h"

#include <algorithm>

namespace gnomon {
namespace {

static_assert(static_cast<int>(LightKind::spot) == LIGHT_SPOT);
static_assert(static_cast<int>(EnvironmentKind::uniform) == ENVIRONMENT_UNIFORM);
static_assert(static_cast<int>(ToneMap::none) == TONE_MAP_NONE);

vec4 widened(const dvec3& vector) {
    return {vec3(vector), 0};
}

shared::Environment environment_for(const Lighting& lighting) {
    const Environment& environment = lighting.environment;
    const auto sun = std::find_if(lighting.lights.begin(), lighting.lights.end(),
                                  [](const Light& light) { return light.kind == LightKind::sun; });
    const bool is_uniform = environment.kind == EnvironmentKind::uniform;
    return {
        .color = vec4((is_uniform ? environment.color : vec3(1)) * environment.intensity, 0),
        .zenith = widened(glm::normalize(lighting.zenith)),
        .toward_sun = widened(glm::normalize(sun == lighting.lights.end() ? lighting.zenith : sun->direction)),
        .kind = static_cast<uint32_t>(environment.kind),
    };
}

}  // namespace

shared::Frame frame_for(const Settings& settings, const dvec3& origin, Size picture) {
    const Axes axes = axes_of(settings.camera);
    const double pixel = 2 * std::tan(glm::radians(settings.camera.fov) / 2) / picture.height;
    return {
        .eye = widened(settings.camera.eye - origin),
        .forward = widened(axes.forward),
        .right = widened(axes.right * pixel),
        .down = widened(axes.up * -pixel),
        .environment = environment_for(settings.lighting),
        .picture = {picture.width, picture.height},
        .through_pixel_center = 1,
        .to_light_center = 1,
        .light_count = static_cast<uint32_t>(settings.lighting.lights.size()),
        .view = static_cast<uint32_t>(settings.view),
    };
}

shared::Light device_light(const Light& light, const dvec3& origin) {
    const double half_sine = std::sin(glm::radians(light.angle) / 4);
    const auto cosine = [](double degrees) { return static_cast<float>(std::cos(glm::radians(degrees))); };
    return {
        .position = widened(light.position - origin),
        .direction = widened(glm::normalize(light.direction)),
        .power = widened(dvec3(light.color) * light.intensity),
        .kind = static_cast<uint32_t>(light.kind),
        .size = light.kind == LightKind::sun ? static_cast<float>(2 * half_sine * half_sine) : 0,
        .cos_inner = std::max(cosine(light.inner_angle), cosine(light.outer_angle) + 1e-6F),
        .cos_outer = cosine(light.outer_angle),
    };
}

shared::Look look_for(const Settings& settings, const Bounds& scene, uint32_t samples) {
    const double to_center = glm::distance(settings.camera.eye, scene.center());
    const double far = std::max(to_center + scene.diagonal() / 2, 1e-30);
    return {
        .view = static_cast<uint32_t>(settings.view),
        .tone_map = static_cast<uint32_t>(settings.look.tone_map),
        .gain = std::exp2(settings.look.exposure),
        .samples = samples,
        .near = static_cast<float>(std::clamp(to_center - scene.diagonal() / 2, far / 50, far / 1.01)),
        .far = static_cast<float>(far),
    };
}

}  // namespace gnomon
