#include "app/viewer/copy_command.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/toml/lights.h"
#include "engine/formats/toml/object_names.h"
#include "engine/platform/user.h"
#include "engine/render/device/frame_setup.h"
#include "engine/render/settings.h"
#include "engine/scene/calendar.h"
#include "engine/scene/file_settings.h"
#include "engine/scene/pose.h"
#include "engine/settings/keyed_fields.h"
#include "engine/study/weather.h"
#include "engine/study/without.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {
namespace {

/// A command line under construction. Numbers are written with enough digits to read back the same value.
struct Line {
    std::string text;

    void add(std::string_view word) { text += ' ' + shell_word(word); }
    template <class Value>
    void add(std::string_view option, const Value& value) {
        add(option);
        add(fmt::format("{}", value));
    }
};

template <class Vector>
std::string comma_separated(const Vector& vector) {
    return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

std::string option_text(const Field& field, const FieldValue& value) {
    switch (field.type) {
        case FieldType::flag: return std::get<bool>(value) ? "on" : "off";
        case FieldType::count:
        case FieldType::float64: return fmt::format("{}", std::get<double>(value));
        case FieldType::float32: return fmt::format("{}", static_cast<float>(std::get<double>(value)));
        case FieldType::vector2: return fmt::format("{},{}", std::get<dvec2>(value).x, std::get<dvec2>(value).y);
        case FieldType::vector3: return comma_separated(std::get<dvec3>(value));
        case FieldType::color: return comma_separated(vec3(std::get<dvec3>(value)));
        case FieldType::text:
        case FieldType::choice: break;
    }
    return std::get<std::string>(value);
}

void add_field(const Row<Settings>& row, const Settings& settings, Line& line) {
    if (!row.option.empty() && (!row.is_for_paths || traces_paths(settings)))
        line.add(row.option, option_text(row, row.get(settings)));
}

void add_table(std::string_view table, const Settings& settings, Line& line) {
    for (const Row<Settings>& row : rows_of<Settings>()) {
        if (row.table() == table) add_field(row, settings, line);
    }
}

/// Adds the plain settings that differ from what the command would use without an option.
void add_plain_settings(const Scene& scene, Settings settings, Line& line) {
    Settings defaults = plain_settings(*scene.stated);
    // Whether a lone model has a floor depends on the camera, so that option is always given.
    if (is_lone_model(scene)) defaults.floor = !settings.floor;
    // --samples cannot say 0, and --north would turn a placed sun too.
    if (settings.samples == 0 && defaults.samples != 0) settings.samples = target_samples(settings);
    if (north_of(settings) != settings.north) defaults.north = settings.north;
    if (shows_user_kernel(settings)) {
        // These follow from --kernel and --exposure, so they are always given.
        defaults.view = settings.view == View::kernel ? View::shaded : View::kernel;
        defaults.kernel.is_tone_mapped = !settings.kernel.is_tone_mapped;
    } else {
        defaults.kernel = settings.kernel;
    }
    for (const Row<Settings>& row : rows_of<Settings>()) {
        if (is_plain(row) && row.get(settings) != row.get(defaults)) add_field(row, settings, line);
    }
}

void add_lighting(const Settings& settings, bool has_scene_file, Line& line) {
    const Lighting& lighting = settings.lighting;
    if (lighting.zenith != settings.camera.up) line.add("--zenith", comma_separated(lighting.zenith));
    line.add("--no-lights");
    for (const Light& light : lighting.lights) line.add("--add-light", light_text(light));
    const Environment& environment = lighting.environment;
    if (environment.shown_kind() == EnvironmentKind::sky) {
        line.add("--sky", environment.intensity);
    } else if (environment.kind != EnvironmentKind::uniform) {
        line.add("--environment", environment.is_daylight() ? "physical" : environment.map->file.string());
        add_table("environment", settings, line);
    } else {
        line.add("--environment", comma_separated(environment.color * environment.intensity));
    }
    if (!lighting.ground) {
        if (has_scene_file) line.add("--no-ground");
        return;
    }
    add_table("ground", settings, line);
}

void add_camera(const Camera& camera, const Scene& scene, const Settings& settings, Line& line) {
    add_table("camera", settings, line);
    const Camera defaults = scene.stated->camera.value_or(Camera());
    if (camera.orthographic != defaults.orthographic) line.add("--orthographic", camera.orthographic);
    if (camera.section == defaults.section) return;
    line.add("--section", camera.section.cuts()
                              ? comma_separated(camera.section.point) + ',' + comma_separated(camera.section.normal)
                              : "none");
}

void add_picture(const Settings& settings, Line& line) {
    line.add("--exposure", settings.look.exposure);
    if (denoises(settings)) line.add("--denoise");
    if (settings.compare) {
        line.add("--compare", info_of(*settings.compare).name);
        line.add("--split", settings.split);
    }
    if (settings.light_inset) line.add("--inset");
    if (settings.light > 0 && settings.light < settings.lighting.lights.size()) line.add("--light", settings.light);
    if (settings.fixed_bias) line.add("--fixed-bias", *settings.fixed_bias);
}

/// Adds what differs from the scene file's launches.
void add_launches(const Scene& scene, const Settings& settings, Line& line) {
    const Settings stated = plain_settings(*scene.stated);
    std::set<FieldPath> paths = keyed_paths(settings);
    paths.merge(keyed_paths(stated));
    for (const FieldPath& path : paths) {
        const Field& field = field_of(path);
        if (field.option.empty()) continue;
        // An option for every kernel takes the place of what the file says of each.
        const FieldPath all = launch_path(std::string(all_kernels), path.row);
        const bool is_replaced = path != all && keyed_field(settings, all) != keyed_field(stated, all);
        const FieldValue value = keyed_field(settings, path);
        if (value == (is_replaced ? FieldValue() : keyed_field(stated, path))) continue;
        const std::string text = is_absent(value) ? "auto" : option_text(field, value);
        line.add(field.option, path == all ? text : path.owner.key + '=' + text);
    }
}

/// The kernel as the command will read it. Null if it is not shown, or cannot be read.
std::shared_ptr<const UserKernel> kernel_to_draw(const Settings& settings) try {
    return shows_user_kernel(settings) && !settings.kernel.file.empty() ? read_user_kernel(settings.kernel.file)
                                                                        : nullptr;
} catch (const Error&) {
    return nullptr;
}

/// The settings have the kernel's source, if that can be read.
void add_kernel(const Scene& scene, const Settings& settings, Line& line) {
    const KernelSettings& kernel = settings.kernel;
    if (!shows_user_kernel(settings) || kernel.file.empty()) return;
    const Settings stated = plain_settings(*scene.stated);
    if (stated.kernel != KernelSettings()) line.add("--no-kernel");
    line.add("--kernel", std::filesystem::absolute(kernel.file).string());
    if (!kernel.source) return;
    const Signature& signature = kernel.source->signature;
    for (const Slider& slider : signature.sliders) {
        if (!kernel.values.contains(slider.name)) continue;
        const double value = std::get<double>(keyed_field(settings, slider_path(slider.name)));
        line.add("--set", fmt::format("{}={}", slider.name, slider.value_among({{slider.name, value}})));
    }
    const size_t watches = kernel.source->watches().size();
    if (!shows(settings, View::watch) || watches == 0) return;
    line.add("--watch", fmt::format("#{}{}", std::min<size_t>(kernel.watch + 1, watches),
                                    kernel.component ? fmt::format("[{}]", *kernel.component) : ""));
}

/// An option gives a macro one value for all kernels, which is the first that any of them has picked.
void add_kernel_options(const KernelOptions& kernels, const LaunchSettings& launch, Line& line) {
    if (!kernels.folder.empty()) line.add("--kernels", std::filesystem::absolute(kernels.folder).string());
    Macros values;
    for (const auto& [kernel, choice] : launch.kernels) values.insert(choice.macros.begin(), choice.macros.end());
    for (const auto& [name, offered] : kernels.macros) {
        const bool is_picked = std::count(offered.begin(), offered.end(), values[name]) > 0;
        line.add("--define", name + '=' + (is_picked ? values[name] : offered.front()));
    }
}

void add_pose(const Scene& scene, Line& line) {
    if (!scene.playhead) return;
    line.add("--clip=" + clip_text(*scene.geometry, scene.playhead->clip));
    line.add("--at", fmt::format("{}", scene.playhead->seconds));
}

void add_objects(std::string_view option, const std::vector<uint32_t>& objects, const Scene& scene, Line& line) {
    if (objects.empty()) return;
    const std::vector<std::string> names = unique_names(scene);
    for (const uint32_t object : objects) line.add(option, names.at(object));
}

/// Objects that block no light make no difference among others, and the command would refuse their names.
void add_without(std::vector<uint32_t> objects, const Scene& scene, Line& line) {
    if (refusal_to_leave_out(scene, objects).empty())
        std::erase_if(objects, [&](uint32_t object) { return !blocks_light(scene.objects.at(object)); });
    add_objects("--without", objects, scene, line);
}

/// Options can replace each part of a scene file's study, but cannot remove one.
void drop_stated_study(const Scene& scene, Line& line) {
    const Settings stated = plain_settings(*scene.stated);
    if (stated.study != Study() || stated.grid != GridChoice()) line.add("--no-study");
}

void add_study(const Scene& scene, const Settings& settings, const std::filesystem::path& weather_file, Line& line) {
    const Study& study = settings.study;
    const Days days = unchecked_days_of(study, place_of_sun(settings));
    line.add("--from", day_text(days.first));
    line.add("--to", day_text(days.last));
    add_without(study.without, scene, line);
    if (!study.weather) return;
    line.add("--weather", weather_file.string());
    if (study.weather->given_shift) line.add("--weather-shift", *study.weather->given_shift);
}

Line edits_of(const Scene& scene, bool has_scene_file) {
    Line line;
    if (has_scene_file) line.add("--no-edits");
    const std::vector<std::string> names = unique_names(scene);
    for (size_t i = 0; i < names.size(); ++i) {
        const Object& object = scene.objects[i];
        if (object.hidden) line.add("--hide", names[i]);
        if (!object.casts_shadow) line.add("--no-shadow", names[i]);
        if (object.offset != dvec3(0)) line.add("--move", names[i] + '=' + comma_separated(object.offset));
        if (is_turned(object)) line.add("--turn", names[i] + '=' + comma_separated(object.rotate));
        if (object.scale != dvec3(1)) line.add("--scale", names[i] + '=' + comma_separated(object.scale));
        if (object.pivot != dvec3(0)) line.add("--pivot", names[i] + '=' + comma_separated(object.pivot));
    }
    return line;
}

}  // namespace

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || std::string_view("+,-./_").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    return platform::quoted_for_shell(text);
}

