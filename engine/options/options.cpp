#include "engine/options/options.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/compute/device_choice.h"
#include "engine/formats/toml/object_names.h"
#include "engine/options/camera_options.h"
#include "engine/options/kernel_options.h"
#include "engine/options/launch_options.h"
#include "engine/options/light_options.h"
#include "engine/options/study_options.h"
#include "engine/render/device/frame_setup.h"
#include "engine/scene/transforms.h"
#include "engine/study/weather.h"
#include "engine/support/console.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

void apply_views(const Options& options, Settings& settings) {
    const std::vector<Light>& lights = settings.lighting.lights;
    if (options.split && !options.compare) throw UsageError("--split needs a second view; add --compare VIEW");
    if (options.light && *options.light >= lights.size()) {
        throw UsageError(fmt::format("--light: there is no light {}; they count from 0, and there {} {}",
                                     *options.light, lights.size() == 1 ? "is" : "are", lights.size()));
    }
    if ((settings.view == View::sun_hours || options.compare == View::sun_hours) &&
        std::none_of(lights.begin(), lights.end(), is_placed_sun)) {
        throw UsageError("sun-hours needs to know where and when; add --place LAT,LON --date YYYY-MM-DD");
    }
    settings.compare = options.compare;
    settings.split = options.split.value_or(settings.split);
    settings.light_inset = options.inset;
    settings.light = options.light.value_or(0);
}

void apply_edits(const Options& options, Scene& scene) {
    if (options.no_edits) {
        for (Object& object : scene.objects) object = {object.name, object.bounds};
    }
    if (options.edits.empty()) return;
    NameIndex names(scene.objects);
    const dvec3 foot = foot_pivot(options.zenith().value_or(scene.stated->zenith.value_or(Lighting().zenith)));
    for (const ObjectEdit& edit : options.edits) {
        for (const uint32_t index : resolve_objects(edit.name, scene, names)) {
            Object& object = scene.objects[index];
            object.hidden = object.hidden || edit.hides;
            object.casts_shadow = object.casts_shadow && !edit.stops_shadow;
            object.offset = edit.offset.value_or(object.offset);
            object.rotate = edit.rotate.value_or(object.rotate);
            object.scale = edit.scale.value_or(object.scale);
            object.pivot = edit.pivots_on_foot ? foot : edit.pivot.value_or(object.pivot);
        }
    }
}

bool asks_for_pose(const Options& options) {
    return options.clip || options.at || options.sequence == Sequence::clip;
}

void apply_pose(const Options& options, Scene& scene) try {
    if (!asks_for_pose(options)) return;
    if (scene.geometry->clips.empty()) fail("it has no animation, which --clip, --at and --sequence clip need");
    const uint32_t clip =
        options.clip ? find_clip(*scene.geometry, *options.clip) : scene.playhead.value_or(Playhead()).clip;
    scene.playhead = {clip, options.at.value_or(0)};
} catch (const Error& error) {
    throw UsageError(
        fmt::format("{}: {}", scene.file.empty() ? "the built-in scene" : scene.file.string(), error.what()));
}

}  // namespace

std::vector<uint32_t> resolve_objects(std::string_view pattern, const Scene& scene, NameIndex& names) try {
    return objects_named(pattern, scene, names);
} catch (const Error& error) {
    throw UsageError(error.what());
}

std::string require_output(const std::filesystem::path& file, const std::vector<std::string_view>& extensions) {
    std::string extension = lower_extension(file);
    if (std::count(extensions.begin(), extensions.end(), extension) == 0) {
        throw UsageError(
            fmt::format("cannot write {}: the name must end in {}", file.string(), fmt::join(extensions, " or ")));
    }
    require_writable(file);
    return extension;
}

std::vector<Device> candidates_for(std::span<const Device> devices, const Options& options) {
    if (names_several(options.device)) throw UsageError("--device: only `gnomon render` can use several; name one");
    std::vector<Device> candidates = candidates_for(devices, options.device);
    // A build error in the user's own kernels is no reason to fall back to another device.
    if (!options.kernels.empty()) candidates.resize(1);
    return candidates;
}

