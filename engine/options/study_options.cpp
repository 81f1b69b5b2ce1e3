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
ObjectList objects_to_leave_out(const std::vector<std::string>& patterns, const Scene& scene) {
    NameIndex names(scene.objects);
    std::set<uint32_t> all;
    for (const std::string& pattern : patterns) {
        const std::vector<uint32_t> objects = gnomon::resolve_objects(pattern, scene, names);
        const std::string refusal = refusal_to_leave_out(scene, objects);
        if (!refusal.empty()) throw UsageError("--without: " + refusal);
        all.insert(objects.begin(), objects.end());
    }
    return {all.begin(), all.end()};
}

void require_place(const Settings& settings) {
    if (placed_sun(settings) == nullptr) throw UsageError("a sun study needs to know where; add --place LAT,LON");
}

/// Whether the run needs a sun that has a place.
bool asks_for_moment(const Options& options, const Settings& settings) {
    const std::optional<std::string> view = options.fields.given<std::string>("picture.view");
    const auto maps = [&](View map) {
        return (view ? *view == info_of(map).name : settings.view == map) || options.compare == map;
    };
    return options.is_study || options.date || options.hour || options.zone || options.utc_offset ||
           !options.from.empty() || options.sequence == Sequence::day || maps(View::sun_hours) ||
           maps(View::irradiation);
}

}  // namespace

Options with_default_place(Options options, Settings& settings) {
    if (options.from.empty() != options.to.empty())
        throw UsageError("--from and --to go together; for one day give --date");
    std::shared_ptr<const Weather>& weather = settings.study.weather;
    if (options.weather_shift && options.weather.empty() && !weather)
        throw UsageError("--weather-shift needs --weather FILE");
    const bool lacks_place =
        !options.place && placed_sun(settings) == nullptr && !options.sun && options.added_lights.empty();
    if (lacks_place && settings.site && asks_for_moment(options, settings)) options.place = settings.site->place;
    if (!options.weather.empty() || options.weather_shift)
        weather = load_weather(options.weather.empty() ? weather->file : options.weather, options.weather_shift);
    // A scene file's weather gives the place and the year only if the file has no placed sun to give them.
    if (!options.weather.empty() ||
        (weather && placed_sun(settings) == nullptr && asks_for_moment(options, settings))) {
        if (lacks_place) options.place = {weather->latitude, weather->longitude};
        if (!options.date && options.from.empty() && !settings.study.from) {
            options.from = "1 Jan";
            options.to = "31 Dec";
        }
    }
    return options;
}

void apply_study(const Options& options, const Scene& scene, Settings& settings) {
    Study& study = settings.study;
    if (options.step > 0) study.step = options.step;
    if (!options.without.empty()) study.without = objects_to_leave_out(options.without, scene);
    if (options.date) study.from = study.to = std::nullopt;
    GridChoice& grid = settings.grid;
    if (!options.on.empty()) grid.on = resolve_objects(options.on, scene);
    grid.spacing = options.grid.value_or(grid.spacing);
    grid.facing = options.facing.value_or(grid.facing);
    grid.threshold = options.threshold.value_or(grid.threshold);
    if (options.map && study.without.empty()) throw UsageError("--map needs --without NAME");
    study.map = options.map.value_or(study.map);
    if (options.from.empty() && options.weather.empty() && !options.is_study) return;
    require_place(settings);
    const SunPlace place = place_of_sun(settings);
    try {
        if (!options.from.empty()) parse_days(options.from, options.to, place, study);
    } catch (const Error& error) {
        throw UsageError(fmt::format("--from and --to: {}", error.what()));
    }
    if (study.weather && (options.is_study || !options.weather.empty())) require_weather_for(study, place);
}

void require_upright(const Options& options, const Scene& scene) {
    if (options.zenith() || !lies_on_its_side(scene)) return;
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
    // The window opens a file with such a study, and says what is wrong.
    if (const std::string refusal = refusal_to_leave_out(scene, settings.study.without);
        !refusal.empty() && options.versus.empty())
        fail("{}: study.without: {}", scene.file.string(), refusal);
    return settings;
}

Sensors sensors_from(const Options& options, const Scene& scene, const Settings& settings, bool with_tiles) {
    if (options.points.empty())
        return study_grid(scene, settings, settings.grid.on, settings.grid.spacing, with_tiles, unique_names(scene));
    if (options.grid || !options.on.empty() || options.facing)
        throw UsageError("--points and a grid both say where the sensors are; give one of them");
    return load_sensors(options.points);
}

}  // namespace gnomon
