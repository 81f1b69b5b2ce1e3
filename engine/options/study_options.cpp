#include "engine/options/study_options.h"

#include "engine/formats/epw/epw.h"
#include "engine/formats/toml/object_names.h"
#include "engine/render/device/frame_setup.h"
#include "engine/render/study/sun_study.h"
#include "engine/study/files/sensor_file.h"
#include "engine/study/upright.h"
#include "engine/study/without.h"

namespace gnomon {
namespace {

std::vector<uint32_t> resolve_objects(const std::vector<std::string>& patterns, const Scene& scene) try {
    return objects_named(patterns, scene);
} catch (const Error& error) {
    throw UsageError(error.what());
}

/// A pattern may match objects that block no light, as long as it matches one that does.
void require_shadows_from(const std::vector<std::string>& patterns, const Scene& scene) {
    if (patterns.empty()) return;
    NameIndex names(scene.objects);
    for (const std::string& pattern : patterns) {
        const std::string refusal = refusal_to_leave_out(scene, gnomon::resolve_objects(pattern, scene, names));
        if (!refusal.empty()) throw UsageError("--without: " + refusal);
    }
}

void require_place(const Settings& settings) {
    if (placed_sun(settings) == nullptr) throw UsageError("a sun study needs to know where; add --place LAT,LON");
}

/// Whether the run needs a sun that has a place.
bool asks_for_moment(const Options& options, const Settings& settings) {
    const std::optional<std::string> view = options.fields.given<std::string>("picture.view");
    const bool maps_hours = view ? *view == info_of(View::sun_hours).name : settings.view == View::sun_hours;
    return options.is_study || options.date || options.hour || options.zone || options.utc_offset ||
           !options.from.empty() || options.sequence == Sequence::day || maps_hours ||
           options.compare == View::sun_hours;
}

}  // namespace

Options with_default_place(Options options, Settings& settings) {
    if (options.from.empty() != options.to.empty())
        throw UsageError("--from and --to go together; for one day give --date");
    if (options.weather_shift && options.weather.empty()) throw UsageError("--weather-shift needs --weather FILE");
    const bool lacks_place =
        !options.place && placed_sun(settings) == nullptr && !options.sun && options.added_lights.empty();
    if (lacks_place && settings.site && asks_for_moment(options, settings)) options.place = settings.site->place;
    if (!options.weather.empty()) {
        const Weather& weather = *(settings.study.weather = load_weather(options.weather, options.weather_shift));
        if (lacks_place) options.place = {weather.latitude, weather.longitude};
        if (!options.date && options.from.empty()) {
            options.from = "1 Jan";
            options.to = "31 Dec";
        }
    }
    return options;
}

void apply_study(const Options& options, const Scene& scene, Settings& settings) {
    Study& study = settings.study;
    study.step = options.step;
    study.without = resolve_objects(options.without, scene);
    require_shadows_from(options.without, scene);
    if (options.map && study.without.empty()) throw UsageError("--map needs --without NAME");
    study.map = options.map.value_or(study.map);
    if (options.from.empty() && !study.weather) return;
    require_place(settings);
    const SunPlace place = place_of_sun(settings);
    try {
        if (!options.from.empty()) parse_days(options.from, options.to, place, study);
    } catch (const Error& error) {
        throw UsageError(fmt::format("--from and --to: {}", error.what()));
    }
    if (study.weather) require_weather_for(study, place);
}

bool gives_up_axis(const Options& options) {
    return options.fields.has("zenith") || options.fields.has("camera.up");
}

void require_upright(const Options& options, const Scene& scene) {
    if (gives_up_axis(options) || !lies_on_its_side(scene)) return;
    throw UsageError(
        fmt::format("{} seems to lie on its side, and does not say which way is up. Add --up 0,0,1 if Z is up, or --up "
                    "0,1,0 if Y is",
                    scene.file.empty() ? "the scene" : scene.file.string()));
}

Settings settings_to_study(Options options, const Scene& scene) {
    if (options.date && !options.from.empty())
        throw UsageError("--date is one day, and --from the first of several; give one of them");
    options.fields.set("picture.view", std::string(info_of(View::shaded).name));  // ignore the scene's own view
    options.is_study = true;
    Settings settings = settings_from(options, scene);
    require_place(settings);
    require_upright(options, scene);
    return settings;
}

Sensors sensors_from(const Options& options, const Scene& scene, const Settings& settings, bool with_tiles) {
    if (options.points.empty()) {
        Sensors grid = study_grid(scene, settings, resolve_objects(options.on, scene), options.grid.value_or(0),
                                  with_tiles, unique_names(scene));
        grid.facing = options.facing;
        return grid;
    }
    if (options.grid || !options.on.empty() || options.facing)
        throw UsageError("--points and a grid both say where the sensors are; give one of them");
    return load_sensors(options.points);
}

}  // namespace gnomon
