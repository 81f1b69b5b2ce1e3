#include "engine/options/light_options.h"

#include <algorithm>

#include "engine/formats/environment_file.h"
#include "engine/formats/toml/lights.h"
#include "engine/scene/calendar.h"
#include "engine/scene/time_zones.h"

namespace gnomon {
namespace {

/// A sun at that latitude and longitude. If the scene already has a placed sun, its date, time and north are kept.
Light placed_sun(const dvec2& where, const Settings& settings) {
    const Lighting& earlier = settings.lighting;
    const auto before = std::find_if(earlier.lights.begin(), earlier.lights.end(), is_placed_sun);
    SunPlace place = before == earlier.lights.end() ? SunPlace{.north = settings.north} : *before->place;
    place.latitude = where.x;
    place.longitude = where.y;
    place.clock = Clock::of_place;
    Light sun = default_light(LightKind::sun, {}, earlier.zenith);
    sun.place = place;
    return sun;
}

void replace_lights(const Options& options, const Scene& scene, Settings& settings) {
    Lighting& lighting = settings.lighting;
    if (options.sun && options.place) throw UsageError("--sun and --place both say where the sun is; give one of them");
    std::vector<Light> lights;
    if (options.sun) lights.push_back({.name = "Sun", .direction = *options.sun});
    if (options.place) lights.push_back(placed_sun(*options.place, settings));
    for (const dvec3& position : options.point_lights) {
        lights.push_back(default_light(LightKind::point, bounds_of(scene), lighting.zenith, position));
    }
    // A physical sky keeps the scene's sun. Any other environment becomes the only light.
    const bool is_only_light = options.environment && !options.environment->is_daylight();
    if (lights.empty() && !is_only_light && !options.no_lights) {
        if (options.environment) lighting.environment = *options.environment;
        if (options.environment) lighting.environment.intensity = std::exp2(-settings.look.exposure);
        return;
    }
    lighting.lights = std::move(lights);
    // The exposure and the sky were set to suit the lights that are now gone.
    settings.look.exposure = 0;
    lighting.environment = options.environment.value_or(scene.stated->environment.value_or(Environment{}));
    if (!options.environment && scene.stated->exposure)
        lighting.environment.intensity *= std::exp2(*scene.stated->exposure);
}

void add_lights(const Options& options, const Scene& scene, Settings& settings) {
    Lighting& lighting = settings.lighting;
    const auto fitting = [&](const Light& light) {
        return default_light(light.kind, bounds_of(scene), lighting.zenith, light.position).intensity /
               std::exp2(settings.look.exposure);
    };
    for (const std::string& text : options.added_lights) {
        lighting.lights.push_back(parse_light(text, lighting.zenith, fitting, settings.north));
    }
}

void adjust_suns(const Options& options, std::vector<Light>& lights) {
    const bool sets_moment = options.date || options.hour || options.utc_offset || options.zone;
    if (sets_moment && std::none_of(lights.begin(), lights.end(), is_placed_sun)) {
        throw UsageError("--date, --time, --zone and --utc-offset are for a sun with a place; add --place LAT,LON");
    }
    if (options.zone && options.utc_offset)
        throw UsageError("--zone and --utc-offset both set the clock; give one of them");
    for (Light& light : lights) {
        if (light.kind != LightKind::sun) continue;
        light.angle = options.sun_angle.value_or(light.angle);
        if (!light.place) continue;
        SunPlace& place = *light.place;
        if (options.date) parse_date(*options.date, place);
        place.hour = options.hour.value_or(place.hour);
        place.utc_offset = options.utc_offset.value_or(place.utc_offset);
        place.zone = options.zone.value_or(place.zone);
        if (options.zone || options.utc_offset) place.clock = options.zone ? Clock::named_zone : Clock::fixed_offset;
        place.north = options.fields.given<double>("picture.north").value_or(place.north);
        set_clock(place);
    }
}

void apply_ground(const Options& options, const Scene& scene, Settings& settings) {
    if (!options.ground) return;
    Lighting& lighting = settings.lighting;
    if (!lighting.ground) lighting.ground = ground_under(bounds_of(scene), lighting.zenith);
    options.fields.apply_table("ground", settings);
    if (!*options.ground) lighting.ground.reset();
}

}  // namespace

bool is_placed_sun(const Light& light) {
    return light.kind == LightKind::sun && light.place;
}

void apply_lighting(const Options& options, const Scene& scene, Settings& settings) {
    if (options.sky && options.environment)
        throw UsageError("--sky and --environment replace each other; give one of them");
    replace_lights(options, scene, settings);
    add_lights(options, scene, settings);
    adjust_suns(options, settings.lighting.lights);
    Environment& environment = settings.lighting.environment;
    if (options.sky) environment = {.intensity = *options.sky};
    if (!options.environment_file.empty()) environment.map = load_environment(options.environment_file);
    options.fields.apply_table("environment", settings);
    apply_ground(options, scene, settings);
}

}  // namespace gnomon