RenderCommand render_command(const Scene& scene, const Settings& settings, Size size, const KernelOptions& kernels) {
    constexpr size_t room_for_edits = 4096;
    const bool has_scene_file = lower_extension(scene.file) == ".toml";
    Line line{"gnomon render"};
    if (!scene.file.empty()) line.add(std::filesystem::absolute(scene.file).string());
    line.add("-o", "picture.png");
    line.add("--size", fmt::format("{}x{}", size.width, size.height));
    Settings with_source = settings;
    const std::shared_ptr<const UserKernel> kernel = with_source.kernel.source = kernel_to_draw(settings);
    add_kernel(scene, with_source, line);
    add_plain_settings(scene, with_source, line);
    add_picture(settings, line);
    add_launches(scene, settings, line);
    add_kernel_options(kernels, settings.launch, line);
    if (kernel && shows_only_user_kernel(settings) && !kernel->signature.takes(ArgumentKind::scene)) return {line.text};
    add_camera(settings.camera, scene, settings, line);
    add_lighting(settings, has_scene_file, line);
    add_pose(scene, line);
    const Study& study = settings.study;
    if (shows_study_map(settings)) {
        drop_stated_study(scene, line);
        if (study != Study() && placed_sun(settings) != nullptr) {
            add_study(scene, settings, study.weather ? std::filesystem::absolute(study.weather->file) : "", line);
        } else {
            add_without(study.without, scene, line);
        }
        if (!study.without.empty()) line.add("--map", study_map_names.at(static_cast<size_t>(study.map)));
    }
    const std::string edits = edits_of(scene, has_scene_file).text;
    if (edits.size() > room_for_edits) return {line.text, true};
    return {line.text + edits};
}

