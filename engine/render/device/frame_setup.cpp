#include "engine/render/device/frame_setup.h"

#include <algorithm>

#include "engine/render/device/panorama_suns.h"
#include "engine/render/device/physical_sky.h"
#include "engine/scene/light_kinds.h"
#include "engine/scene/sun.h"

namespace gnomon {
namespace {

static_assert(light_kinds.size() == LIGHT_KINDS, "the kernels need a number for each kind of light");
static_assert(static_cast<int>(EnvironmentKind::uniform) == ENVIRONMENT_UNIFORM &&
              static_cast<int>(EnvironmentKind::map) == ENVIRONMENT_MAP);

vec4 to_float4(const dvec3& vector) {
    return {vec3(vector), 0};
}

/// A clear sky that warms and dims as the sun sinks. It is drawn by eye, not derived. `sun_height` is the sine of the
/// sun's elevation.
shared::SkyColors sky_colors(float intensity, float sun_height) {
    const float day = glm::smoothstep(0.0F, 0.35F, sun_height);
    const float scale = intensity * glm::mix(0.12F, 1.0F, glm::smoothstep(-0.15F, 0.2F, sun_height));
    const auto between = [&](const vec3& dusk, const vec3& noon) { return vec4(scale * glm::mix(dusk, noon, day), 0); };
    return {.zenith = between({0.13F, 0.19F, 0.40F}, {0.16F, 0.31F, 0.66F}),
            .horizon = between({0.72F, 0.52F, 0.42F}, {0.62F, 0.69F, 0.78F}),
            .ground = scale * vec4(0.22F, 0.20F, 0.18F, 0),
            .glow = between({1.1F, 0.45F, 0.12F}, {0.5F, 0.42F, 0.3F})};
}

shared::Environment environment_for(const Lighting& lighting, const dvec3& origin) {
    const Environment& environment = lighting.environment;
    const dvec3 up = glm::normalize(lighting.zenith);
    const bool is_uniform = environment.kind == EnvironmentKind::uniform;
    const Ground ground = lighting.ground.value_or(Ground{});
    const dvec3 toward_sun = toward_sun_of_sky(lighting);
    return {
        .color = vec4((is_uniform ? environment.color : vec3(1)) * environment.intensity, 0),
        .zenith = to_float4(up),
        .toward_sun = to_float4(toward_sun),
        .ground = vec4(ground.color, ground.height - glm::dot(origin, up)),
        .map_middle =
            to_float4(environment.kind == EnvironmentKind::physical ? middle_of_sky(lighting) : map_middle(lighting)),
        .sky = sky_colors(environment.intensity, static_cast<float>(glm::dot(toward_sun, up))),
        .kind = is_read_from_map(environment) ? ENVIRONMENT_MAP : static_cast<uint32_t>(environment.shown_kind()),
        .has_ground = lighting.ground.has_value(),
    };
}

size_t chosen_index(const Settings& settings) {
    return settings.light < settings.lighting.lights.size() ? settings.light : 0;
}

/// The camera of the `light` view. An omnidirectional lamp looks at the main camera's target. So does a sun, with an
/// orthographic camera whose rays are about as far apart as the main camera's are at the target.
Camera camera_at(const Light& light, const Settings& settings, const Bounds& bounds) {
    const dvec3& target = settings.camera.target;
    const dvec3& up = settings.lighting.zenith;
    const dvec3 direction = direction_of(light, up);
    if (light.kind == LightKind::sun) {
        const double reach = bounds.diagonal() > 0 ? bounds.diagonal() : 1;
        const double back = reach + glm::distance(target, bounds.center());
        const double seen = 1.5 * height_at(settings.camera, glm::distance(settings.camera.eye, target));
        return {
            .eye = target + back * direction, .target = target, .up = up, .orthographic = std::min(seen, 1.2 * reach)};
    }
    const bool is_aimed = info_of(light.kind).is_aimed || light.position == target;
    const double fov = info_of(light.kind).has_cone ? std::clamp(2.2 * light.outer_angle, 1.0, 150.0) : 100;
    return {light.position, is_aimed ? light.position + direction : target, up, fov};
}

}  // namespace

shared::Frame frame_for(const Settings& settings, View view, const dvec3& origin, const Bounds& bounds, Size picture) {
    const std::vector<Light>& lights = settings.lighting.lights;
    const Light* viewer = view == View::light ? chosen_light(settings) : nullptr;
    const Camera camera = viewer != nullptr ? camera_at(*viewer, settings, bounds) : settings.camera;
    const bool is_parallel = camera.is_orthographic();
    const Axes axes = axes_of(camera);
    const double pixel = height_at(camera, 1) / picture.height;
    const Section& section = camera.section;
    const dvec3 cut = section.cuts() ? glm::normalize(section.normal) : dvec3(0);
    const bool has_all_lights = info_of(view).needs == Needs::all_lights;
    const auto unlit_sun = std::find_if(lights.begin(), lights.end(), [](const Light& light) {
        return light.kind == LightKind::sun && light.shades_unlit && light.intensity > 0;
    });
    return {
        .eye = to_float4(camera.eye - origin),
        .forward = to_float4(axes.forward),
        .right = to_float4(axes.right * pixel),
        .down = to_float4(axes.up * -pixel),
        .section = vec4(cut, glm::dot(cut, origin - section.point)),
        .environment = environment_for(settings.lighting, origin),
        .picture = {picture.width, picture.height},
        .is_parallel = is_parallel,
        .through_pixel_center = 1,
        .to_light_center = 1,
        .first_light = static_cast<uint32_t>(has_all_lights ? 0 : chosen_index(settings)),
        .light_count = static_cast<uint32_t>(has_all_lights ? lights.size() : !lights.empty()),
        .view = static_cast<uint32_t>(view),
        .highlight = settings.highlight.value_or(~0U),
        .fixed_bias = static_cast<float>(settings.fixed_bias.value_or(-1)),
        .is_difference = shows_difference(settings, view),
        .aperture = traces_paths(settings, view) && !is_parallel ? static_cast<float>(camera.aperture / 2) : 0,
        .focus = static_cast<float>(camera.focus > 0 ? camera.focus : glm::distance(camera.eye, camera.target)),
        .hides_background = settings.transparent,
        .unlit_sun = unlit_sun == lights.end() ? NO_LIGHT : static_cast<uint32_t>(unlit_sun - lights.begin()),
        .unlit_scale = unlit_scale(settings, bounds),
        .near_clip = static_cast<float>(camera.near_clip),
        .has_section = cut != dvec3(0),
    };
}

shared::Light device_light(const Light& light, const dvec3& zenith, const dvec3& origin) {
    const dvec3 direction = direction_of(light, zenith);
    const Axes axes = axes_of({dvec3(0), direction, zenith});
    const auto cosine = [](double degrees) { return static_cast<float>(std::cos(glm::radians(degrees))); };
    shared::Light result{
        .position = to_float4(light.position - origin),
        .direction = to_float4(direction),
        .power = to_float4(dvec3(light.color) * light.intensity),
        .width = to_float4(axes.right * light.size.x),
        .height = to_float4(axes.up * light.size.y),
        .kind = static_cast<uint32_t>(light.kind),
        .cos_inner = std::max(cosine(light.inner_angle), cosine(light.outer_angle) + 1e-6F),
        .cos_outer = cosine(light.outer_angle),
    };
    if (light.kind == LightKind::sun) {
        result.size = static_cast<float>(2 * std::pow(std::sin(glm::radians(light.angle) / 4), 2));
        result.cos_outer = light.place && glm::dot(direction, zenith) <= 0 ? 1 : 0;
    }
    if (info_of(light.kind).has_radius) result.size = static_cast<float>(light.radius);
    if (info_of(light.kind).has_sides) result.size = 1;
    return result;
}

const Light* chosen_light(const Settings& settings) {
    return settings.lighting.lights.empty() ? nullptr : &settings.lighting.lights[chosen_index(settings)];
}

const Light* placed_sun(const Settings& settings) {
    const std::vector<Light>& lights = settings.lighting.lights;
    const auto is_placed = [](const Light& light) { return light.kind == LightKind::sun && light.place; };
    if (!lights.empty() && is_placed(lights[chosen_index(settings)])) return &lights[chosen_index(settings)];
    const auto found = std::find_if(lights.begin(), lights.end(), is_placed);
    return found == lights.end() ? nullptr : &*found;
}

SunPlace place_of_sun(const Settings& settings) {
    const Light* sun = placed_sun(settings);
    if (sun != nullptr) return sun->place.value();
    SunPlace place{.north = settings.north};
    if (const std::optional<dvec2> site = settings.site.value_or(Site()).place) {
        place.latitude = site->x;
        place.longitude = site->y;
    }
    return place;
}

float unlit_scale(const Settings& settings, const Bounds& bounds) {
    const float automatic = exposure_for(settings.lighting.lights, bounds);
    return std::exp2(-std::clamp(settings.look.exposure, std::min(automatic, 0.0F), std::max(automatic, 0.0F)));
}

}  // namespace gnomon