LoadOptions load_options(const Options& options, LoadOptions usual) {
    return {options.instancing.value_or(usual.instancing), usual.animates || asks_for_pose(options)};
}

void require_inputs_kept(const Options& options, const Scene& scene,
                         const std::vector<std::filesystem::path>& outputs) {
    std::vector<std::filesystem::path> inputs = kernel_files(options, scene);
    inputs.insert(inputs.end(), scene.sources.begin(), scene.sources.end());
    inputs.insert(inputs.end(), {options.environment_file, options.rays, options.points, options.weather});
    for (const std::filesystem::path& output : outputs) {
        if (!output.empty()) require_not_among(output, inputs);
    }
}

Scene read_scene(const Options& options, LoadOptions usual) {
    Scene scene = options.scene.empty() ? builtin_scene() : load_scene(options.scene, {}, load_options(options, usual));
    for (const std::string& warning : scene.warnings) warn(warning);
    require_inputs_kept(options, scene, {options.output, options.hits, options.screenshot, options.report});
    require_known_macros(options, scene);
    return scene;
}

Scene with_edits(const Options& options, Scene scene) {
    apply_edits(options, scene);
    apply_pose(options, scene);
    return scene;
}

Scene open_scene(const Options& options) {
    return with_edits(options, read_scene(options));
}

Settings settings_from(const Options& options, const Scene& scene) {
    const FieldOptions& fields = options.fields;
    Settings settings = settings_for(scene, options.aspect(), options.zenith());
    if (options.no_study) std::tie(settings.study, settings.grid) = std::tuple(Study(), GridChoice());
    settings.north = fields.given<double>("picture.north").value_or(settings.north);
    const Options placed = with_default_place(options, settings);
    apply_lighting(placed, scene, settings);
    apply_study(placed, scene, settings);
    apply_camera(options, scene, settings);
    if (is_lone_model(scene)) settings.floor = wants_floor(scene, settings);
    if (options.ground == false) settings.floor = false;
    choose_kernel(options, settings);
    fields.apply_plain(settings);
    apply_views(options, settings);
    settings.fixed_bias = options.fixed_bias;
    settings.transparent = options.transparent;
    settings.look.denoise = options.denoise.value_or(false);
    settings.look.exposure = options.exposure.value_or(settings.look.exposure);
    settings.look.auto_exposure = options.auto_exposure || (settings.look.auto_exposure && !options.exposure);
    apply_launch(options, settings);
    apply_kernel(options, settings);
    return settings;
}

Settings settings_to_render(const Options& options, const Scene& scene,
                            const std::function<void(std::string_view)>& warn) {
    constexpr uint32_t unlimited_samples = 1U << 20U;
    Settings settings = settings_from(options, scene);
    if (shows(settings, View::irradiation)) {
        if (!settings.study.weather) throw UsageError("irradiation needs --weather FILE.epw");
        require_weather_for(settings.study, place_of_sun(settings));
    }
    if (shows_study_map(settings)) require_upright(options, scene);
    if ((!options.without.empty() || !options.from.empty()) && !shows_study_map(settings))
        warn("--from, --to and --without do nothing without --view sun-hours, sky or irradiation");
    if (options.seconds && !options.fields.has("picture.samples")) settings.samples = unlimited_samples;
    if (!traces_paths(settings) &&
        (options.fields.has("render.bounces") || options.fields.given<double>("camera.aperture").value_or(0) > 0)) {
        warn("--bounces and --aperture do nothing without --mode path and the shaded view");
    }
    if (traces_paths(settings) && settings.camera.is_orthographic() && settings.camera.aperture > 0)
        warn("an orthographic camera has no lens, so its aperture does nothing");
    if (settings.look.denoise && !is_noisy(settings))
        warn("--denoise does nothing without --mode path or many lamps, and the shaded view");
    warn_of_unused_with_kernel(options, settings, warn);
    return settings;
}

}  // namespace gnomon