std::string sun_command(const Scene& scene, const Settings& settings, const std::filesystem::path& report) {
    const GridChoice& grid = settings.grid;
    const SunPlace place = place_of_sun(settings);
    Line line{"gnomon sun"};
    if (!scene.file.empty()) line.add((std::filesystem::path(".") / scene.file.filename()).string());
    line.add("--up", comma_separated(settings.lighting.zenith));
    line.add("--place", fmt::format("{},{}", place.latitude, place.longitude));
    line.add("--north", place.north);
    if (place.clock == Clock::named_zone) line.add("--zone", place.zone);
    if (place.clock == Clock::fixed_offset) line.add("--utc-offset", offset_text(place.utc_offset));
    if (settings.unit != Unit::unknown) add_field(setting("picture.unit"), settings, line);
    drop_stated_study(scene, line);
    add_study(scene, settings, settings.study.weather ? settings.study.weather->file.filename() : "", line);
    if (settings.study.step > 0) line.add("--step", settings.study.step);
    if (grid.spacing > 0) line.add("--grid", grid.spacing);
    add_objects("--on", grid.on, scene, line);
    if (grid.facing != dvec3(0)) line.add("--facing", comma_separated(grid.facing));
    line.add("--threshold", grid.threshold);
    add_pose(scene, line);
    line.text += edits_of(scene, lower_extension(scene.file) == ".toml").text;
    line.add("--report", report.filename().string());
    return line.text;
}

}  // namespace gnomon
