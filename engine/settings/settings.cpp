#include "engine/settings/settings.h"

#include <algorithm>

#include "engine/scene/file_settings.h"
#include "engine/scene/framing.h"
#include "engine/scene/light_kinds.h"
#include "engine/scene/measures.h"
#include "engine/settings/keyed_fields.h"

namespace gnomon {
namespace {

/// The squared distance at which a lamp's brightness is judged: to the scene's centre, but at least a quarter of the
/// scene's diagonal.
double reference_distance_squared(const dvec3& position, const Bounds& bounds) {
    const double distance = std::max(glm::distance(position, bounds.center()), bounds.diagonal() / 4);
    return distance > 0 ? distance * distance : 1;
}

}  // namespace

Settings plain_settings(const FileSettings& stated) {
    Settings settings;
    for (const auto& [key, value] : stated.fields) {
        const std::optional<FieldPath> keyed = keyed_path(key);
        keyed ? set_keyed_field(settings, *keyed, value) : setting(key).set(settings, value);
    }
    if (!settings.kernel.file.empty() && !stated.fields.contains("picture.view")) settings.view = View::kernel;
    return settings;
}

Settings settings_for(const Scene& scene, double aspect, const std::optional<dvec3>& up) {
    const Bounds bounds = bounds_of(scene);
    const FileSettings& stated = *scene.stated;
    Settings settings = plain_settings(stated);
    Lighting& lighting = settings.lighting;
    lighting.zenith = up.value_or(stated.zenith.value_or(lighting.zenith));
    settings.camera = stated.camera ? *stated.camera : default_camera(bounds_over_clip(scene), lighting.zenith, aspect);
    if (!stated.camera && is_lone_model(scene)) settings.camera = framed_closely(settings.camera, scene, aspect);
    settings.cameras = stated.cameras;
    settings.site = stated.site;
    if (!stated.fields.contains("picture.north")) settings.north = north_degrees(stated.site, lighting.zenith);

    if (stated.lights) {
        lighting.lights = *stated.lights;
    } else if (!stated.environment || stated.environment->is_daylight()) {
        lighting.lights = {default_light(LightKind::sun, bounds, lighting.zenith)};
        lighting.lights.front().shades_unlit = false;
    }
    // Files give lights in lux and candela, which can be any number of stops from what a screen shows.
    const float automatic = stated.exposure || stated.environment ? 0 : exposure_for(lighting.lights, bounds);
    settings.look.exposure = stated.exposure.value_or(automatic);
    lighting.environment = stated.environment.value_or(Environment{.intensity = std::exp2(-automatic)});
    move_attached_nodes(scene, {}, scene.playhead, settings.camera, lighting.lights);
    settings.camera.up = up.value_or(settings.camera.up);
    lighting.ground = stated.ground;
    settings.floor = settings.floor || wants_floor(scene, settings);
    settings.look.auto_exposure = is_lone_model(scene);
    return settings;
}

std::shared_ptr<const FileSettings> stated_by(const Settings& settings) {
    const Lighting& lighting = settings.lighting;
    FileSettings stated{settings.camera, settings.cameras, lighting.lights,        lighting.environment,
                        lighting.ground, lighting.zenith,  settings.look.exposure, settings.site};
    // If the file states no exposure, the window keeps adapting it automatically.
    if (settings.look.auto_exposure && settings.look.exposure == 0) stated.exposure.reset();
    for (const Row<Settings>& row : rows_of<Settings>()) {
        if (is_plain(row) || is_of_study(row) || is_of_kernel(row)) stated.fields[row.key] = row.get(settings);
    }
    for (const FieldPath& path : keyed_paths(settings)) stated.fields[stated_key(path)] = keyed_field(settings, path);
    return std::make_shared<const FileSettings>(std::move(stated));
}

bool wants_floor(const Scene& scene, const Settings& settings) {
    if (!is_lone_model(scene) || !settings.lighting.environment.is_daylight()) return false;
    const Bounds bounds = bounds_of(scene);
    // Close framing may put the eye into an empty corner of the bounds, so only their inner part counts as inside.
    const dvec3 off_middle = glm::abs(settings.camera.eye - bounds.center());
    const dvec3 half = (bounds.max - bounds.min) / 2.0;
    return !bounds.empty() && !glm::all(glm::lessThan(off_middle, 0.9 * half));
}

Unit unit_of(const Scene& scene, const Settings& settings) {
    return settings.unit != Unit::unknown ? settings.unit : scene.unit;
}

double north_of(const Settings& settings) {
    for (const Light& light : settings.lighting.lights) {
        if (light.kind == LightKind::sun && light.place) return light.place->north;
    }
    return settings.north;
}

float exposure_for(const std::vector<Light>& lights, const Bounds& bounds) {
    double brightest = 0;
    for (const Light& light : lights) {
        const double falloff = light.kind == LightKind::sun ? 1 : reference_distance_squared(light.position, bounds);
        brightest =
            std::max(brightest, light.intensity * std::max({light.color.r, light.color.g, light.color.b}) / falloff);
    }
    const double stops = brightest > 0 ? std::round(std::log2(Light{}.intensity / brightest)) : 0;
    return std::abs(stops) <= 2 ? 0 : static_cast<float>(std::clamp(stops, -60.0, 60.0));
}

Light default_light(LightKind kind, const Bounds& bounds, const dvec3& zenith, const std::optional<dvec3>& position) {
    const Axes world = world_axes(zenith);
    // The light comes from the left, so that the default camera sees both a lit side and the shadows.
    const dvec3 toward = glm::normalize(-0.45 * world.right + world.up - 0.55 * world.forward);
    if (kind == LightKind::sun) return {.name = "Sun", .direction = toward, .color = {1, 0.96F, 0.9F}, .angle = 0.53};

    Light light{.kind = kind, .name = std::string(info_of(kind).title)};
    if (bounds.diagonal() > 0) {
        light.radius = bounds.diagonal() / 50;
        light.size = dvec2(bounds.diagonal() / 10);
    }
    light.position =
        position.value_or(bounds.center() + toward * (bounds.diagonal() > 0 ? 0.5 * bounds.diagonal() : 1));
    light.direction = light.position == bounds.center() ? -world.up : glm::normalize(bounds.center() - light.position);
    light.intensity *= reference_distance_squared(light.position, bounds);
    return light;
}

}  // namespace gnomon
